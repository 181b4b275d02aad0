// What the files for POSIX share.
#pragma once

#include <sys/types.h>

#include <csignal>

#include "adjudicator/base/descriptor.h"

namespace flagfall {

// No child inherits either end.
bool MakePipe(Descriptor& reader, Descriptor& writer);

// A process group to kill when a signal ends us; 0 for none.
void KillOnFatalSignal(pid_t group);

// A descriptor that is readable from one of the signals, which must be blocked, until it is read.
int DescriptorForSignals(const sigset_t& signals);

}  // namespace flagfall
