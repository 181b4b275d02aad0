#include "adjudicator/formats/game_fields.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/time/civil_time.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/ending_words.h"
#include "adjudicator/formats/game_link.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// PGN writes "?" for what is unknown, and "-" for what does not apply.
std::string_view Known(std::string_view value) { return value == "?" || value == "-" ? "" : value; }

// Lichess also relays games that others scored.
bool IsLichessGame(std::string_view site) {
  constexpr std::string_view kUsual = "https://lichess.org/";
  if (site.starts_with(kUsual) && site.find('/', kUsual.size()) == site.npos) return true;
  const bool on_lichess = Mentions(site, "/lichess.org") || Mentions(site, ".lichess.org") ||
                          SameLetters(site.substr(0, 11), "lichess.org");
  return SameLetters(site, "lichess") ||
         (on_lichess && !Mentions(site, "/broadcast/") && !Mentions(site, "/study/"));
}

bool WasImported(const GameFields& fields) {
  const std::string_view source = fields[Field::kSource];
  // The numbers are those of Lichess's game stream.
  return (!source.empty() && IsWord(source, {"import", "importlive", "relay", "7", "9", "11"})) ||
         IsImportEvent(fields[Field::kEvent]);
}

// cutechess words its comment alike, but never writes a move that came late. Other programs may
// have dropped the tags since, and left the comment, which begins with the engine's score.
bool IsFromFastchess(const GameFields& fields) {
  if (Mentions(fields[Field::kEvent], "fastchess")) return true;
  const std::string_view comment = ClosingComment(fields[Field::kMoves]);
  return (!fields[Field::kGameDuration].empty() || comment.find_first_of("+-0") == 0) &&
         Mentions(comment, "loses on time");
}

Origin OriginOf(const GameFields& fields) {
  if (WasImported(fields)) return Origin::kUnknown;
  if (fields.origin != Origin::kUnknown) return fields.origin;
  const std::string_view site = fields[fields.Has(Field::kSite) ? Field::kSite : Field::kLink];
  if (IsLichessGame(site)) return Origin::kLichess;
  if (SameLetters(site, "chess.com") || Mentions(site, "//www.chess.com/")) {
    return Origin::kChessCom;
  }
  return IsFromFastchess(fields) ? Origin::kFastchess : Origin::kUnknown;
}

Termination LichessTimeout(std::string_view ending, std::string_view comment) {
  if (SameLetters(ending, "outoftime")) return Termination::kFlag;
  if (SameLetters(ending, "timeout")) return Termination::kLeft;
  if (comment.ends_with(']')) return Termination::kFlagOrLeft;
  if (Mentions(comment, " the game") || Mentions(comment, "the game is a draw")) {
    return Termination::kLeft;
  }
  return TerminationInWords(comment) == Termination::kFlag ? Termination::kFlag
                                                           : Termination::kFlagOrLeft;
}

// By the ending itself or, where that leaves it open, its details or the closing comment.
void ReadEnding(const GameFields& fields, GameRecord& record) {
  record.ending_text = fields[Field::kEnding];
  record.termination = TerminationInWords(record.ending_text, record.white, record.black);
  if (record.termination == Termination::kNormal) return;
  const std::string_view details = fields[Field::kEndingDetails];
  const std::string_view comment = ClosingComment(record.movetext);
  for (const std::string_view more : {details, comment}) {
    if (!IsUnknownEnding(record.termination) && record.termination != Termination::kForfeit) break;
    const Termination told = TerminationInWords(more, record.white, record.black);
    if (IsTimeout(told) || told == Termination::kIllegalMove ||
        (IsOffTheBoard(told) && IsUnknownEnding(record.termination))) {
      record.termination = told;
    }
  }
  if (record.result == GameResult::kDraw && IsTimeout(record.termination) &&
      std::ranges::any_of(std::array{record.ending_text, details, comment},
                          GivesAnotherCauseOfDraw)) {
    record.termination = Termination::kOther;
  }
  if (comment.find(kCorrectionMark) != comment.npos) {
    record.origin =
        comment.find(kLateMoveMark) == comment.npos ? Origin::kUnknown : Origin::kFastchess;
  }
  if (IsTimeout(record.termination) && record.origin == Origin::kLichess) {
    record.termination = LichessTimeout(record.ending_text, comment);
  }
  if (record.termination == Termination::kOther || record.termination == Termination::kFlagOrLeft)
    return;
  for (const std::string_view text : {record.ending_text, details, comment}) {
    if (!record.player) record.player = LoserInWords(text, record.white, record.black);
  }
}

