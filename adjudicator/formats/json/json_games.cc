// Games in JSON: from Lichess's API, from a chess.com archive, from the daemon's log, keyed as the
// columns of a table would be, or by columns as pandas writes them.
#include <algorithm>
#include <list>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/field_reader.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/json/json_split.h"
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
    if (!IsObject()) return Json(nullptr);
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
  bool IsObject() const { return value_ && value_->IsObject(); }
  // What is not a single value stays something that is there, though nobody will understand it.
  std::string_view AsCell() const {
    if (!IsObject()) return Text().data() ? Text() : *this ? "(a list)" : "";
    for (const char* key : {"name", "username", "key"}) {
      if ((*this)[key].Text().data()) return (*this)[key].Text();
    }
    return "(an object)";
  }
  // A text as it is, or the moves of a list with spaces between.
  std::string_view AsMoves(std::list<std::string>& kept) const {
    if (!value_ || !value_->IsArray()) return AsCell();
    std::string& joined = kept.emplace_back();
    return AppendMoves(joined) ? std::string_view(joined) : "(a list of something else)";
  }
  // Adds a cell for each member.
  void AddCells(const ColumnNames& names, std::vector<Cell>& cells,
                std::list<std::string>& kept) const {
    if (!IsObject()) return;
    for (const auto& [key, value] : value_->GetObject()) {
      Cell& cell = cells.emplace_back(names.CellNamed(Json(&key).Text()));
      cell.value = cell.Holds({Field::kMoves}) ? Json(&value).AsMoves(kept) : Json(&value).AsCell();
    }
  }

 private:
  bool AppendMoves(std::string& joined) const {
    if (value_->IsArray()) {
      return std::ranges::all_of(value_->GetArray(),
                                 [&](auto& part) { return Json(&part).AppendMoves(joined); });
    }
    std::string_view move = Text();
    for (const char* key : {"san", "move", "uci", "m"}) {
      if (move.empty()) move = (*this)[key].Text();
    }
    // DGT LiveChess has the clock after it.
    const size_t clock = move.find_last_not_of("0123456789+");
    joined.append(clock != move.npos && move[clock] == ' ' ? move.substr(0, clock) : move) += ' ';
    return !move.empty();
  }

  const rapidjson::Value* value_;
};

void OfferPlayers(Json players, GameFields& fields) {
  const auto offer = [&](Json player, Field name, Field rating, Field change, Field outcome) {
    for (const Json value :
         {player["user"]["name"], player["userId"], player["name"], player["username"]})
      fields.Offer(name, value.Text());
    fields.Offer(rating, player["rating"].Text());
    fields.Offer(change, player["ratingDiff"].Text());
    fields.Offer(outcome, player["result"].Text());
  };
  using enum Field;
  offer(players["white"], kWhiteName, kWhiteRating, kWhiteRatingChange, kWhiteOutcome);
  offer(players["black"], kBlackName, kBlackRating, kBlackRatingChange, kBlackOutcome);
}

class JsonGames : public GameReader {
 public:
  using GameReader::GameReader;

 private:
  std::string_view Read(GameRecord& record) override {
    if (rows_.empty()) {
      const std::optional<JsonSpan> span = NextJsonSpan(games_.text, at_);
      if (!span) return {};
      span_ = span->text;
      if (absl::Status status = Parse(*span); !status.ok()) {
        record = RefusedRecord(std::move(status));
        return span_;
      }
    }
    record = ReadObject(Json(&rows_.front()));
    rows_ = rows_.subspan(1);
    return span_;
  }

  absl::Status Parse(const JsonSpan& span) {
    if (span.text.size() > kMostRecordBytes) return OversizedRecord().status;
    if (span.too_deep) {
      return absl::OutOfRangeError(
          absl::StrCat("the JSON is nested more than ", kMostNesting, " deep"));
    }
    object_ = span.text;
    document_.emplace()
        .ParseInsitu<rapidjson::kParseIterativeFlag | rapidjson::kParseTrailingCommasFlag |
                     rapidjson::kParseNanAndInfFlag | rapidjson::kParseNumbersAsStringsFlag>(
            object_.data());
    if (document_->HasParseError()) {
      return Invalid("bad JSON at byte ", document_->GetErrorOffset(),
                     " of the record: ", rapidjson::GetParseError_En(document_->GetParseError()));
    }
    const rapidjson::Value& root = *document_;
    rows_ = IsByColumns() ? ColumnsAsRows() : std::span(&root, 1);
    return absl::OkStatus();
  }

  // Each member is an object with the same keys, and one is named as a board.
  bool IsByColumns() const {
    if (!document_->IsObject() || document_->ObjectEmpty()) return false;
    const rapidjson::Value& first = document_->MemberBegin()->value;
    std::vector<Cell> columns;
    for (const auto& [name, column] : document_->GetObject()) {
      if (!column.IsObject() || column.ObjectEmpty() ||
          !std::ranges::equal(column.GetObject(), first.GetObject(),
                              [](auto& a, auto& b) { return a.name == b.name; })) {
        return false;
      }
      columns.push_back(options_.columns.CellNamed(Json(&name).Text()));
    }
    return DescribeGame(columns) || IsDigit(first.MemberBegin()->name.GetString()[0]);
  }

