#include "adjudicator/base/process.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <memory>
#include <thread>

#include "adjudicator/base/posix/internal.h"

namespace flagfall {

int UsableCores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

void LowerThreadPriority(int steps) {
  int policy = 0;
  sched_param setting{};
  if (steps == 0 || pthread_getschedparam(pthread_self(), &policy, &setting) != 0) return;
  setting.sched_priority = std::max(sched_get_priority_min(policy), setting.sched_priority - steps);
  pthread_setschedparam(pthread_self(), policy, &setting);
}

// macOS leaves a program no say in these three.
void PreferLargePages(char* /*pages*/, size_t /*bytes*/) {}
std::optional<size_t> FitAddressLimit(size_t /*stack_bytes*/) { return std::nullopt; }
void ReturnFreedMemory() {}

int DescriptorForSignals(const sigset_t& signals) {
  Descriptor reader;
  auto writer = std::make_unique<Descriptor>();
  if (!MakePipe(reader, *writer)) return -1;
  std::thread([signals, writer = std::move(writer)] {
    for (int signal = 0; sigwait(&signals, &signal) == 0;) WriteSome(writer->get(), "!");
  }).detach();
  return Duplicate(reader.get());
}

}  // namespace flagfall
