#include <iostream>

#include "absl/strings/ascii.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "tests/prover/survey/survey.h"

void flagfall::PrintPositionRow(const Position& pos, Color winner, std::string_view answer) {
  std::cout << VariantKey(pos.variant) << '\t' << WriteFen(pos) << '\t'
            << absl::AsciiStrToLower(ColorName(winner)) << '\t' << answer << '\n'
            << std::flush;
}

int main(int argc, char** argv) {
  return flagfall::Command::Main(argc, argv, [](flagfall::Command root) {
    root.Rename("survey", "Look for positions that the prover leaves undetermined");
    flagfall::AddHunt(root);
    flagfall::AddHordeClasses(root);
  });
}