void ReadResult(std::string_view stated, GameRecord& record) {
  const GameResult tagged = ParseGameResult(stated);
  const GameResult marked = ParseGameResult(ResultMarker(record.movetext));
  record.result = tagged == GameResult::kUnknown ? marked : tagged;
  if (marked != GameResult::kUnknown && marked != record.result) {
    record.status = Invalid("the Result tag says ", std::string(GameResultText(tagged)),
                            ", but the moves end in ", std::string(GameResultText(marked)));
  }
}

GameDate DateOf(absl::CivilDay day) {
  return {static_cast<int>(day.year()), day.month(), day.day()};
}

// A spreadsheet's count of days, or a Unix time in seconds or in milliseconds: no game on a server
// is old enough for that to be in doubt.
GameDate DateOfCount(double count) {
  constexpr double kMostSeconds = 1e11;
  if (count >= 30'000 && count < 80'000) {
    return DateOf(absl::CivilDay(1899, 12, 30) + static_cast<int64_t>(count));
  }
  const double seconds = count < kMostSeconds ? count : count / 1000;
  if (!(seconds >= 1e8 && seconds < kMostSeconds)) return {};
  return DateOf(absl::CivilDay(absl::CivilSecond(1970) + static_cast<int64_t>(seconds)));
}

GameDate DateOf(std::string_view text) {
  const GameDate date = ParseGameDate(text);
  double count = 0;
  const bool is_count =
      date.year == 0 && !text.empty() &&
      absl::SimpleAtod(absl::StrReplaceAll(std::string(text), {{",", "."}}), &count);
  return is_count ? DateOfCount(count) : date;
}

// Such as "+5", "1500?" for a provisional rating, and a spreadsheet's "1500.0" or "1,500".
std::optional<int> PointsOf(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const char* const end = text.data() + text.size();
  int16_t points = 0;
  const auto [rest, error] = std::from_chars(text.data(), end, points);
  if (error != std::errc()) return std::nullopt;
  int16_t units = 0;
  const bool grouped = points > 0 && points < 10 && end - rest >= 4 && !IsDigit(end[-4]) &&
                       std::from_chars(end - 3, end, units).ptr == end;
  return grouped ? points * 1000 + units : points;
}

void ReadRatings(const GameFields& fields, GameRecord& record) {
  record.rating = {PointsOf(fields[Field::kWhiteRating]), PointsOf(fields[Field::kBlackRating])};
  for (std::optional<int>& rating : record.rating) {
    if (rating <= 0) rating.reset();
  }
  record.rating_change = {PointsOf(fields[Field::kWhiteRatingChange]),
                          PointsOf(fields[Field::kBlackRatingChange])};
  if (record.rating_change[kWhite] || record.rating_change[kBlack]) record.rated = true;
}

// The variant in such as "Rated Horde game" and "Hourly Atomic Arena". Anybody may name a
// tournament, so a mention elsewhere does not count.
std::string_view VariantInEvent(std::string_view event) {
  const size_t space = event.find(' ');
  if (!IsWord(event.substr(0, space), {"rated", "casual", "hourly", "daily", "weekly", "monthly",
                                       "yearly", "elite", "eastern"})) {
    return {};
  }
  event.remove_prefix(space + 1);
  for (const std::string_view kind : {" game", " tournament", " swiss", " Arena", " simul"}) {
    const std::string_view name = event.substr(0, event.find(kind));
    if (name.size() < event.size() &&
        ParseVariant(name).value_or(Variant::kStandard) != Variant::kStandard)
      return name;
  }
  return {};
}

