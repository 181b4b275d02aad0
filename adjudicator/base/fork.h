#pragma once

namespace flagfall {

// Calls these around every fork(), `after` in both processes. False if it cannot.
bool AroundFork(void (*before)(), void (*after)());

}  // namespace flagfall
