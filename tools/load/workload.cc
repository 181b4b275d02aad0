#include "tools/load/workload.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/daemon/transport/framing.h"
#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/ruling_message.h"

namespace flagfall {
namespace {

absl::Status ReadBodies(const std::string& path, bool analyze, int64_t deadline_ms,
                        std::vector<std::string>& bodies) {
  const absl::StatusOr<std::vector<Fixture>> rows = ReadPositionFile(path);
  if (!rows.ok()) return rows.status();
  if (rows->empty()) return absl::InvalidArgumentError(path + ": no positions");
  for (const Fixture& row : *rows) {
    v1::Request request;
    request.mutable_game()->set_variant(VariantKey(row.pos.variant));
    request.mutable_game()->set_fen(WriteFen(row.pos));
    request.set_deadline_ms(deadline_ms);
    if (analyze) {
      request.mutable_analyze()->set_winner(ToProto(row.side));
    } else {
      request.mutable_adjudicate()->set_player(ToProto(Opponent(row.side)));
    }
    bodies.push_back(request.SerializeAsString());
  }
  return absl::OkStatus();
}

Move MoveBetween(const Position& before, const Position& after) {
  const MoveList moves = LegalMoves(before);
  return *std::ranges::find_if(moves, [&](Move move) { return Played(before, move) == after; });
}

// One for each move, with all the moves up to it, as a server that cares about repetition sends it.
absl::Status ReadMoveBodies(const WorkloadOptions& options, std::vector<std::string>& bodies) {
  constexpr size_t kEnough = 100'000;
  const absl::StatusOr<std::string> text = ReadTextFile(options.positions);
  if (!text.ok()) return At(options.positions, text.status());
  const auto reader = GameReader::For({GameFormat::kPgn, *text}, {.detail = Detail::kAllGames});
  for (GameRecord record; bodies.size() < kEnough && !reader->Next(record).empty();) {
    const std::vector<Position> positions = Replay(record).positions;
    if (positions.empty()) continue;
    const Variant variant = positions.front().variant;
    v1::Request request;
    request.mutable_game()->set_variant(VariantKey(variant));
    request.mutable_game()->set_fen(WriteFen(positions.front()));
    request.mutable_adjudicate()->set_event(v1::EVENT_MOVE);
    if (options.quick) request.mutable_adjudicate()->set_effort(v1::EFFORT_QUICK);
    request.set_deadline_ms(options.deadline_ms);
    for (size_t ply = 1; ply < positions.size(); ++ply) {
      request.mutable_game()->add_moves(
          WriteUci(variant, MoveBetween(positions[ply - 1], positions[ply])));
      bodies.push_back(request.SerializeAsString());
    }
  }
  return bodies.empty() ? absl::InvalidArgumentError(options.positions + ": no moves")
                        : absl::OkStatus();
}

std::vector<std::string> MalformedBodies() {
  std::vector<v1::Request> requests(4);
  requests[0].mutable_game()->set_fen("8/8/8 w");
  requests[1].mutable_game()->add_moves("e2e5");
  requests[2].mutable_game()->set_variant("shogi");
  requests[3].mutable_game()->set_fen("cut off");
  std::vector<std::string> bodies;
  for (v1::Request& request : requests) {
    request.mutable_adjudicate();
    bodies.push_back(request.SerializeAsString());
  }
  bodies.back().resize(bodies.back().size() / 2);
  bodies.emplace_back();
  return bodies;
}

void AppendRequest(uint64_t number, const std::string& body, std::string& stream) {
  // Joining two serialised messages merges them.
  v1::Request id;
  id.set_id(absl::StrCat(number));
  AppendVarint(id.ByteSizeLong() + body.size(), stream);
  stream += id.SerializeAsString();
  stream += body;
}

}  // namespace

absl::Status Workload::Load(const WorkloadOptions& options) {
  if (options.malformed) malformed_ = MalformedBodies();
  absl::Status status = options.after_moves
                            ? ReadMoveBodies(options, ordinary_)
                            : ReadBodies(options.positions, false, options.deadline_ms, ordinary_);
  if (!options.hard.empty()) {
    status.Update(ReadBodies(options.hard, options.analyze_hard, options.deadline_ms, hard_));
  }
  return status;
}

const std::string& Workload::Pick(const std::vector<std::string>& bodies) {
  return bodies[random_() % bodies.size()];
}

Workload::Kind Workload::AppendNext(uint64_t number, std::string& stream) {
  const uint64_t percentile = random_() % 100;
  if (percentile == 0 && !hard_.empty()) {
    AppendRequest(number, Pick(hard_), stream);
    return kHard;
  }
  if (percentile != 1 || malformed_.empty()) {
    AppendRequest(number, Pick(ordinary_), stream);
    return kOrdinary;
  }
  const uint64_t per_mille = random_() % 1000;
  if (per_mille >= 900) {
    AppendFrame(Encoding::kBinary, "\xFF\xFF\xFF", stream);
    return kNameless;
  }
  if (per_mille == 0) {
    AppendRequest(number, std::string(2 * kMostRequestBytes, 'x'), stream);
  } else {
    AppendRequest(number, Pick(malformed_), stream);
  }
  return kMalformed;
}

}  // namespace flagfall
