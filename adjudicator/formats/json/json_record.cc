#include "adjudicator/formats/json/json_record.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/formats/field_reader.h"
#include "adjudicator/formats/json/rapidjson.h"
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
  // Numbers are kept as they were written.
  std::string_view Text() const {
    if (value_ && value_->IsBool()) return value_->GetBool() ? "true" : "false";
    if (!value_ || !value_->IsString()) return {};
    return {value_->GetString(), value_->GetStringLength()};
  }
  double Number() const {
    double number = 0;
    return absl::SimpleAtod(std::string(Text()), &number) && number > 0 ? number : 0;
  }
  // A text as it is, or an array's texts with spaces between, kept in `joined`.
  std::string_view Words(std::string& joined) const {
    if (!value_ || !value_->IsArray()) return Text();
    joined.clear();
    for (const rapidjson::Value& word : value_->GetArray()) {
      joined.append(Json(&word).Text()) += ' ';
    }
    return joined;
  }
  template <typename Visit>
  void ForEachMember(Visit visit) const {
    if (!value_ || !value_->IsObject()) return;
    for (const auto& member : value_->GetObject()) {
      visit(Json(&member.name).Text(), Json(&member.value));
    }
  }

 private:
  const rapidjson::Value* value_;
};

void OfferFirst(GameFields& fields, Field field, std::initializer_list<Json> values) {
  for (const Json& value : values) fields.Offer(field, value.Text());
}

void OfferPlayers(Json white, Json black, GameFields& fields) {
  const auto offer = [&](Json player, Field name, Field rating, Field change, Field outcome) {
    OfferFirst(fields, name,
               {player["user"]["name"], player["userId"], player["name"], player["username"]});
    fields.Offer(rating, player["rating"].Text());
    fields.Offer(change, player["ratingDiff"].Text());
    fields.Offer(outcome, player["result"].Text());
  };
  offer(white, Field::kWhiteName, Field::kWhiteRating, Field::kWhiteRatingChange,
        Field::kWhiteOutcome);
  offer(black, Field::kBlackName, Field::kBlackRating, Field::kBlackRatingChange,
        Field::kBlackOutcome);
}

GameRecord Refused(absl::Status status) {
  GameRecord record;
  record.status = std::move(status);
  return record;
}

}  // namespace

class JsonRecordParser::Reader {
 public:
  GameRecord Parse(std::string_view object) {
    object_ = object;
    rapidjson::Document document;
    document.ParseInsitu<rapidjson::kParseIterativeFlag | rapidjson::kParseTrailingCommasFlag |
                         rapidjson::kParseNanAndInfFlag | rapidjson::kParseNumbersAsStringsFlag>(
        object_.data());
    if (document.HasParseError()) {
      return Refused(absl::InvalidArgumentError(
          absl::StrCat("bad JSON at byte ", document.GetErrorOffset(),
                       " of the record: ", rapidjson::GetParseError_En(document.GetParseError()))));
    }
    const Json game(&document);
    if (game["flagfallLog"]) return ReadLoggedRuling(game);
    if (game["flagfallFinding"]) {
      return Refused(absl::InvalidArgumentError("this JSON is not a game, but an audit's finding"));
    }
    GameFields fields;
    for (const Json& object_of_keys : {game, game["headers"], game["tags"]}) {
      OfferKeys(object_of_keys, fields);
    }
    if (game["white"]["result"]) {
      fields.origin = Origin::kChessCom;
      OfferPlayers(game["white"], game["black"], fields);
    } else if (IsFromLichess(game, fields)) {
      OfferLichessGame(game, fields);
    } else if (!DescribeGame(fields)) {
      return Refused(absl::InvalidArgumentError(
          "this JSON is not a game: it is not Lichess's or chess.com's, is no line of a `flagfall "
          "serve` log, and has no keys such as \"Result\" and \"moves\""));
    }
    return fields_.Read(fields);
  }

