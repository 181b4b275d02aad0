#include "adjudicator/base/process.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/signalfd.h>

#include <algorithm>

#include "adjudicator/base/posix/internal.h"

namespace flagfall {

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// On Linux each thread has a niceness of its own.
void LowerThreadPriority(int steps) {
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + steps);
}

void PreferLargePages(char* pages, size_t bytes) { madvise(pages, bytes, MADV_HUGEPAGE); }

std::optional<size_t> FitAddressLimit(size_t stack_bytes) {
  rlimit space{RLIM_INFINITY, RLIM_INFINITY};
  rlimit data = space;
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  const rlim_t lowest = std::min(space.rlim_cur, data.rlim_cur);
  if (lowest == RLIM_INFINITY) return std::nullopt;
  // Left alone, glibc reserves 8 MB of stack and 64 MB of heap for each thread.
  mallopt(M_ARENA_MAX, 1);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
  return lowest;
}

// Else glibc raises this threshold as it goes, and keeps freed tables in each thread's heap.
void ReturnFreedMemory() { mallopt(M_MMAP_THRESHOLD, 128 << 10); }

int DescriptorForSignals(const sigset_t& signals) { return signalfd(-1, &signals, SFD_CLOEXEC); }

}  // namespace flagfall
