#include "adjudicator/base/fork.h"

namespace flagfall {

// Windows has no fork().
bool AroundFork(void (* /*before*/)(), void (* /*after*/)()) { return true; }

}  // namespace flagfall
