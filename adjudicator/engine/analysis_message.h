// The prover's answers as the protocol's messages.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/analysis.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

using RepeatedText = google::protobuf::RepeatedPtrField<std::string>;

// Nothing if the value is unset or unknown.
std::optional<Color> FromProto(v1::Color color);
// The side that the analysis asks about.
inline Color WinnerOf(const v1::Analysis& analysis) {
  return FromProto(analysis.winner()).value_or(kWhite);
}

v1::Color ToProto(Color color);
v1::Effort ToProto(Effort effort);
v1::Verdict ToProto(Verdict verdict);
v1::Reason ToProto(Reason reason);
// `pos` is the position that was analysed, and `out` starts empty.
void ToProto(const Analysis& analysis, const Position& pos, Color winner, v1::Analysis& out);

void AddSquares(Bitboard squares, RepeatedText& out);
// In UCI.
void AddMoves(std::span<const Move> line, Variant variant, RepeatedText& out);

}  // namespace flagfall
