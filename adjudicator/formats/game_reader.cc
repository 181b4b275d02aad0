#include "adjudicator/formats/game_reader.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/byte_masks.h"
#include "adjudicator/formats/json/json_record.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "adjudicator/formats/tables/fen_record.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

std::string_view WithoutEscapes(std::string_view value, std::string& storage) {
  if (value.find('\\') == std::string_view::npos) return value;
  storage.clear();
  for (size_t at = 0; at < value.size(); ++at) {
    if (value.substr(at).starts_with("\\\\") || value.substr(at).starts_with("\\\"")) ++at;
    storage += value[at];
  }
  return storage;
}

class PgnGameReader : public GameReader {
 public:
  PgnGameReader(std::string_view text, Detail detail) : reader_(text), detail_(detail) {}

  std::string_view Next(GameRecord& record) override {
    if (!reader_.Next(game_)) return {};
    record.status = absl::OkStatus();
    record.termination = TerminationOf(game_);
    if (game_.text.size() > kMostRecordBytes) {
      record = OversizedRecord();
    } else if (detail_ == Detail::kAllGames || IsTimeout(record.termination)) {
      record = RecordOf(game_);
      record.white = WithoutEscapes(record.white, white_);
      record.black = WithoutEscapes(record.black, black_);
      // A fault in a game that nobody will replay is of no interest.
      if (record.termination == Termination::kOther) record.status = absl::OkStatus();
    }
    return game_.text;
  }

 private:
  PgnReader reader_;
  Detail detail_;
  PgnGame game_;
  std::string white_;
  std::string black_;
};

class JsonGameReader : public GameReader {
 public:
  explicit JsonGameReader(std::string_view text) : text_(text) {}

  std::string_view Next(GameRecord& record) override {
    const std::optional<JsonSpan> span = NextJsonSpan(text_, at_);
    if (!span) return {};
    if (span->text.size() > kMostRecordBytes) {
      record = OversizedRecord();
    } else if (span->too_deep) {
      record = {};
      record.status = absl::OutOfRangeError(
          absl::StrCat("the JSON is nested more than ", kMostNesting, " deep"));
    } else {
      record = parser_.Parse(span->text);
    }
    return span->text;
  }

 private:
  std::string_view text_;
  size_t at_ = 0;
  JsonRecordParser parser_;
};

// The next line that is neither blank nor a comment.
std::string_view NextListLine(std::string_view text, size_t& at) {
  while ((at = SkipSpace(text, at)) < text.size()) {
    const size_t begin = at;
    at = FindLineEnd(text, at);
    if (text[begin] != '#') return TrimEnd(text.substr(begin, at - begin));
  }
  return {};
}

class FenListReader : public GameReader {
 public:
  explicit FenListReader(std::string_view text) : text_(text) {}

  std::string_view Next(GameRecord& record) override {
    const std::string_view line = NextListLine(text_, at_);
    record = line.size() > kMostRecordBytes ? OversizedRecord() : RecordOfFenLine(line);
    return line;
  }

 private:
  std::string_view text_;
  size_t at_ = 0;
};

bool BeginsAsJson(std::string_view head) {
  const size_t first = SkipSpace(head, 0);
  if (first == head.size()) return false;
  const std::string_view second = head.substr(SkipSpace(head, first + 1), 1);
  return (head[first] == '{' && (second == "\"" || second == "}")) ||
         (head[first] == '[' && (second == "{" || second == "[" || second == "]"));
}

}  // namespace

absl::StatusOr<GameFormat> RecognizeFormat(std::string_view head) {
  if (BeginsAsJson(head)) return GameFormat::kJson;
  PgnGame game;
  if (PgnReader(head).Next(game)) return GameFormat::kPgn;
  size_t at = 0;
  const std::string_view first_line = NextListLine(head, at);
  if (first_line.empty()) return GameFormat::kFenList;
  for (std::string_view line = first_line; !line.empty(); line = NextListLine(head, at)) {
    if (BeginsAsJson(head.substr(line.data() - head.data()))) return GameFormat::kJson;
    if (HasFen(line)) return GameFormat::kFenList;
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "this is not PGN, JSON or a list of FENs; it begins ", Quoted(first_line.substr(0, 40))));
}

std::unique_ptr<GameReader> GameReader::For(GameFormat format, std::string_view text,
                                            Detail detail) {
  if (format == GameFormat::kPgn) return std::make_unique<PgnGameReader>(text, detail);
  if (format == GameFormat::kJson) return std::make_unique<JsonGameReader>(text);
  return std::make_unique<FenListReader>(text);
}

GameRecord OversizedRecord() {
  GameRecord record;
  record.status = absl::OutOfRangeError(
      absl::StrCat("the game's record is larger than ", kMostRecordBytes >> 20, " MiB"));
  return record;
}

}  // namespace flagfall
