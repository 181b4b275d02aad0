#include "adjudicator/prover/analysis.h"

#include <array>

namespace flagfall {
namespace {

Reason ReasonOf(Undetermined why) { return static_cast<Reason>(why); }

Reason ReasonOf(const Win& win) {
  return win.line.empty() ? Reason::kAlreadyWon : Reason::kHelpmate;
}

Reason ReasonOf(const Proof& proof) {
  return std::visit(Cases{[](const GameOverProof&) { return Reason::kGameOver; },
                          [](const MaterialProof&) { return Reason::kMaterial; },
                          [](const ForcedLinesProof&) { return Reason::kForcedLines; },
                          [](const BlockadeProof&) { return Reason::kBlockade; },
                          [](const CaseSplitProof&) { return Reason::kBlockade; },
                          [](const ExhaustionProof&) { return Reason::kExhaustion; },
                          [](const RelaxedSearchProof&) { return Reason::kRelaxedSearch; },
                          [](const MoveLimitProof&) { return Reason::kMoveLimit; }},
                    proof);
}

}  // namespace

std::string ReasonKey(Reason reason) {
  // By number. A test holds them to the names in flagfall.v1.Reason.
  static constexpr std::array kKeys = {
      "no_proof",   "out_of_nodes",   "interrupted",  "already_won",   "helpmate",
      "game_over",  "material",       "forced_lines", "blockade",      "exhaustion",
      "move_limit", "relaxed_search", "table_full",   "out_of_memory", "not_verified"};
  return kKeys.at(static_cast<size_t>(reason) - 1);
}

Reason Analysis::reason() const {
  return std::visit([](const auto& evidence) { return ReasonOf(evidence); }, outcome);
}

bool Analysis::IsCutShort() const {
  const Undetermined* why = std::get_if<Undetermined>(&outcome);
  return why && (*why == Undetermined::kInterrupted || *why == Undetermined::kOutOfMemory);
}

}  // namespace flagfall
