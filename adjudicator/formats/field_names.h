// The facts that a source may state about a game, and the names that tags, columns and keys give
// them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace flagfall {

enum class Field : uint8_t {
  kEvent,
  kRound,
  kSite,
  kLink,
  kId,
  kSource,  // How the game came to Lichess.
  kUtcDate,
  kDate,
  kEndDate,
  kWhiteName,
  kBlackName,
  kWhiteTeam,
  kBlackTeam,
  kWhiteFideId,
  kBlackFideId,
  kWhiteRating,
  kBlackRating,
  kWhiteRatingChange,
  kBlackRatingChange,
  kRated,
  kSpeed,
  kTimeControl,
  kMinutesControl,  // As "5+3" for "300+3".
  kResult,
  kWinner,
  kLoser,
  kFlagged,
  kOwnColor,      // In one player's table, whose results are "win" and "loss".
  kSide,          // The same, or in a position file the side that is to win.
  kWhiteOutcome,  // chess.com's code, such as "win" or "timeout".
  kBlackOutcome,
  kEnding,
  kEndingDetails,
  kLichessStatus,  // An ending, under a name that only Lichess's games have.
  kVariant,
  kFen,  // Of the start if there are moves, and else of the end.
  kStartFen,
  kSetUp,    // Says that kFen is the start.
  kShuffle,  // The number of a start in Chess960.
  kLastFen,
  kMoves,
  kPgn,
  kGameDuration,
  kNothing,
  kCount,
};

using FieldList = std::initializer_list<Field>;

// The fields that can say who won, in the order in which they are read.
inline constexpr FieldList kOutcomeFields = {Field::kResult,       Field::kWinner,
                                             Field::kWhiteOutcome, Field::kBlackOutcome,
                                             Field::kLoser,        Field::kFlagged};

// Whatever the case.
std::optional<Field> FieldOfTag(std::string_view name);
// Of a column or key: a tag's name or another usual one, whatever stands between its letters.
std::optional<Field> FieldOfColumn(std::string_view name);
// As --column spells it: "final_fen".
std::string FactName(Field field);

}  // namespace flagfall
