// The facts that a source may state about a game, and which of them a PGN tag, a table's column or
// an object's key holds: by its usual name, or as --column says.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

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
// As --column spells it: "final_fen".
std::string FactName(Field field);

// A column of a row, or a member of an object.
struct Cell {
  bool Holds(FieldList wanted) const {
    return std::ranges::find_first_of(fields, wanted) != fields.end();
  }

  std::string_view name;
  std::string_view value;          // Its data() is never null.
  std::vector<Field> fields = {};  // None for a name that is not known.
  bool chosen = false;             // By the user, so no other column has a say.
  bool outranked = false;          // The user has named another column for this.
};

// The result, the winner and the like all say one thing.
bool HoldsSameFact(const Cell& cell, Field field);

class ColumnNames {
 public:
  // Each is "FACT=NAME".
  static absl::StatusOr<ColumnNames> Parse(std::span<const std::string> choices);

  Cell CellNamed(std::string_view name, std::string_view value = "") const;

 private:
  std::vector<std::pair<Field, std::string>> choices_;
};

}  // namespace flagfall
