#include "adjudicator/formats/game_reader.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/text_end.h"
#include "adjudicator/notation/fen.h"

namespace flagfall {

std::unique_ptr<GameReader> GameReader::For(const GameText& games, const ReadOptions& options) {
  switch (games.format) {
    case GameFormat::kPgn:
      return PgnGameReader(games, options);
    case GameFormat::kJson:
      return JsonGameReader(games, options);
    case GameFormat::kTable:
      break;
  }
  return TableGameReader(games, options);
}

std::string_view GameReader::Next(GameRecord& record) {
  const std::string_view text = Read(record);
  if (std::exchange(games_.first_is_oversized, false)) record = OversizedRecord();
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
