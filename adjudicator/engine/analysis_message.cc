#include "adjudicator/engine/analysis_message.h"

#include "adjudicator/material/horde/table.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"

namespace flagfall {
namespace {

void FillReach(const Reach& reach, v1::Proof& out) {
  AddSquares(reach.never_moves, *out.mutable_frozen());
  for (Color color : kColors) {
    const Reach::Side& side = reach.sides[color];
    if (!side.may_stand[kKing] && !side.MayStandBesidesKing()) continue;
    v1::Region& region =
        color == kWhite ? *out.mutable_white_region() : *out.mutable_black_region();
    AddSquares(side.may_stand[kKing], *region.mutable_king());
    AddSquares(side.MayStandBesidesKing(), *region.mutable_others());
  }
}

void FillProof(const Proof& proof, v1::Proof& out) {
  std::visit(
      Cases{[](const GameOverProof&) {},
            [&](const MaterialProof& lack) { out.set_material_rule(MaterialRuleKey(lack.rule)); },
            [&](const ForcedLinesProof& search) { out.set_positions(search.positions); },
            [&](const BlockadeProof& blockade) { FillReach(blockade.reach, out); },
            [&](const CaseSplitProof& split) {
              FillReach(split.cases.front().reach, out);
              AddSquares(split.cases.front().kept, *out.mutable_needed_pieces());
            },
            [&](const ExhaustionProof& search) { out.set_positions(search.positions); },
            [&](const RelaxedSearchProof& search) { out.set_abstract_states(search.states); },
            [&](const MoveLimitProof& search) { out.set_positions(search.positions); }},
      proof);
}

}  // namespace

std::optional<Color> FromProto(v1::Color color) {
  if (color == v1::COLOR_WHITE) return kWhite;
  return color == v1::COLOR_BLACK ? std::optional(kBlack) : std::nullopt;
}

v1::Color ToProto(Color color) { return color == kWhite ? v1::COLOR_WHITE : v1::COLOR_BLACK; }

v1::Effort ToProto(Effort effort) {
  switch (effort) {
    case Effort::kMaterial:
      return v1::EFFORT_MATERIAL;
    case Effort::kQuick:
      return v1::EFFORT_QUICK;
    case Effort::kFull:
      return v1::EFFORT_FULL;
  }
  return v1::EFFORT_UNSPECIFIED;
}

v1::Verdict ToProto(Verdict verdict) {
  switch (verdict) {
    case Verdict::kUndetermined:
      return v1::VERDICT_UNDETERMINED;
    case Verdict::kWinnable:
      return v1::VERDICT_WINNABLE;
    case Verdict::kUnwinnable:
      return v1::VERDICT_UNWINNABLE;
  }
  return v1::VERDICT_UNSPECIFIED;
}

v1::Reason ToProto(Reason reason) {
  switch (reason) {
    case Reason::kNoProof:
      return v1::REASON_NO_PROOF;
    case Reason::kOutOfNodes:
      return v1::REASON_OUT_OF_NODES;
    case Reason::kTableFull:
      return v1::REASON_TABLE_FULL;
    case Reason::kOutOfMemory:
      return v1::REASON_OUT_OF_MEMORY;
    case Reason::kInterrupted:
      return v1::REASON_INTERRUPTED;
    case Reason::kNotVerified:
      return v1::REASON_NOT_VERIFIED;
    case Reason::kAlreadyWon:
      return v1::REASON_ALREADY_WON;
    case Reason::kHelpmate:
      return v1::REASON_HELPMATE;
    case Reason::kGameOver:
      return v1::REASON_GAME_OVER;
    case Reason::kMaterial:
      return v1::REASON_MATERIAL;
    case Reason::kForcedLines:
      return v1::REASON_FORCED_LINES;
    case Reason::kBlockade:
      return v1::REASON_BLOCKADE;
    case Reason::kExhaustion:
      return v1::REASON_EXHAUSTION;
    case Reason::kRelaxedSearch:
      return v1::REASON_RELAXED_SEARCH;
    case Reason::kMoveLimit:
      return v1::REASON_MOVE_LIMIT;
  }
  return v1::REASON_UNSPECIFIED;
}

void ToProto(const Analysis& analysis, const Position& pos, Color winner, v1::Analysis& out) {
  out.set_verdict(ToProto(analysis.verdict()));
  out.set_reason(ToProto(analysis.reason()));
  AddMoves(analysis.line(), pos.variant, *out.mutable_line());
  if (const Proof* proof = analysis.proof()) {
    FillProof(*proof, *out.mutable_proof());
  } else if (const std::optional<Position> mate = HordeMatingPattern(pos, winner)) {
    out.mutable_mating_pattern()->set_fen(WriteFen(*mate));
  }
  out.set_nodes(analysis.nodes);
  out.set_winner(ToProto(winner));
  out.set_explanation(ExplainReason(analysis, winner));
  out.set_cut_short(analysis.IsCutShort());
}

void AddSquares(Bitboard squares, RepeatedText& out) {
  for (Square square : Squares(squares)) out.Add(SquareName(square));
}

void AddMoves(std::span<const Move> line, Variant variant, RepeatedText& out) {
  for (Move move : line) out.Add(WriteUci(variant, move));
}

}  // namespace flagfall
