#include "adjudicator/shadow/comparison.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/containers/text_stream.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/protocol/read_request.h"
#include "adjudicator/protocol/ruling_message.h"

namespace flagfall {
namespace {

constexpr int kReportVersion = 1;
constexpr int kLatestLogVersion = 1;

v1::ShadowOutcome OutcomeOf(const v1::Ruling& ruling) {
  const std::string& result = ruling.result();
  if (result == "*") return v1::SHADOW_OUTCOME_PLAY_ON;
  if (result == "1/2-1/2") return v1::SHADOW_OUTCOME_DRAW;
  if (result == "1-0" || result == "0-1") return v1::SHADOW_OUTCOME_WIN;
  return v1::SHADOW_OUTCOME_UNSPECIFIED;
}

absl::Status ReadLogRecord(std::string_view text, v1::LogRecord& record) {
  RETURN_IF_ERROR(FromStoredJson(text, record));
  if (record.flagfall_log() > kLatestLogVersion) {
    return Invalid("the record is in version ", record.flagfall_log(),
                   " of the format; use a later Flagfall");
  }
  if (record.flagfall_log() == 0 || !record.request().has_adjudicate() ||
      OutcomeOf(record.ruling()) == v1::SHADOW_OUTCOME_UNSPECIFIED) {
    return Invalid("the line is not a record of `flagfall serve --log`");
  }
  return absl::OkStatus();
}

// Quick effort that finds nothing is no search, and would find nothing in the live server either.
bool SearchWasLeftOpen(const v1::Ruling& ruling) {
  return ruling.cut_short() || (ruling.analysis().verdict() == v1::VERDICT_UNDETERMINED &&
                                ruling.analysis().reason() != v1::REASON_NO_PROOF);
}

}  // namespace

ShadowComparison::ShadowComparison(RuleBook book) {
  report_.set_flagfall_shadow(kReportVersion);
  report_.set_rules(ToProto(book));
}

absl::Status ShadowComparison::AddLog(const std::string& path,
                                      const std::function<void(const absl::Status&)>& skipped) {
  bool has_lines = false;
  bool has_records = false;
  LineReader reader(path);
  for (std::string_view text; reader.Next(text);) {
    if (!reader.oversized() && std::ranges::all_of(text, absl::ascii_isspace)) continue;
    const absl::Status status = reader.oversized() ? absl::OutOfRangeError("the line is too long")
                                                   : AddLine(text, path, reader.number());
    if (absl::IsResourceExhausted(status)) {
      report_.add_unreadable_files(ToUtf8(path));
      return At(absl::StrCat(path, ":", reader.number()), status);
    }
    has_lines = true;
    has_records |= status.ok();
    if (status.ok()) continue;
    report_.set_unreadable_lines(report_.unreadable_lines() + 1);
    skipped(At(absl::StrCat(path, ":", reader.number()), status));
  }
  absl::Status status = reader.status();
  if (has_lines && !has_records) {
    status.Update(Invalid("it has no ruling; give a file of `serve --log`"));
  }
  if (!status.ok()) report_.add_unreadable_files(ToUtf8(path));
  return At(path, status);
}

absl::Status ShadowComparison::AddLine(std::string_view text, const std::string& path,
                                       int64_t line) {
  v1::LogRecord record;
  RETURN_IF_ERROR(ReadLogRecord(text, record));
  const v1::Response response = RuleAgain(record.request(), /*for_people=*/false);
  if (response.error().code() == v1::ERROR_CODE_UNSUPPORTED) {
    report_.set_not_covered(report_.not_covered() + 1);
    return absl::OkStatus();
  }
  if (response.error().code() == v1::ERROR_CODE_UNAVAILABLE)
    return absl::ResourceExhaustedError("the search needs a larger --memory");
  if (response.has_error()) return Invalid(response.error().message());
  const v1::Ruling& ruling = response.ruling();
  report_.set_rulings(report_.rulings() + 1);
  report_.set_undetermined(report_.undetermined() + SearchWasLeftOpen(ruling));
  if (ruling.result() == record.ruling().result()) return absl::OkStatus();

  const size_t number = games_.NumberOf(record);
  if (number >= game_count()) {
    if (absl::Status status = AddGame(record, path, line); !status.ok())
      return absl::ResourceExhaustedError(status.message());
  }
  report_.set_differences(report_.differences() + 1);
  ++differences_.at(number);
  const v1::Event event = record.request().adjudicate().event();
  ChangeCount& count = changes_[{event == v1::EVENT_UNSPECIFIED ? v1::EVENT_FLAG : event,
                                 ruling.cause(), OutcomeOf(record.ruling()), OutcomeOf(ruling)}];
  ++count.differences;
  count.games.resize(game_count());
  count.games[number] = true;
  return absl::OkStatus();
}

v1::Response ShadowComparison::RuleAgain(v1::Request request, bool for_people) {
  // Without a deadline the report is the same on every machine.
  request.clear_deadline_ms();
  // The logged ruling took this for White's turn, even where the handler now refuses to.
  if (IsBoardAlone(request.game().fen())) request.mutable_game()->mutable_fen()->append(" w");
  v1::Adjudicate& asked = *request.mutable_adjudicate();
  asked.set_rules(report_.rules());
  asked.set_shorten(for_people);
  asked.clear_certificate();
  return handler_.Respond(request);
}

absl::Status ShadowComparison::AddGame(const v1::LogRecord& record, const std::string& path,
                                       int64_t line) {
  const v1::Request& request = record.request();
  // In the index, whose table doubles as it grows.
  const size_t bytes = 160 + request.game().id().size();
  if (!MemoryPool::OfProcess().Reserve(bytes))
    return absl::ResourceExhaustedError("so many games need a larger --memory");
  reserved_bytes_ += bytes;
  differences_.push_back(0);
  v1::ShadowGame game;
  game.set_file(ToUtf8(path));
  game.set_line(line);
  game.set_is_inferred(request.game().id().empty());
  game.set_id(game.is_inferred() ? request.id() : request.game().id());
  if (game.id().empty()) game.set_id(absl::StrCat(game.file(), ":", line));

  game.set_time(record.time());
  *game.mutable_request() = request;
  PlayedMoves played;
  if (const auto state = ReadGame(request.game(), played); state.ok()) {
    game.set_fen(WriteFen(state->position()));
  }
  *game.mutable_logged() = record.ruling();
  game.mutable_logged()->clear_shadow();
  *game.mutable_shadow() = RuleAgain(request, /*for_people=*/true).ruling();
  return first_differences_.Add(game.SerializeAsString());
}

absl::Status ShadowComparison::VisitGames(
    const std::function<void(const v1::ShadowGame&)>& visit) const {
  auto differences = differences_.begin();
  v1::ShadowGame game;
  return first_differences_.Visit([&](std::string_view bytes) {
    std::ignore = game.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
    game.set_differences(*differences++);
    visit(game);
  });
}

v1::ShadowReport ShadowComparison::Totals() const {
  std::vector<v1::ShadowChange> changes;
  for (const auto& [kind, count] : changes_) {
    const auto& [event, cause, logged, shadow] = kind;
    v1::ShadowChange& change = changes.emplace_back();
    change.set_event(event);
    change.set_cause(cause);
    change.set_logged(logged);
    change.set_shadow(shadow);
    change.set_differences(count.differences);
    change.set_games(std::ranges::count(count.games, true));
  }
  std::ranges::stable_sort(changes, std::greater(), &v1::ShadowChange::differences);
  v1::ShadowReport report = report_;
  report.mutable_changes()->Add(changes.begin(), changes.end());
  return report;
}

}  // namespace flagfall
