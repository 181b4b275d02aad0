// What an archive says about one game, whatever the format. Nothing here has been checked against
// the rules of chess: see replay.h.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/board/types.h"

namespace flagfall {

inline constexpr size_t kMostRecordBytes = 16 << 20;
inline constexpr size_t kMostHalfMoves = 10'000;
inline constexpr size_t kMostNesting = 1'000;

enum class GameResult : uint8_t { kUnknown, kWhiteWins, kBlackWins, kDraw };

constexpr std::optional<Color> WinnerOf(GameResult result) {
  if (result == GameResult::kWhiteWins) return kWhite;
  if (result == GameResult::kBlackWins) return kBlack;
  return std::nullopt;
}
constexpr GameResult WinFor(Color color) {
  return color == kWhite ? GameResult::kWhiteWins : GameResult::kBlackWins;
}

// Takes "1-0", "0-1" and "1/2-1/2", and their usual respellings.
GameResult ParseGameResult(std::string_view text);
std::string_view GameResultText(GameResult result);

enum class Termination : uint8_t {
  kOther,
  kUnstated,  // A decisive game that did not end on the board was presumably resigned.
  kResignation,
  // The timeouts. Lichess's PGN says "Time forfeit" both for a flag and for a claim against a
  // player who left.
  kFlag,
  kFlagOrLeft,
  kLeft,
};

constexpr bool IsTimeout(Termination termination) { return termination >= Termination::kFlag; }

// Who scored the game.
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

// The views last as long as the text, and until the reader moves on. They may be in Latin-1.
struct GameRecord {
  absl::Status status;  // Why the record cannot be used, whichever way the game ended.
  Termination termination = Termination::kOther;
  GameResult result = GameResult::kUnknown;
  Origin origin = Origin::kUnknown;
  std::optional<Color> flagged;  // Who ran out of time, if the record says.
  GameDate date;
  bool correspondence = false;  // It may have ended long after its date.
  std::string_view site;        // The game's own address where there is one.
  std::string_view white;
  std::string_view black;
  std::string_view variant;   // As written; empty for standard chess.
  std::string_view fen;       // Empty for the variant's start.
  std::string_view movetext;  // PGN movetext, of which a plain list of moves is a case.
  std::string_view rules;     // In the daemon's log: the rule book that it applied.
  int move_limit = 0;         // In the daemon's log: as in the request.
};

}  // namespace flagfall
