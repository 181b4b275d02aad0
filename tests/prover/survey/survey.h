// Measures how complete the prover is. Both commands write the
// positions that they find to stdout, as a position file, and their counts to stderr.
#pragma once

#include <string_view>

#include "adjudicator/board/position.h"
#include "adjudicator/cli/command.h"

namespace flagfall {

void AddHunt(Command root);
void AddHordeClasses(Command root);

void PrintPositionRow(const Position& pos, Color winner, std::string_view answer);

}  // namespace flagfall
