// What a source says about a game, as text under names. PGN tags, the columns of a table and the
// keys of a JSON object all come through here, so a value means the same in each.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "adjudicator/formats/game_record.h"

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

// Whatever the case.
std::optional<Field> FieldOfTag(std::string_view name);
// Of a column or key: a tag's name or another usual one, whatever stands between its letters.
std::optional<Field> FieldNamed(std::string_view name);
// A name for which FieldNamed() gives the field.
std::string_view NameOfField(Field field);

// A field that the source lacks has no data(), which tells it from an empty one.
class GameFields {
 public:
  std::string_view& operator[](Field field) { return values_[static_cast<size_t>(field)]; }
  std::string_view operator[](Field field) const { return values_[static_cast<size_t>(field)]; }
  bool Has(Field field) const { return (*this)[field].data() != nullptr; }
  // The first value that is not empty stays.
  void Offer(Field field, std::string_view value) {
    if ((*this)[field].empty() && value.data() != nullptr) (*this)[field] = value;
  }

  Origin origin = Origin::kUnknown;  // If the layout shows it.
  // The source is known to write moves, so a game without any was lost before the first.
  bool exports_moves = false;

 private:
  std::array<std::string_view, static_cast<size_t>(Field::kCount)> values_{};
};

// What Lichess calls the event of a game that was played elsewhere.
bool IsImportEvent(std::string_view event);

// Reads the fields that PGN has tags for; FieldReader brings the others to that form.
GameRecord RecordOf(const GameFields& fields);

}  // namespace flagfall
