#include "adjudicator/protocol/read_request.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/input_limits.h"
#include "adjudicator/base/status.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"

namespace flagfall {
namespace {

absl::Status UnknownValue(const char* field, int value) {
  return Invalid(field, ": unknown value ", value);
}

// The half-move counter has 16 bits, so no larger limit is ever met.
int ReadMoveLimit(uint32_t limit) {
  return std::min<uint32_t>(limit, std::numeric_limits<uint16_t>::max());
}

absl::Status Replay(const v1::Game& game, PlayedMoves& played) {
  if (std::cmp_greater(game.moves_size(), kMostHalfMoves)) {
    return absl::OutOfRangeError(absl::StrCat("game.moves: ", game.moves_size(),
                                              " half-moves, and the limit is ", kMostHalfMoves));
  }
  const absl::StatusOr<NamedVariant> variant = ParseVariantName(game.variant());
  if (!variant.ok()) {
    return absl::UnimplementedError(absl::StrCat("game.variant: ", variant.status().message()));
  }
  absl::StatusOr<Position> start = ParseFen(game.fen(), variant->variant);
  if (!start.ok()) return Invalid("game.fen: ", start.status().message());
  if (game.variant().empty() && game.fen().find('+') != std::string::npos) {
    return Invalid("game.variant: the FEN has check counts, so the variant must be named");
  }
  if (variant->castling == Castling::kNever) start->castling_files = {};
  if (variant->castling == Castling::kMirrored && !game.moves().empty()) {
    return absl::UnimplementedError("game.moves: in Wildcastle, send the last position alone");
  }
  played.positions.assign(1, *start);
  played.moves.clear();
  absl::Status status = played.PlayAll(game.moves());
  if (status.ok()) return status;
  return Invalid("game.moves[", played.moves.size(), "]: ", status.message());
}

absl::StatusOr<Effort> ReadEffort(const char* field, v1::Effort effort) {
  if (!v1::Effort_IsValid(effort)) return UnknownValue(field, effort);
  if (effort == v1::EFFORT_MATERIAL) return Effort::kMaterial;
  return effort == v1::EFFORT_QUICK ? Effort::kQuick : Effort::kFull;
}

absl::StatusOr<Event> ReadEvent(v1::Event event) {
  static constexpr std::pair<v1::Event, Event> kEvents[] = {
      {v1::EVENT_UNSPECIFIED, Event::kFlag},
      {v1::EVENT_FLAG, Event::kFlag},
      {v1::EVENT_RESIGN, Event::kResign},
      {v1::EVENT_LEAVE, Event::kLeave},
      {v1::EVENT_DRAW_OFFER, Event::kDrawOffer},
      {v1::EVENT_MOVE, Event::kMove},
      {v1::EVENT_ILLEGAL_MOVE, Event::kIllegalMove},
      {v1::EVENT_BOTH_FLAGS, Event::kBothFlags}};
  static_assert(std::size(kEvents) == v1::Event_ARRAYSIZE);
  for (const auto& [value, known] : kEvents) {
    if (value == event) return known;
  }
  return UnknownValue("adjudicate.event", event);
}

}  // namespace

absl::StatusOr<GameState> ReadGame(const v1::Game& game, PlayedMoves& played) {
  RETURN_IF_ERROR(Replay(game, played));
  if (!v1::Color_IsValid(game.draw_offer_by())) {
    return UnknownValue("game.draw_offer_by", game.draw_offer_by());
  }
  GameState state{.history = played.positions, .draw_offer_by = FromProto(game.draw_offer_by())};
  if (game.has_clock()) {
    const v1::Clock& clock = game.clock();
    if (clock.elapsed_centis() < 0) return Invalid("game.clock.elapsed_centis: is negative");
    if (clock.grace_centis() < 0) return Invalid("game.clock.grace_centis: is negative");
    state.clock = Clock{
        {clock.white_centis(), clock.black_centis()}, clock.elapsed_centis(), clock.grace_centis()};
  }
  return state;
}

absl::StatusOr<Incident> ReadIncident(const v1::Adjudicate& asked, const GameState& game,
                                      SearchLimits limits) {
  ASSIGN_OR_RETURN(const Effort effort, ReadEffort("adjudicate.effort", asked.effort()));
  ASSIGN_OR_RETURN(const Event event, ReadEvent(asked.event()));
  if (!v1::Color_IsValid(asked.player())) return UnknownValue("adjudicate.player", asked.player());
  if (!v1::Rules_IsValid(asked.rules())) return UnknownValue("adjudicate.rules", asked.rules());
  limits.move_limit = ReadMoveLimit(asked.move_limit());
  return Incident{game, event, FromProto(asked.player()), limits, effort};
}

absl::StatusOr<Query> ReadQuery(const v1::Analyze& asked, SearchLimits limits) {
  const std::optional<Color> winner = FromProto(asked.winner());
  if (!winner) return Invalid("analyze.winner: must be COLOR_WHITE or COLOR_BLACK");
  ASSIGN_OR_RETURN(const Effort effort, ReadEffort("analyze.effort", asked.effort()));
  limits.move_limit = ReadMoveLimit(asked.move_limit());
  return Query{*winner, effort, limits};
}

}  // namespace flagfall
