#include "adjudicator/verifier/given.h"

#include <algorithm>
#include <optional>

#include "adjudicator/base/status.h"
#include "adjudicator/verifier/fen.h"
#include "adjudicator/verifier/rules.h"

namespace flagfall::verifier {
namespace {

// Whether the move was legal has no bearing on what can still happen, so that is not asked.
bool PlayGiven(GivenMove given, Setup& setup) {
  if (given.from > 63 || given.to > 63) return false;
  const Squares from = given.from == given.to ? 0 : Squares{1} << given.from;
  for (Move move : CandidateMoves(setup.pos, from)) {
    if (move.from != from || move.to != Squares{1} << given.to || move.role != given.role) continue;
    setup.clock = ResetsClock(setup.pos, move) ? 0 : std::max(setup.clock, setup.clock + 1);
    setup.pos = Play(setup.pos, move);
    return true;
  }
  return false;
}

Position WithoutIdleEnPassant(Position pos) {
  const auto takes = [&](Move move) {
    return move.to == pos.en_passant && (move.from & pos.roles[kPawn]);
  };
  if (pos.en_passant && std::ranges::none_of(LegalMoves(pos), takes)) pos.en_passant = 0;
  return pos;
}

}  // namespace

absl::Status CheckClaim(const std::string& variant, const std::string& given_fen,
                        std::span<const GivenMove> moves, const std::string& claimed_fen) {
  const std::optional<Variant> rules = ReadVariant(variant);
  if (!rules) return Invalid("there is no such variant");
  ASSIGN_OR_RETURN(const Setup claimed, ReadFen(claimed_fen, *rules));
  ASSIGN_OR_RETURN(Setup given, ReadGivenFen(given_fen, *rules));
  for (size_t ply = 0; ply < moves.size(); ++ply) {
    if (!PlayGiven(moves[ply], given)) return Invalid("half-move ", ply + 1, " cannot be played");
  }
  if (WithoutIdleEnPassant(given.pos) != WithoutIdleEnPassant(claimed.pos) ||
      claimed.clock > given.clock) {
    return Invalid("the certificate is not about the position that was given");
  }
  return absl::OkStatus();
}

}  // namespace flagfall::verifier
