// What an archive says about one game, whatever the format. Nothing here has been checked against
// the rules of chess: see replay.h.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/base/input_limits.h"
#include "adjudicator/board/types.h"
#include "adjudicator/formats/piece_letters.h"
#include "adjudicator/formats/speed.h"

namespace flagfall {

enum class GameResult : uint8_t { kUnknown, kWhiteWins, kBlackWins, kDraw };

constexpr std::optional<Color> WinnerOf(GameResult result) {
  if (result == GameResult::kWhiteWins) return kWhite;
  if (result == GameResult::kBlackWins) return kBlack;
  return std::nullopt;
}
constexpr GameResult WinFor(Color color) {
  return color == kWhite ? GameResult::kWhiteWins : GameResult::kBlackWins;
}

constexpr double ScoreOf(Color color, GameResult result) {
  return result == GameResult::kDraw ? 0.5 : result == WinFor(color);
}

// Takes "1-0", "0-1" and "1/2-1/2", and their usual respellings.
GameResult ParseGameResult(std::string_view text);
std::string_view GameResultText(GameResult result);

// How the record says that the game ended.
enum class Termination : uint8_t {
  kOther,          // On the board, by agreement or not at all.
  kNormal,         // PGN's "Normal": as kOther, or else by resignation.
  kUnstated,       // The record does not say.
  kNotUnderstood,  // It says, but in unknown words: see EndingWords().
  kResignation,
  kIllegalMove,
  kForfeit,  // Any other: abandonment, a lost connection, cheating.
  kAdjudication,
  // The timeouts. Lichess's PGN says "Time forfeit" both for a flag and for a claim against a
  // player who left.
  kFlag,
  kFlagOrLeft,
  kLeft,
};

constexpr bool IsTimeout(Termination termination) {
  using enum Termination;
  return termination == kFlag || termination == kFlagOrLeft || termination == kLeft;
}
// Decided neither on the board nor by the clock.
constexpr bool IsOffTheBoard(Termination termination) {
  using enum Termination;
  return termination == kResignation || termination == kIllegalMove || termination == kForfeit ||
         termination == kAdjudication;
}
constexpr bool IsUnknownEnding(Termination termination) {
  return termination == Termination::kUnstated || termination == Termination::kNotUnderstood;
}

// Who scored the game. One that was only imported to a site is kUnknown. In a kFenList, a record
// without a result was lost by the side to move.
enum class Origin : uint8_t { kUnknown, kLichess, kChessCom, kFastchess, kDaemonLog, kFenList };

// A part that is not known is 0.
struct GameDate {
  int year = 0;
  int month = 0;
  int day = 0;
};

// Takes the year first, as in "2019.03.??" or "2019-03-01T12:00", or last where that is not
// ambiguous.
GameDate ParseGameDate(std::string_view text);

// What `flagfall fix` writes in a closing comment: it begins with the first, and has the second if
// the last move came after the flag.
inline constexpr std::string_view kCorrectionMark = "Corrected by Flagfall from ";
inline constexpr std::string_view kLateMoveMark = "The last move came too late.";

// The views last as long as the text, and until the reader moves on. They may not be UTF-8.
struct GameRecord {
  absl::Status status;  // Why the record cannot be used, whichever way the game ended.
  Termination termination = Termination::kOther;
  std::string_view ending_text;  // The Termination tag, status or column, as written.
  GameResult result = GameResult::kUnknown;
  Origin origin = Origin::kUnknown;
  std::optional<Color> player;  // Who ran out of time, resigned or left, if the record says.
  GameDate date;

  std::string_view site;  // The game's own address where there is one, and else its id.
  // As a tag or a column gives it, or else from `site`. Only ParseGameLink(site) tells whether it
  // is unique beyond this file: a table may number its games afresh.
  std::string id;
  std::string_view event;
  std::string_view round;
  std::string_view white;
  std::string_view black;
  std::array<std::string_view, 2> team;  // By Color.
  std::array<std::string_view, 2> fide_id;
  std::array<std::optional<int>, 2> rating;         // Before the game, by Color.
  std::array<std::optional<int>, 2> rating_change;  // Negative for a loss of points.
  std::optional<bool> rated;
  Speed speed = Speed::kUnknown;
  std::string_view time_control;  // Such as "300+2", in seconds, or "3 days per move".
  bool correspondence = false;    // It may have ended long after its date.

  std::string_view variant;   // As written; empty for standard chess.
  std::string_view fen;       // Empty for the variant's start.
  std::string_view movetext;  // PGN movetext, of which a plain list of moves is a case.
  const PieceLetters* piece_letters = nullptr;  // Of the movetext, unless they are English.
  bool fen_is_final = false;  // There are no moves, and `fen` is where the game ended.
  // Neither the moves nor the final position were exported, so the game cannot be judged. For a
  // timeout, `status` says so too.
  bool moves_missing = false;

  std::string_view rules;        // In the daemon's log: the rule book that it applied.
  int move_limit = 0;            // In the daemon's log: as in the request.
  bool further_request = false;  // In the daemon's log: another line counts as this line's game.
};

// The `ending_text` in UTF-8, with "…" for the players' names, so that like endings can be counted:
// "… ha ganado por tiempo".
std::string EndingWords(const GameRecord& record);

}  // namespace flagfall
