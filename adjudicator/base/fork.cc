#include "adjudicator/base/fork.h"

#include <pthread.h>

namespace flagfall {

// Windows has no fork(), so MinGW defines the call as 0.
bool AroundFork([[maybe_unused]] void (*before)(), [[maybe_unused]] void (*after)()) {
  return pthread_atfork(before, after, after) == 0;
}

}  // namespace flagfall
