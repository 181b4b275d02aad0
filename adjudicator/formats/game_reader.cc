#include "adjudicator/formats/game_reader.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/json/json_games.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "adjudicator/formats/tables/table_games.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/text_end.h"
#include "adjudicator/notation/fen.h"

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
  PgnGameReader(const GameText& games, Detail detail)
      : text_(games.text),
        reader_(games.text),
        detail_(detail),
        earlier_moves_(games.earlier_moves) {}

 private:
  std::string_view Read(GameRecord& record) override {
    const bool found = reader_.Next(game_);
    if (!reader_.unread().what.empty() && remarks_.unread.empty())
      remarks_.unread = reader_.unread().Message();
    if (!found) return {};
    if (game_.text.size() > kMostRecordBytes) {
      record = OversizedRecord();
    } else if (detail_ == Detail::kTimeouts && EndedNormally()) {
      record.status = absl::OkStatus();
      record.termination = Termination::kNormal;
    } else {
      ReadInFull(record);
    }
    return game_.text;
  }

  // An imported game's ending is not known, whatever its tag says.
  bool EndedNormally() const {
    return game_.Tag("Termination") == "Normal" && !IsImportEvent(game_.Tag("Event"));
  }

  void ReadInFull(GameRecord& record) {
    record = RecordOf(game_);
    if (record.moves_missing) {
      if (!exports_moves_) exports_moves_ = earlier_moves_ || AnyGameHasMoves(text_);
      record = RecordOf(game_, *exports_moves_);
    }
    record.white = WithoutEscapes(record.white, white_);
    record.black = WithoutEscapes(record.black, black_);
    record.event = WithoutEscapes(record.event, event_);
    // A fault in a game that nobody will replay is of no interest.
    if (record.termination == Termination::kOther ||
        (detail_ == Detail::kTimeouts && !IsTimeout(record.termination) &&
         !IsUnknownEnding(record.termination))) {
      record.status = absl::OkStatus();
    }
  }

  std::string_view text_;
  PgnReader reader_;
  Detail detail_;
  bool earlier_moves_;
  PgnGame game_;
  std::optional<bool> exports_moves_;
  std::string white_;
  std::string black_;
  std::string event_;
};

std::unique_ptr<GameReader> ReaderOfFormat(const GameText& games, const ReadOptions& options) {
  switch (games.format) {
    case GameFormat::kPgn:
      return std::make_unique<PgnGameReader>(games, options.detail);
    case GameFormat::kJson:
      return JsonGameReader(games, options);
    case GameFormat::kTable:
      break;
  }
  return TableGameReader(games, options);
}

}  // namespace

std::unique_ptr<GameReader> GameReader::For(const GameText& games, const ReadOptions& options) {
  std::unique_ptr<GameReader> reader = ReaderOfFormat(games, options);
  reader->options_ = options;
  reader->next_is_oversized_ = games.first_is_oversized;
  return reader;
}

std::string_view GameReader::Next(GameRecord& record) {
  const std::string_view text = Read(record);
  if (std::exchange(next_is_oversized_, false)) record = OversizedRecord();
  if (record.origin != Origin::kDaemonLog) {
    if (record.variant.empty() && !record.fen.empty())
      record.variant = VariantNameShownBy(record.fen);
    if (record.variant.empty()) record.variant = options_.variant;
    if (options_.piece_letters) record.piece_letters = &*options_.piece_letters;
  }
  return text;
}

GameText GamesIn(std::string& bytes, const ReadOptions& options) {
  if (const Converter decode = DecoderOf(bytes, options.encoding))
    decode(std::exchange(bytes, {}), bytes);
  const absl::StatusOr<GameFormat> format = RecognizeFormat(bytes, options);
  if (!format.ok()) return {.status = format.status()};
  GameText games{*format, bytes};
  InspectTextEnd(games, bytes.size(), OpensJsonArray(bytes));
  return games;
}

std::string_view VariantNameShownBy(std::string_view fen) {
  const std::optional<Variant> variant = VariantShownBy(fen);
  return !variant ? "" : variant == Variant::kCrazyhouse ? "crazyhouse" : "threeCheck";
}

GameRecord RefusedRecord(absl::Status fault) {
  GameRecord record;
  record.status = std::move(fault);
  return record;
}

GameRecord OversizedRecord() {
  return RefusedRecord(absl::OutOfRangeError(
      absl::StrCat("the game's record is larger than ", kMostRecordBytes >> 20, " MiB")));
}

}  // namespace flagfall
