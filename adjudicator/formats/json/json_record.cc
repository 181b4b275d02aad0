#include "adjudicator/formats/json/json_record.h"

// RapidJSON 1.1 adds an offset to a null pointer to see that a new stack must grow.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/document.h>
#include <rapidjson/error/en.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <cmath>
#include <initializer_list>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/time/civil_time.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

// A value that may be missing, so that a path into an object needs no checks on the way.
class Json {
 public:
  explicit Json(const rapidjson::Value* value) : value_(value) {}

  explicit operator bool() const { return value_ != nullptr && !value_->IsNull(); }
  Json operator[](const char* key) const {
    if (!value_ || !value_->IsObject()) return Json(nullptr);
    const auto member = value_->FindMember(key);
    return Json(member == value_->MemberEnd() ? nullptr : &member->value);
  }
  std::string_view Text() const {
    if (!value_ || !value_->IsString()) return {};
    return {value_->GetString(), value_->GetStringLength()};
  }
  // Protobuf's mapping, among others, allows a number in quotation marks.
  double Number() const {
    double number = value_ && value_->IsNumber() ? value_->GetDouble() : 0;
    if (!Text().empty() && !absl::SimpleAtod(std::string(Text()), &number)) return 0;
    return std::isfinite(number) ? number : 0;
  }
  // A text as it is, or an array's texts with spaces between, kept in `joined`.
  std::string_view Words(std::string& joined) const {
    if (!value_ || !value_->IsArray()) return Text();
    joined.clear();
    for (const rapidjson::Value& word : value_->GetArray())
      joined.append(Json(&word).Text()) += ' ';
    return joined;
  }

 private:
  const rapidjson::Value* value_;
};

std::string_view FirstText(std::initializer_list<Json> values) {
  for (const Json& value : values) {
    if (!value.Text().empty()) return value.Text();
  }
  return {};
}

// In seconds or in milliseconds: no game on a server is old enough for that to be in doubt.
GameDate DateOfEpochTime(double count) {
  constexpr double kMostSeconds = 1e11;
  const double seconds = count < kMostSeconds ? count : count / 1000;
  if (seconds <= 0 || seconds >= kMostSeconds) return {};
  const absl::CivilSecond time = absl::CivilSecond(1970) + static_cast<int64_t>(seconds);
  return {static_cast<int>(time.year()), time.month(), time.day()};
}

// What the record's views may refer to, besides the object itself.
struct JsonScratch {
  PgnGame pgn;
  std::string site;
  std::string moves;
};

// Takes the moves from the object's PGN, or else starts from its last position.
void ReadEmbeddedGame(Json pgn, Json last_fen, JsonScratch& scratch, GameRecord& record) {
  if (PgnReader(pgn.Text()).Next(scratch.pgn)) {
    const GameRecord embedded = RecordOf(scratch.pgn);
    record.movetext = embedded.movetext;
    if (!embedded.fen.empty()) record.fen = embedded.fen;
    if (record.date.year == 0) record.date = embedded.date;
  } else if (!last_fen.Text().empty()) {
    record.fen = last_fen.Text();
  } else if (IsTimeout(record.termination)) {
    record.status = absl::InvalidArgumentError("the game was exported without its moves");
  }
}

Termination TerminationOfStatus(std::string_view status) {
  if (SameLetters(status, "outoftime")) return Termination::kFlag;
  if (SameLetters(status, "timeout")) return Termination::kLeft;
  return SameLetters(status, "resign") ? Termination::kResignation : Termination::kOther;
}

std::optional<Color> ColorNamed(std::string_view name) {
  if (Mentions(name, "white")) return kWhite;
  if (Mentions(name, "black")) return kBlack;
  return std::nullopt;
}

