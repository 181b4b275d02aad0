// The engine's evidence as the protocol's messages.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "adjudicator/engine/evidence.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

using RepeatedText = google::protobuf::RepeatedPtrField<std::string>;

// Nothing if the value is unset or unknown.
std::optional<Color> FromProto(v1::Color color);
v1::Color ToProto(Color color);

// `out` starts empty.
void ToProto(const Evidence& evidence, v1::Analysis& out);
// What can be shown of a stored analysis of `pos`. A line stops before a move that is not legal, as
// one in an edited file may be.
Evidence ReadStoredEvidence(const v1::Analysis& stored, const Position& pos);

void AddSquares(Bitboard squares, RepeatedText& out);
// In UCI.
void AddMoves(std::span<const Move> line, Variant variant, RepeatedText& out);

}  // namespace flagfall