 private:
  void OfferKeys(Json object, GameFields& fields) {
    object.ForEachMember([&](std::string_view key, Json value) {
      const std::optional<Field> field = FieldNamed(key);
      if (!field || !fields[*field].empty()) return;
      fields.Offer(*field, field == Field::kMoves ? value.Words(moves_) : value.Text());
      if (field == Field::kWinner && !value) fields[*field] = "";
    });
  }

  // All manner of JSON has a "status", such as an error page's 404.
  static bool IsFromLichess(Json game, const GameFields& fields) {
    const Json status = game["status"];
    if (!status || fields.Has(Field::kResult)) return false;
    if (game["players"]["white"] || game["createdAt"] || game["moves"] || game["lastFen"]) {
      return game["variant"] || game["players"] || game["moves"] || game["lastFen"] || game["pgn"];
    }
    return status["name"] || game["statusName"] || game["winner"] ||
           IsWord(status.Text(),
                  {"mate", "resign", "stalemate", "draw", "timeout", "outoftime", "33", "35"});
  }

  void OfferLichessGame(Json game, GameFields& fields) {
    fields.origin = Origin::kLichess;
    OfferFirst(fields, Field::kEnding, {game["status"]["name"], game["status"]["id"]});
    fields.Offer(Field::kVariant, game["variant"]["key"].Text());
    fields.Offer(Field::kWinner, "");  // A draw has none.
    if (game["import"]) fields[Field::kSource] = "import";
    OfferPlayers(game["players"]["white"], game["players"]["black"], fields);
    if (const Json clock = game["clock"]; clock["initial"]) {
      time_control_ = clock["initial"].Text();
      time_control_.append("+").append(clock["increment"].Text());
      fields.Offer(Field::kTimeControl, time_control_);
    } else if (const std::string_view days = game["daysPerTurn"].Text(); !days.empty()) {
      time_control_.assign(days).append(days == "1" ? " day per move" : " days per move");
      fields.Offer(Field::kTimeControl, time_control_);
    }
  }

  GameRecord ReadLoggedRuling(Json line) {
    if (line["flagfallLog"].Number() != 1) {
      return Refused(absl::UnimplementedError("this line of the log is from a later release"));
    }
    const Json request = line["request"];
    const Json ruling = line["ruling"];
    GameRecord record;
    record.origin = Origin::kDaemonLog;
    record.ending_text = ruling["status"].Text();
    record.result = ParseGameResult(ruling["result"].Text());
    record.termination = LoggedEnding(request["adjudicate"]["event"].Text(), record.ending_text);
    record.flagged = ColorNamed(request["adjudicate"]["player"].Text());
    record.date = ParseGameDate(line["time"].Text());
    record.id = request["game"]["id"].Text();
    record.site = record.id.empty() ? request["id"].Text() : record.id;
    record.variant = request["game"]["variant"].Text();
    record.fen = request["game"]["fen"].Text();
    record.movetext = request["game"]["moves"].Words(moves_);
    record.fen_is_final = record.movetext.empty();
    record.rules = ruling["rules"].Text();
    if (record.rules.starts_with("RULES_")) record.rules.remove_prefix(6);
    if (SameLetters(record.rules, "fide")) {
      record.move_limit = std::min(request["adjudicate"]["moveLimit"].Number(), 1e6);
    }
    return record;
  }

  static Termination LoggedEnding(std::string_view event, std::string_view status) {
    if (status == "outoftime") return Termination::kFlag;
    if (status == "timeout") return Termination::kLeft;
    if (status == "resign") return Termination::kResignation;
    return event == "EVENT_ILLEGAL_MOVE" ? Termination::kIllegalMove : Termination::kOther;
  }

  // What the record's views refer to.
  std::string object_;  // Parsed in place.
  std::string moves_;
  std::string time_control_;
  FieldReader fields_;
};

JsonRecordParser::JsonRecordParser() : reader_(std::make_unique<Reader>()) {}
JsonRecordParser::~JsonRecordParser() = default;

GameRecord JsonRecordParser::Parse(std::string_view object) { return reader_->Parse(object); }

}  // namespace flagfall
