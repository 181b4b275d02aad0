#include "adjudicator/protocol/analysis_message.h"

#include <utility>
#include <vector>

#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

v1::Verdict ToProto(Verdict verdict) {
  if (verdict == Verdict::kWinnable) return v1::VERDICT_WINNABLE;
  return verdict == Verdict::kUnwinnable ? v1::VERDICT_UNWINNABLE : v1::VERDICT_UNDETERMINED;
}

void AddProof(const Evidence& evidence, v1::Proof& out) {
  if (!evidence.material_rule.empty()) out.set_material_rule(evidence.material_rule);
  AddSquares(evidence.frozen, *out.mutable_frozen());
  AddSquares(evidence.needed, *out.mutable_needed_pieces());
  for (Color color : kColors) {
    const auto [king, others] = evidence.regions[color];
    if (!king && !others) continue;
    v1::Region& region =
        color == kWhite ? *out.mutable_white_region() : *out.mutable_black_region();
    AddSquares(king, *region.mutable_king());
    AddSquares(others, *region.mutable_others());
  }
  out.set_positions(evidence.positions);
  out.set_abstract_states(evidence.abstract_states);
  for (const ForcedTree::Line& line : evidence.forced.lines) {
    v1::ForcedLine& message = *out.add_lines();
    AddMoves(line.moves, evidence.pos.variant, *message.mutable_moves());
    message.set_end(line.end);
  }
  out.set_all_lines(evidence.forced.all_lines);
}

Bitboard SquaresNamed(const RepeatedText& names) {
  Bitboard squares = 0;
  for (const std::string& name : names) {
    if (const std::optional<Square> square = ParseSquare(name)) squares |= Bit(*square);
  }
  return squares;
}

std::vector<Move> LegalStartOf(const RepeatedText& line, const Position& pos) {
  PlayedMoves played{{pos}};
  played.PlayAll(line).IgnoreError();
  return std::move(played.moves);
}

}  // namespace

std::optional<Color> FromProto(v1::Color color) {
  if (color == v1::COLOR_WHITE) return kWhite;
  return color == v1::COLOR_BLACK ? std::optional(kBlack) : std::nullopt;
}

v1::Color ToProto(Color color) { return color == kWhite ? v1::COLOR_WHITE : v1::COLOR_BLACK; }

void ToProto(const Evidence& evidence, v1::Analysis& out) {
  out.set_verdict(ToProto(evidence.verdict));
  out.set_reason(static_cast<v1::Reason>(evidence.reason));
  AddMoves(evidence.line, evidence.pos.variant, *out.mutable_line());
  if (evidence.verdict == Verdict::kUnwinnable) AddProof(evidence, *out.mutable_proof());
  if (evidence.mating_pattern) {
    out.mutable_mating_pattern()->set_fen(WriteFen(*evidence.mating_pattern));
  }
  out.set_nodes(evidence.nodes);
  out.set_winner(ToProto(evidence.side));
  out.set_explanation(evidence.explanation);
  out.set_cut_short(evidence.IsCutShort());
  out.set_verified(evidence.verified);
  if (evidence.certificate) *out.mutable_certificate() = *evidence.certificate;
  if (!evidence.no_certificate.empty()) out.set_no_certificate(evidence.no_certificate);
}

Evidence ReadStoredEvidence(const v1::Analysis& stored, const Position& pos) {
  const v1::Proof& proof = stored.proof();
  Evidence evidence{.pos = pos,
                    .side = FromProto(stored.winner()).value_or(kWhite),
                    .reason = static_cast<Reason>(stored.reason()),
                    .explanation = stored.explanation(),
                    .line = LegalStartOf(stored.line(), pos),
                    .frozen = SquaresNamed(proof.frozen()),
                    .needed = SquaresNamed(proof.needed_pieces()),
                    .regions = {{{SquaresNamed(proof.white_region().king())},
                                 {SquaresNamed(proof.black_region().king())}}},
                    .forced = {{}, proof.all_lines()},
                    .verified = stored.verified()};
  if (stored.verdict() == v1::VERDICT_WINNABLE) evidence.verdict = Verdict::kWinnable;
  if (stored.verdict() == v1::VERDICT_UNWINNABLE) evidence.verdict = Verdict::kUnwinnable;
  for (const v1::ForcedLine& line : proof.lines()) {
    evidence.forced.lines.push_back({LegalStartOf(line.moves(), pos), line.end()});
  }
  return evidence;
}

void AddSquares(Bitboard squares, RepeatedText& out) {
  for (Square square : Squares(squares)) out.Add(SquareName(square));
}

void AddMoves(std::span<const Move> line, Variant variant, RepeatedText& out) {
  for (Move move : line) out.Add(WriteUci(variant, move));
}

}  // namespace flagfall
