#include "adjudicator/formats/field_reader.h"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

bool HasAny(const GameFields& fields, std::initializer_list<Field> wanted) {
  return std::ranges::any_of(wanted, [&](Field field) { return fields.Has(field); });
}

bool HasOutcome(const GameFields& fields) {
  return HasAny(fields, {Field::kResult, Field::kWinner, Field::kLoser, Field::kWhiteOutcome});
}
bool HasEnding(const GameFields& fields) {
  return HasAny(fields, {Field::kEnding, Field::kLichessStatus, Field::kWhiteOutcome});
}

// The name of a status that Lichess gives as a number; any other text as it is.
std::string_view StatusName(std::string_view status) {
  static constexpr std::pair<std::string_view, std::string_view> kNames[] = {
      {"10", "created"},    {"20", "started"},
      {"25", "aborted"},    {"30", "mate"},
      {"31", "resign"},     {"32", "stalemate"},
      {"33", "timeout"},    {"34", "draw"},
      {"35", "outoftime"},  {"36", "cheat"},
      {"37", "noStart"},    {"38", "unknownFinish"},
      {"60", "variantEnd"}, {"39", "insufficientMaterialClaim"}};
  for (const auto& [number, name] : kNames) {
    if (status == number) return name;
  }
  return status;
}

// The loser's code says how the game ended.
void ReadChessComOutcomes(GameFields& fields) {
  const std::string_view white = fields[Field::kWhiteOutcome];
  const std::string_view black = fields[Field::kBlackOutcome];
  if (white.empty() && black.empty()) return;
  fields[Field::kEnding] = white == "win" || white.empty() ? black : white;
  const bool drawn = white == black || fields[Field::kEnding] == "timevsinsufficient";
  fields[Field::kResult] = white == "win" ? "1-0" : black == "win" ? "0-1" : drawn ? "1/2" : "*";
}

// What `value` says if it is taken to name the winner.
GameResult ResultNamed(std::string_view value, const GameFields& fields) {
  if (const std::optional<Color> color = ColorNamed(value)) return WinFor(*color);
  if (IsWord(value, {"draw", "drawn", "d", "tie", "none", "05"})) return GameResult::kDraw;
  if (SameLetters(value, fields[Field::kWhiteName])) return GameResult::kWhiteWins;
  if (SameLetters(value, fields[Field::kBlackName])) return GameResult::kBlackWins;
  return GameResult::kUnknown;
}

// Puts the outcome into the Result field, as PGN would.
absl::Status ReadOutcome(GameFields& fields) {
  absl::Status status;
  for (const Field field : {Field::kWinner, Field::kLoser, Field::kResult}) {
    const std::string_view value = fields[field];
    // A position file may give its answer as a "result".
    if (value.empty() || value == "*" || value == "?" || value == "-" ||
        IsWord(value, {"winnable", "unwinnable", "true", "false"})) {
      continue;
    }
    GameResult result = ParseGameResult(value);
    if (result == GameResult::kUnknown) {
      result = ResultNamed(value, fields);
      if (field == Field::kLoser && WinnerOf(result)) result = WinFor(Opponent(*WinnerOf(result)));
    }
    if (result != GameResult::kUnknown) {
      fields[Field::kResult] = GameResultText(result);
      return absl::OkStatus();
    }
    status.Update(absl::InvalidArgumentError(
        field == Field::kResult
            ? absl::StrCat("the result ", Quoted(value), " is not 1-0, 0-1 or 1/2-1/2")
            : absl::StrCat("the ", field == Field::kWinner ? "winner " : "loser ", Quoted(value),
                           " is not white, black, draw or the name of a player")));
  }
  return status;
}

GameResult LossForSideToMove(std::string_view fen) {
  const std::string_view turn = Trim(fen.substr(std::min(fen.find(' '), fen.size()))).substr(0, 1);
  return WinFor(SameLetters(turn, "b") ? kWhite : kBlack);
}

}  // namespace