GameRecord ReadLichessGame(Json game, JsonScratch& scratch) {
  GameRecord record;
  record.origin = Origin::kLichess;
  record.termination = TerminationOfStatus(FirstText({game["status"], game["status"]["name"]}));
  const std::optional<Color> winner = ColorNamed(game["winner"].Text());
  if (winner || !game["winner"]) record.result = winner ? WinFor(*winner) : GameResult::kDraw;
  record.date = DateOfEpochTime(game["createdAt"].Number());
  record.correspondence = game["speed"].Text() == "correspondence";
  if (const std::string_view id = game["id"].Text(); !id.empty()) {
    record.site = scratch.site.assign("https://lichess.org/").append(id);
  }
  const auto name = [&](const char* color) {
    const Json player = game["players"][color];
    return FirstText({player["user"]["name"], player["userId"], player["name"]});
  };
  record.white = name("white");
  record.black = name("black");
  record.variant = FirstText({game["variant"], game["variant"]["key"]});
  record.fen = game["initialFen"].Text();
  record.movetext = game["moves"].Words(scratch.moves);
  if (!game["moves"]) ReadEmbeddedGame(game["pgn"], game["lastFen"], scratch, record);
  return record;
}

GameRecord ReadChessComGame(Json game, JsonScratch& scratch) {
  GameRecord record;
  record.origin = Origin::kChessCom;
  for (Color color : kColors) {
    const Json player = game[color == kWhite ? "white" : "black"];
    (color == kWhite ? record.white : record.black) = player["username"].Text();
    const std::string_view code = player["result"].Text();
    if (code == "win") record.result = WinFor(color);
    if (code == "resigned") record.termination = Termination::kResignation;
    if (code == "timeout" || code == "timevsinsufficient") record.termination = Termination::kFlag;
    if (code == "timevsinsufficient") record.result = GameResult::kDraw;
  }
  record.site = game["url"].Text();
  record.variant = game["rules"].Text();
  ReadEmbeddedGame(game["pgn"], game["fen"], scratch, record);
  if (record.date.year == 0) record.date = DateOfEpochTime(game["end_time"].Number());
  return record;
}

GameRecord ReadLoggedRuling(Json line, JsonScratch& scratch) {
  GameRecord record;
  if (line["flagfallLog"].Number() != 1) {
    record.status = absl::UnimplementedError("this line of the log is from a later release");
    return record;
  }
  const Json request = line["request"];
  const Json ruling = line["ruling"];
  record.origin = Origin::kDaemonLog;
  record.termination = TerminationOfStatus(ruling["status"].Text());
  record.result = ParseGameResult(ruling["result"].Text());
  record.flagged = ColorNamed(request["adjudicate"]["player"].Text());
  record.date = ParseGameDate(line["time"].Text());
  record.site = request["id"].Text();
  record.variant = request["game"]["variant"].Text();
  record.fen = request["game"]["fen"].Text();
  record.movetext = request["game"]["moves"].Words(scratch.moves);
  record.rules = ruling["rules"].Text();
  if (record.rules.starts_with("RULES_")) record.rules.remove_prefix(6);
  if (SameLetters(record.rules, "fide")) {
    record.move_limit = std::clamp(request["adjudicate"]["moveLimit"].Number(), 0.0, 1e6);
  }
  return record;
}

}  // namespace

struct JsonRecordParser::Storage {
  std::string object;  // Parsed in place.
  JsonScratch scratch;
};

JsonRecordParser::JsonRecordParser() : storage_(std::make_unique<Storage>()) {}
JsonRecordParser::~JsonRecordParser() = default;

GameRecord JsonRecordParser::Parse(std::string_view object) {
  storage_->object = object;
  rapidjson::Document document;
  document.ParseInsitu<rapidjson::kParseIterativeFlag | rapidjson::kParseTrailingCommasFlag |
                       rapidjson::kParseNanAndInfFlag>(storage_->object.data());
  GameRecord refused;
  if (document.HasParseError()) {
    refused.status = absl::InvalidArgumentError(
        absl::StrCat("bad JSON at byte ", document.GetErrorOffset(),
                     " of the record: ", rapidjson::GetParseError_En(document.GetParseError())));
    return refused;
  }
  const Json game(&document);
  if (game["flagfallLog"]) return ReadLoggedRuling(game, storage_->scratch);
  if (game["white"]["result"]) return ReadChessComGame(game, storage_->scratch);
  if (game["status"]) return ReadLichessGame(game, storage_->scratch);
  refused.status = absl::InvalidArgumentError(
      "this JSON is not a game: it has neither Lichess's \"status\" nor chess.com's "
      "\"white\".\"result\", and is no line of a `flagfall serve` log");
  return refused;
}

}  // namespace flagfall