  std::span<const rapidjson::Value> ColumnsAsRows() {
    auto& allocator = document_->GetAllocator();
    rapidjson::Value rows(rapidjson::kArrayType);
    for (auto& [name, column] : document_->GetObject()) {
      for (rapidjson::SizeType row = 0; row < column.MemberCount(); ++row) {
        if (row == rows.Size()) rows.PushBack(rapidjson::Value(rapidjson::kObjectType), allocator);
        rows[row].AddMember(rapidjson::StringRef(name.GetString()), column.MemberBegin()[row].value,
                            allocator);
      }
    }
    static_cast<rapidjson::Value&>(*document_) = rows;
    return {document_->Begin(), document_->Size()};
  }

  GameRecord ReadObject(Json game) {
    kept_.clear();
    if (game["flagfallLog"]) return ReadLoggedRuling(game);
    if (game["flagfallFinding"])
      return RefusedRecord(Invalid("this JSON is not a game, but an audit's finding"));
    cells_.clear();
    for (const Json& object : {game, game["headers"], game["tags"]})
      object.AddCells(options_.columns, cells_, kept_);
    GameFields layout;
    if (game["white"]["result"]) {
      layout.origin = Origin::kChessCom;
      OfferPlayers(game, layout);
    } else if (IsFromLichess(game)) {
      OfferLichessGame(game, layout);
    } else if (!DescribeGame(cells_)) {
      const GameRecord record = RecordOf(cells_, {}, kept_);
      return RefusedRecord({cells_.empty() ? absl::StatusCode::kInvalidArgument
                                           : absl::StatusCode::kFailedPrecondition,
                            absl::StrCat("this JSON is not a game with moves or a FEN",
                                         record.status.ok() ? "" : ": ", record.status.message())});
    }
    if (game["live"].Text() == "true")
      layout[Field::kResult] = game["result"] ? std::string_view() : "*";
    const bool is_familiar = layout.origin == Origin::kChessCom || game["players"].IsObject();
    if (!is_familiar && remarks_.notes.empty()) remarks_.notes.push_back(DescribeColumns(cells_));
    return RecordOf(cells_, layout, kept_);
  }

  // All manner of JSON has a "status", such as an error page's 404.
  static bool IsFromLichess(Json game) {
    const Json status = game["status"];
    if (!status || game["result"] || game["Result"]) return false;
    if (game["players"]["white"] || game["createdAt"] || game["moves"] || game["lastFen"]) {
      return game["variant"] || game["players"] || game["moves"] || game["lastFen"] || game["pgn"];
    }
    return status["name"] || game["statusName"] || game["winner"] ||
           IsWord(status.Text(),
                  {"mate", "resign", "stalemate", "draw", "timeout", "outoftime", "33", "35"});
  }

  void OfferLichessGame(Json game, GameFields& fields) {
    fields.origin = Origin::kLichess;
    for (const char* key : {"name", "id"}) fields.Offer(Field::kEnding, game["status"][key].Text());
    fields.Offer(Field::kVariant, game["variant"]["key"].Text());
    // Lichess's own export has no winner in a draw.
    if (game["players"] || game["createdAt"] || game["speed"]) fields.Offer(Field::kWinner, "");
    fields.exports_moves = game["players"] && game["moves"];
    if (game["import"]) fields[Field::kSource] = "import";
    OfferPlayers(game["players"], fields);
    if (const Json clock = game["clock"]; clock["initial"]) {
      fields.Offer(Field::kTimeControl, kept_.emplace_back(clock["initial"].Text())
                                            .append("+")
                                            .append(clock["increment"].Text()));
    } else if (const std::string_view days = game["daysPerTurn"].Text(); !days.empty()) {
      fields.Offer(Field::kTimeControl, kept_.emplace_back(days).append(
                                            days == "1" ? " day per move" : " days per move"));
    }
  }

  GameRecord ReadLoggedRuling(Json line) {
    if (line["flagfallLog"].Number() != 1) {
      return RefusedRecord(
          absl::UnimplementedError("this line of the log is from a later release"));
    }
    const Json request = line["request"];
    const Json ruling = line["ruling"];
    GameRecord record;
    record.origin = Origin::kDaemonLog;
    record.ending_text = ruling["status"].Text();
    record.result = ParseGameResult(ruling["result"].Text());
    record.termination = LoggedEnding(request["adjudicate"]["event"].Text(), record.ending_text);
    record.player = ColorNamed(request["adjudicate"]["player"].Text());
    record.date = ParseGameDate(line["time"].Text());
    record.id = request["game"]["id"].Text();
    record.site = (record.id.empty() ? request : request["game"])["id"].Text();
    record.variant = request["game"]["variant"].Text();
    record.fen = request["game"]["fen"].Text();
    record.movetext = request["game"]["moves"].AsMoves(kept_);
    record.further_request = !record.id.empty() && (record.result == GameResult::kUnknown ||
                                                    !ended_.insert(record.id).second);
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

  size_t at_ = 0;
  std::set<std::string> ended_;  // The games of a log.

  // What the record's views refer to.
  std::string_view span_;
  std::string object_;  // Parsed in place.
  std::optional<rapidjson::Document> document_;
  std::span<const rapidjson::Value> rows_;  // That are still to be read.
  std::vector<Cell> cells_;
};

}  // namespace

std::unique_ptr<GameReader> JsonGameReader(const GameText& games, const ReadOptions& options) {
  return std::make_unique<JsonGames>(games, options);
}

}  // namespace flagfall