bool DescribeGame(const GameFields& fields) {
  if (fields.Has(Field::kPgn)) return true;
  const bool has_board = HasAny(fields, {Field::kMoves, Field::kFen, Field::kLastFen});
  const bool has_players = fields.Has(Field::kWhiteName) && fields.Has(Field::kBlackName);
  return has_board ? HasOutcome(fields) || HasEnding(fields) || has_players
                   : has_players && HasOutcome(fields) && HasEnding(fields);
}

// Leaves the moves, if there are any, in kMoves and their start in kFen.
void FieldReader::ReadMoves(GameFields& fields) {
  std::string_view& moves = fields[Field::kMoves];
  if (!moves.empty() && std::ranges::all_of(moves, IsDigit)) moves = {};  // Only their number.
  if (moves.starts_with("['") || moves.starts_with("[\"")) {              // A list, as printed.
    moves_ = moves;
    std::erase_if(moves_, [](char byte) { return std::string_view("[]'\"").find(byte) < 4; });
    moves = moves_;
  }
  if (moves.starts_with('[')) fields[Field::kPgn] = std::exchange(moves, {});
  fields.exports_moves = fields.Has(Field::kMoves);

  const std::string_view pgn = fields[Field::kPgn];
  // Lichess has another name for the start.
  if (!pgn.empty() || !fields.Has(Field::kMoves) || !fields[Field::kStartFen].empty() ||
      fields.origin == Origin::kLichess) {
    fields.Offer(Field::kLastFen, std::exchange(fields[Field::kFen], fields[Field::kStartFen]));
  }
  if (pgn.empty()) return;
  if (PgnReader(pgn).Next(pgn_)) {
    // Lichess leaves the moves out of both places at once.
    if (fields.origin == Origin::kLichess && !HasMoves(pgn_.movetext)) pgn_.movetext = {};
    OfferTags(pgn_, fields);
  } else {
    fields.Offer(Field::kMoves, pgn);
  }
}

void FieldReader::ReadLichessNames(GameFields& fields) {
  if (fields.Has(Field::kLichessStatus)) {
    fields.origin = Origin::kLichess;
    fields[Field::kEnding] = fields[Field::kLichessStatus];
  }
  fields[Field::kEnding] = StatusName(fields[Field::kEnding]);
  // Some tables number their games afresh.
  const std::string_view id = fields[Field::kId];
  if (fields.origin == Origin::kLichess && (id.size() >= 8 || !std::ranges::all_of(id, IsDigit))) {
    fields.Offer(Field::kLink, link_.assign("https://lichess.org/").append(id));
  }
  const std::string_view control = fields[Field::kMinutesControl];
  uint16_t minutes = 0;
  const auto [rest, error] =
      std::from_chars(control.data(), control.data() + control.size(), minutes);
  if (error == std::errc()) {
    time_control_ = absl::StrCat(60 * minutes).append(control.substr(rest - control.data()));
    fields.Offer(Field::kTimeControl, time_control_);
  }
}

GameRecord FieldReader::Read(GameFields fields) {
  ReadLichessNames(fields);
  ReadChessComOutcomes(fields);
  const absl::Status outcome = ReadOutcome(fields);
  ReadMoves(fields);
  const bool is_position = fields.Has(Field::kMoves) ? fields.Has(Field::kFen) &&
                                                           !HasOutcome(fields) && !HasEnding(fields)
                                                     : fields.Has(Field::kLastFen);
  const bool listed = is_position && fields.origin == Origin::kUnknown;
  if (listed) {
    fields.origin = Origin::kFenList;
    if (!HasEnding(fields)) fields[Field::kEnding] = "Time forfeit";
  }
  GameRecord record = RecordOf(fields);
  if (record.result != GameResult::kUnknown) return record;
  if (!outcome.ok()) {
    record.status = outcome;
  } else if (listed) {
    if (!IsTimeout(record.termination) && record.termination != Termination::kOther) {
      record.result = LossForSideToMove(record.fen);
    }
  } else if (fields.Has(Field::kWinner) && fields[Field::kWinner].empty() &&
             !IsUnknownEnding(record.termination) &&
             !IsWord(record.ending_text, {"created", "started", "aborted"})) {
    record.result = GameResult::kDraw;
  }
  return record;
}

}  // namespace flagfall
