#include "adjudicator/prover/analysis.h"

namespace flagfall {
namespace {

Reason ReasonOf(Undetermined why) {
  switch (why) {
    case Undetermined::kNoProof:
      break;
    case Undetermined::kOutOfNodes:
      return Reason::kOutOfNodes;
    case Undetermined::kTableFull:
      return Reason::kTableFull;
    case Undetermined::kOutOfMemory:
      return Reason::kOutOfMemory;
    case Undetermined::kInterrupted:
      return Reason::kInterrupted;
    case Undetermined::kNotVerified:
      return Reason::kNotVerified;
  }
  return Reason::kNoProof;
}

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
  switch (reason) {
    case Reason::kNoProof:
      break;
    case Reason::kOutOfNodes:
      return "out_of_nodes";
    case Reason::kTableFull:
      return "table_full";
    case Reason::kOutOfMemory:
      return "out_of_memory";
    case Reason::kInterrupted:
      return "interrupted";
    case Reason::kNotVerified:
      return "not_verified";
    case Reason::kAlreadyWon:
      return "already_won";
    case Reason::kHelpmate:
      return "helpmate";
    case Reason::kGameOver:
      return "game_over";
    case Reason::kMaterial:
      return "material";
    case Reason::kForcedLines:
      return "forced_lines";
    case Reason::kBlockade:
      return "blockade";
    case Reason::kExhaustion:
      return "exhaustion";
    case Reason::kRelaxedSearch:
      return "relaxed_search";
    case Reason::kMoveLimit:
      return "move_limit";
  }
  return "no_proof";
}

Reason Analysis::reason() const {
  return std::visit([](const auto& evidence) { return ReasonOf(evidence); }, outcome);
}

bool Analysis::IsCutShort() const {
  const Undetermined* why = std::get_if<Undetermined>(&outcome);
  return why && (*why == Undetermined::kInterrupted || *why == Undetermined::kOutOfMemory);
}

}  // namespace flagfall
