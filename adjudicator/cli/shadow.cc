#include "adjudicator/cli/command.h"

namespace flagfall {

void AddShadow(Command /*root*/) {}

}  // namespace flagfall
