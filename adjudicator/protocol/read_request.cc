#include "adjudicator/protocol/read_request.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/input_limits.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"

namespace flagfall {
namespace {

absl::Status FieldError(absl::string_view field, absl::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(field, ": ", cause));
}

absl::Status UnknownValue(absl::string_view field, int value) {
  return FieldError(field, absl::StrCat("unknown value ", value));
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
  if (!start.ok()) return FieldError("game.fen", start.status().message());
  if (game.variant().empty() && game.fen().find('+') != std::string::npos) {
    return FieldError("game.variant", "the FEN has check counts, so the variant must be named");
  }
  if (variant->castling == Castling::kNever) start->castling_files = {};
  if (variant->castling == Castling::kMirrored && !game.moves().empty()) {
    return absl::UnimplementedError("game.moves: in Wildcastle, send the last position alone");
  }
  played.positions.assign(1, *start);
  played.moves.clear();
  absl::Status status = played.PlayAll(game.moves());
  if (status.ok()) return status;
  return FieldError(absl::StrCat("game.moves[", played.moves.size(), "]"), status.message());
}

std::optional<Effort> ReadEffort(v1::Effort effort) {
  if (effort == v1::EFFORT_MATERIAL) return Effort::kMaterial;
  if (effort == v1::EFFORT_QUICK) return Effort::kQuick;
  return v1::Effort_IsValid(effort) ? std::optional(Effort::kFull) : std::nullopt;
}

std::optional<Event> ReadEvent(v1::Event event) {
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
  return std::nullopt;
}

}  // namespace

absl::StatusOr<GameState> ReadGame(const v1::Game& game, PlayedMoves& played) {
  if (absl::Status status = Replay(game, played); !status.ok()) return status;
  if (!v1::Color_IsValid(game.draw_offer_by())) {
    return UnknownValue("game.draw_offer_by", game.draw_offer_by());
  }
  GameState state{.history = played.positions, .draw_offer_by = FromProto(game.draw_offer_by())};
  if (game.has_clock()) {
    const v1::Clock& clock = game.clock();
    if (clock.elapsed_centis() < 0) return FieldError("game.clock.elapsed_centis", "is negative");
    if (clock.grace_centis() < 0) return FieldError("game.clock.grace_centis", "is negative");
    state.clock = Clock{
        {clock.white_centis(), clock.black_centis()}, clock.elapsed_centis(), clock.grace_centis()};
  }
  return state;
}

absl::StatusOr<Incident> ReadIncident(const v1::Request& request, const GameState& game) {
  const v1::Adjudicate& asked = request.adjudicate();
  const std::optional<Event> event = ReadEvent(asked.event());
  const std::optional<Effort> effort = ReadEffort(asked.effort());
  if (!effort) return UnknownValue("adjudicate.effort", asked.effort());
  if (!event) return UnknownValue("adjudicate.event", asked.event());
  if (!v1::Color_IsValid(asked.player())) return UnknownValue("adjudicate.player", asked.player());
  if (!v1::Rules_IsValid(asked.rules())) return UnknownValue("adjudicate.rules", asked.rules());
  Incident incident{
      .game = game, .event = *event, .by = FromProto(asked.player()), .effort = *effort};
  if (request.max_nodes() != 0) incident.limits.max_nodes = request.max_nodes();
  incident.limits.move_limit = ReadMoveLimit(asked.move_limit());
  return incident;
}

absl::StatusOr<Query> ReadQuery(const v1::Request& request) {
  const v1::Analyze& asked = request.analyze();
  const std::optional<Color> winner = FromProto(asked.winner());
  if (!winner) return FieldError("analyze.winner", "must be COLOR_WHITE or COLOR_BLACK");
  const std::optional<Effort> effort = ReadEffort(asked.effort());
  if (!effort) return UnknownValue("analyze.effort", asked.effort());
  Query query{*winner, *effort, {kAnalysisNodes, ReadMoveLimit(asked.move_limit())}};
  if (request.max_nodes() != 0) query.limits.max_nodes = request.max_nodes();
  return query;
}

}  // namespace flagfall
