// Which format a text is in, by its start.
#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/byte_masks.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/traces.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// From the first line that is neither blank nor a comment.
std::string_view WithoutRemarks(std::string_view text) {
  size_t at = SkipSpace(text, 0);
  while (BeginsAsRemark(text.substr(at))) at = SkipSpace(text, FindLineEnd(text, at));
  return text.substr(at);
}

bool BeginsAsJson(std::string_view text) {
  if (text.empty()) return false;
  const std::string_view second = text.substr(SkipSpace(text, 1), 1);
  return (text[0] == '{' && (second == "\"" || second == "}")) ||
         (text[0] == '[' && (second == "{" || second == "[" || second == "]"));
}

// The first fault, if each of the first records has one that a limit does not explain.
absl::Status FaultOfAll(const GameText& games, const ReadOptions& options, int sample) {
  const auto reader = GameReader::For(games, options);
  absl::Status first;
  for (GameRecord record; sample-- > 0 && !reader->Next(record).empty();) {
    if (record.status.ok() || absl::IsOutOfRange(record.status)) return absl::OkStatus();
    first.Update(record.status);
  }
  return first;
}

bool IsFindings(std::string_view head) {
  return head.starts_with("{\"flagfallFinding\"") ||
         (head.starts_with("kind") && Mentions(head.substr(0, FindLineEnd(head, 0)), "rule_check"));
}

}  // namespace

absl::StatusOr<GameFormat> RecognizeFormat(std::string_view head, const ReadOptions& options) {
  constexpr int kSample = 1'000;
  const std::string_view body = WithoutRemarks(head);
  if (IsFindings(body)) return Invalid("these are an audit's findings, and no games");
  if (body.starts_with('<') && Mentions(body.substr(0, 1'024), "<title>flagfall audit<"))
    return Invalid("this is an audit's HTML report, and no games");
  PgnGame game;
  const bool has_pgn = PgnReader(head).Next(game);
  if (has_pgn && game.text.data() == body.data()) return GameFormat::kPgn;

  // A title may stand above PGN or JSON, and the cells of a table may hold either.
  const GameText table{GameFormat::kTable, head};
  const bool is_table = !BeginsAsJson(body) && FaultOfAll(table, options, 1).ok();
  const size_t json_line = std::min(head.find("\n{\""), head.find("\n[{"));
  const bool is_json = BeginsAsJson(body) || (!is_table && !has_pgn && json_line != head.npos);
  const bool pgn_is_in_cells =
      has_pgn && (Mentions(game.text, "\"\"]") && Mentions(game.text, " \"\"") &&
                  !Mentions(game.text, " \"\"]"));
  if (has_pgn && !is_json && !pgn_is_in_cells &&
      (!is_table || !HasBoardInACell(head.substr(0, game.text.data() - head.data())))) {
    return GameFormat::kPgn;
  }
  const GameText games =
      is_json ? GameText{GameFormat::kJson, head.substr(0, EndOfWholeJsonSpans(head))} : table;
  const absl::Status fault = FaultOfAll(games, options, kSample);
  // A header without rows is a table of no games, but a line of prose is none.
  GameRecord record;
  const bool has_rows = !GameReader::For(games, options)->Next(record).empty();
  const bool names_board = Mentions(body, "fen") || Mentions(body, "move") || Mentions(body, "pgn");
  if (fault.ok() && (is_json || has_rows || body.empty() || names_board)) return games.format;
  if (is_json && has_pgn && !absl::IsFailedPrecondition(fault)) return GameFormat::kPgn;
  const std::string message =
      is_json || absl::IsFailedPrecondition(fault)
          ? absl::StrCat("no game can be read: ", fault.message())
          : absl::StrCat("this is not PGN, JSON, a table of games or a list of FENs; it begins ",
                         Quoted(body.substr(0, std::min<size_t>(40, FindLineEnd(body, 0)))));
  return HasBoardInACell(head) ? absl::FailedPreconditionError(message) : Invalid(message);
}

}  // namespace flagfall