// Lichess calls the event "Rated Blitz game", in the classes of its day.
void ReadKindOfGame(const GameFields& fields, GameRecord& record) {
  const size_t space = record.event.find(' ');
  const bool rated = SameLetters(record.event.substr(0, space), "Rated");
  if (rated || SameLetters(record.event.substr(0, space), "Casual")) {
    record.rated = rated;
    const std::string_view rest = record.event.substr(space + 1);
    record.speed = SpeedNamed(rest.substr(0, rest.find(' ')));
  }
  if (record.variant.empty() && record.speed == Speed::kUnknown)
    record.variant = VariantInEvent(record.event);
  if (fields.Has(Field::kRated)) record.rated = TruthNamed(fields[Field::kRated]);
  if (fields.Has(Field::kSpeed)) record.speed = SpeedNamed(fields[Field::kSpeed]);
  record.time_control = fields[Field::kTimeControl];
  if (record.speed == Speed::kUnknown) record.speed = SpeedOfTimeControl(record.time_control);
  if (record.time_control == "-" && record.origin == Origin::kLichess) {
    record.speed = Speed::kCorrespondence;
  }
  record.correspondence = record.speed == Speed::kCorrespondence || record.time_control == "-" ||
                          record.time_control.ends_with("per move");
}

void DoWithoutMoves(const GameFields& fields, GameRecord& record) {
  if (!fields[Field::kLastFen].empty()) {
    record.fen = fields[Field::kLastFen];
    record.fen_is_final = true;
    return;
  }
  // If White never moves, it is White who loses.
  const bool never_begun = fields.exports_moves && record.result == GameResult::kBlackWins;
  record.moves_missing = !fields.Has(Field::kMoves) || (!never_begun && StartsAsNewGame(record));
  if (record.moves_missing && IsTimeout(record.termination)) {
    record.status = Invalid(
        "the game was exported without its moves or its final position, so it cannot be judged");
  }
}

}  // namespace

bool IsImportEvent(std::string_view event) {
  return SameLetters(event, "Import") || SameLetters(event, "Imported game");
}

GameRecord RecordOf(const GameFields& fields) {
  GameRecord record;
  record.origin = OriginOf(fields);
  record.id = fields[Field::kId];
  for (const Field place : {Field::kId, Field::kSite, Field::kLink}) {
    if (!Known(fields[place]).empty() || record.site.empty()) record.site = fields[place];
  }
  if (record.id.empty()) record.id = ParseGameLink(record.site).value_or(GameLink()).id;
  record.event = fields[Field::kEvent];
  record.round = Known(fields[Field::kRound]);
  record.team = {Known(fields[Field::kWhiteTeam]), Known(fields[Field::kBlackTeam])};
  record.fide_id = {Known(fields[Field::kWhiteFideId]), Known(fields[Field::kBlackFideId])};
  for (std::string_view& id : record.fide_id) {
    if (id == "0") id = {};
  }
  record.white = fields[Field::kWhiteName];
  record.black = fields[Field::kBlackName];
  record.variant = fields[Field::kVariant];
  record.fen = fields[Field::kFen];
  record.movetext = fields[Field::kMoves];
  for (const Field date : {Field::kUtcDate, Field::kDate, Field::kEndDate}) {
    if (record.date.year == 0) record.date = DateOf(fields[date]);
  }
  ReadResult(fields[Field::kResult], record);
  ReadEnding(fields, record);
  // Lichess says so of any imported game that did not end on the board.
  if (WasImported(fields) && (record.ending_text == "resign" || record.ending_text == "Normal")) {
    record.termination = Termination::kUnstated;
  }
  ReadRatings(fields, record);
  ReadKindOfGame(fields, record);
  if (!HasMoves(record.movetext)) DoWithoutMoves(fields, record);
  return record;
}

}  // namespace flagfall
