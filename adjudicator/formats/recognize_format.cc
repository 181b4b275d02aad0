#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/byte_masks.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/tables/table_games.h"
#include "adjudicator/formats/tables/table_reader.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// The next line that is neither blank nor a comment.
std::string_view NextLine(std::string_view text, size_t& at) {
  while ((at = SkipSpace(text, at)) < text.size()) {
    const size_t begin = at;
    at = FindLineEnd(text, at);
    if (text[begin] != '#') return TrimEnd(text.substr(begin, at - begin));
  }
  return {};
}

bool BeginsAsJson(std::string_view head) {
  const size_t first = SkipSpace(head, 0);
  if (first == head.size()) return false;
  const std::string_view second = head.substr(SkipSpace(head, first + 1), 1);
  return (head[first] == '{' && (second == "\"" || second == "}")) ||
         (head[first] == '[' && (second == "{" || second == "[" || second == "]"));
}

// An empty list of games is JSON of games, and so may be a record that is cut off or too large.
absl::Status CheckJsonHoldsGames(std::string_view head) {
  constexpr int kSample = 1'000;
  const auto reader =
      GameReader::For({GameFormat::kJson, head.substr(0, EndOfWholeJsonSpans(head))});
  absl::Status first_fault;
  GameRecord record;
  for (int records = 0; records < kSample && !reader->Next(record).empty(); ++records) {
    if (!absl::IsInvalidArgument(record.status) || record.termination != Termination::kOther) {
      return absl::OkStatus();
    }
    first_fault.Update(record.status);
  }
  return first_fault;
}

absl::StatusOr<GameFormat> RecognizeJson(std::string_view head) {
  const absl::Status fault = CheckJsonHoldsGames(head);
  if (fault.ok()) return GameFormat::kJson;
  if (PgnGame game; PgnReader(head).Next(game)) return GameFormat::kPgn;
  return absl::InvalidArgumentError(absl::StrCat("no games were found: ", fault.message()));
}

// Whether the table's first row has a result or a date.
bool BeginsWithGame(std::string_view table) {
  GameRecord record;
  TableGameReader({GameFormat::kTable, table})->Next(record);
  return record.result != GameResult::kUnknown || record.date.year != 0;
}

bool HasWholeFen(std::string_view line) { return std::ranges::count(FenIn(line), '/') >= 7; }

}  // namespace

absl::StatusOr<GameFormat> RecognizeFormat(std::string_view head) {
  if (BeginsAsJson(head)) return RecognizeJson(head);
  head.remove_prefix(SkipSpace(head, 0));
  const TableKind table = KindOfTable(head);
  if (table == TableKind::kFindings) {
    return absl::InvalidArgumentError("these are an audit's findings, and no games");
  }
  // A table's cells may hold PGN, and a PGN's title may pass for a header.
  if (table == TableKind::kGames && BeginsWithGame(head)) return GameFormat::kTable;
  if (PgnGame game; PgnReader(head).Next(game)) return GameFormat::kPgn;
  if (table == TableKind::kGames) return GameFormat::kTable;
  size_t at = 0;
  const std::string_view first_line = NextLine(head, at);
  if (first_line.empty()) return GameFormat::kTable;
  for (std::string_view line = first_line; !line.empty(); line = NextLine(head, at)) {
    const std::string_view rest = head.substr(line.data() - head.data());
    if (BeginsAsJson(rest)) return RecognizeJson(rest);
    if (HasWholeFen(line)) return GameFormat::kTable;
  }
  if (table == TableKind::kPositions) {
    GameRecord record;
    const auto reader = TableGameReader({GameFormat::kTable, head});
    if (reader->Next(record).empty() || record.status.ok()) return GameFormat::kTable;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("this is not PGN, JSON, a table of games or a list of FENs; it begins ",
                   Quoted(first_line.substr(0, 40))));
}

}  // namespace flagfall
