#include "adjudicator/cli/command.h"

namespace flagfall {

void AddVerify(Command /*root*/) {}

}  // namespace flagfall
