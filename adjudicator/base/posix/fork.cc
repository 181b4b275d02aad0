#include "adjudicator/base/fork.h"

#include <pthread.h>

namespace flagfall {

bool AroundFork(void (*before)(), void (*after)()) {
  return pthread_atfork(before, after, after) == 0;
}

}  // namespace flagfall
