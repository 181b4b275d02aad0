#include "adjudicator/daemon/convert.h"

#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/material/horde_table.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"

namespace flagfall {
namespace {

using Strings = google::protobuf::RepeatedPtrField<std::string>;

// These enums list the same values in the same order, but the protocol's start with "unspecified".
template <typename Wire, typename Core>
constexpr Wire WireValue(Core value) {
  return static_cast<Wire>(static_cast<int>(value) + 1);
}
template <typename Core, typename Wire>
constexpr Core CoreValue(Wire value) {
  return static_cast<Core>(value - 1);
}
static_assert(WireValue<v1::Color>(kBlack) == v1::Color_MAX);
static_assert(WireValue<v1::Rules>(kRuleBooks.back()) == v1::Rules_MAX);
static_assert(WireValue<v1::Event>(Event::kMove) == v1::EVENT_MOVE);
static_assert(WireValue<v1::Effort>(Effort::kFull) == v1::EFFORT_FULL);
static_assert(WireValue<v1::Reason>(Reason::kMoveLimit) == v1::REASON_MOVE_LIMIT);

void AddSquares(Bitboard squares, Strings& out) {
  for (Square square : Squares(squares)) out.Add(SquareName(square));
}

void AddMoves(const std::vector<Move>& line, Variant variant, Strings& out) {
  for (Move move : line) out.Add(WriteUci(variant, move));
}

void FillProof(const Proof& proof, v1::Proof& out) {
  if (proof.material_rule != MaterialRule::kNone) {
    out.set_material_rule(MaterialRuleKey(proof.material_rule));
  }
  AddSquares(proof.never_moves, *out.mutable_frozen());
  for (Color side : kColors) {
    if (!proof.king_may_reach[side] && !proof.may_reach[side]) continue;
    v1::Region& region = side == kWhite ? *out.mutable_white_region() : *out.mutable_black_region();
    AddSquares(proof.king_may_reach[side], *region.mutable_king());
    AddSquares(proof.may_reach[side], *region.mutable_others());
  }
  out.set_positions(proof.positions);
}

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

absl::Status Replay(const v1::Game& game, std::vector<Position>& history) {
  if (game.moves_size() > kMaxRequestMoves) {
    return absl::OutOfRangeError(absl::StrCat("game.moves: ", game.moves_size(),
                                              " half-moves, and the limit is ", kMaxRequestMoves));
  }
  const absl::StatusOr<Variant> variant = ParseVariant(game.variant());
  if (!variant.ok()) return FieldError("game.variant", variant.status().message());
  const absl::StatusOr<Position> start = ParseFen(game.fen(), *variant);
  if (!start.ok()) return FieldError("game.fen", start.status().message());
  history.assign(1, *start);
  for (const std::string& text : game.moves()) {
    const absl::StatusOr<Move> move = ParseMove(history.back(), text);
    if (!move.ok()) {
      return FieldError(absl::StrCat("game.moves[", history.size() - 1, "]"),
                        move.status().message());
    }
    history.push_back(Played(history.back(), *move));
  }
  return absl::OkStatus();
}

}  // namespace

v1::Color ToProto(Color color) { return WireValue<v1::Color>(color); }
v1::Rules ToProto(RuleBook book) { return WireValue<v1::Rules>(book); }
v1::Reason ToProto(Reason reason) { return WireValue<v1::Reason>(reason); }

v1::Verdict ToProto(Verdict verdict) {
  if (verdict == Verdict::kWinnable) return v1::VERDICT_WINNABLE;
  return verdict == Verdict::kUnwinnable ? v1::VERDICT_UNWINNABLE : v1::VERDICT_UNDETERMINED;
}

void ToProto(const Analysis& analysis, const Position& pos, Color winner, v1::Analysis& out) {
  out.set_verdict(ToProto(analysis.verdict));
  out.set_reason(ToProto(analysis.reason));
  AddMoves(analysis.line, pos.variant, *out.mutable_line());
  if (analysis.verdict == Verdict::kUnwinnable) FillProof(analysis.proof, *out.mutable_proof());
  if (analysis.verdict != Verdict::kUnwinnable) {
    const std::optional<Position> mate = HordeMatingPattern(pos, winner);
    if (mate) out.mutable_mating_pattern()->set_fen(WriteFen(*mate));
  }
  out.set_nodes(analysis.nodes);
  out.set_winner(ToProto(winner));
  out.set_explanation(ExplainReason(analysis, winner));
  out.set_cut_short(analysis.reason == Reason::kInterrupted);
}

void ToProto(const Ruling& ruling, const Position& pos, v1::Ruling& out) {
  out.set_result(ruling.Result());
  if (ruling.winner) out.set_winner(ToProto(*ruling.winner));
  out.set_status(GameStatusKey(ruling.status));
  out.set_status_id(static_cast<int>(ruling.status));
  out.set_explanation(ruling.explanation);
  if (ruling.analysis) ToProto(*ruling.analysis, pos, ruling.analyzed, *out.mutable_analysis());
  out.set_rules(ToProto(ruling.book));
  out.set_cut_short(ruling.search_end == SearchEnd::kInterrupted);
  AddMoves(ruling.forced_line, pos.variant, *out.mutable_forced_line());
  out.set_forced_depth(ruling.forced_depth);
}

std::string ToJson(const google::protobuf::Message& message) {
  std::string json;
  // Only a message with an Any in it can fail.
  google::protobuf::util::MessageToJsonString(message, &json);
  return json;
}

std::optional<Color> FromProto(v1::Color color) {
  if (color == v1::COLOR_UNSPECIFIED || !v1::Color_IsValid(color)) return std::nullopt;
  return CoreValue<Color>(color);
}

std::optional<RuleBook> FromProto(v1::Rules rules) {
  if (rules == v1::RULES_UNSPECIFIED || !v1::Rules_IsValid(rules)) return std::nullopt;
  return CoreValue<RuleBook>(rules);
}

absl::StatusOr<GameState> ReadGame(const v1::Game& game, std::vector<Position>& history) {
  if (absl::Status status = Replay(game, history); !status.ok()) return status;
  if (!v1::Color_IsValid(game.draw_offer_by())) {
    return UnknownValue("game.draw_offer_by", game.draw_offer_by());
  }
  GameState state{.history = history, .draw_offer_by = FromProto(game.draw_offer_by())};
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
  if (!v1::Event_IsValid(asked.event())) return UnknownValue("adjudicate.event", asked.event());
  if (!v1::Color_IsValid(asked.player())) return UnknownValue("adjudicate.player", asked.player());
  if (!v1::Rules_IsValid(asked.rules())) return UnknownValue("adjudicate.rules", asked.rules());
  Incident incident{.game = game, .by = FromProto(asked.player())};
  if (asked.event() != v1::EVENT_UNSPECIFIED) incident.event = CoreValue<Event>(asked.event());
  if (request.max_nodes() != 0) incident.limits.max_nodes = request.max_nodes();
  incident.limits.move_limit = ReadMoveLimit(asked.move_limit());
  return incident;
}

absl::StatusOr<Query> ReadQuery(const v1::Request& request) {
  const v1::Analyze& asked = request.analyze();
  const std::optional<Color> winner = FromProto(asked.winner());
  if (!winner) return FieldError("analyze.winner", "must be COLOR_WHITE or COLOR_BLACK");
  if (!v1::Effort_IsValid(asked.effort())) return UnknownValue("analyze.effort", asked.effort());
  Query query{.winner = *winner, .move_limit = ReadMoveLimit(asked.move_limit())};
  if (asked.effort() != v1::EFFORT_UNSPECIFIED) query.effort = CoreValue<Effort>(asked.effort());
  if (request.max_nodes() != 0) query.max_nodes = request.max_nodes();
  return query;
}

}  // namespace flagfall
