#include "adjudicator/formats/field_names.h"

#include <algorithm>
#include <array>

#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

// With spaces between the names.
struct FieldNames {
  Field field;
  std::string_view tags;
  std::string_view others = "";  // Only for columns and keys.
};

// The one mapping from names to fields. docs/formats.md lists these.
constexpr FieldNames kFieldNames[] = {
    {Field::kEvent, "Event"},
    {Field::kRound, "Round"},
    {Field::kSite, "Site"},
    {Field::kLink, "Link GameURL", "url"},
    {Field::kId, "GameId", "id game"},
    {Field::kSource, "", "source"},
    {Field::kUtcDate, "UTCDate"},
    {Field::kDate, "Date", "day createdAt startTime"},
    {Field::kEndDate, "", "endTime endDate lastMoveAt"},
    {Field::kWhiteName, "White", "whiteId whiteName whiteUsername whitePlayer"},
    {Field::kBlackName, "Black", "blackId blackName blackUsername blackPlayer"},
    {Field::kWhiteTeam, "WhiteTeam"},
    {Field::kBlackTeam, "BlackTeam"},
    {Field::kWhiteFideId, "WhiteFideId"},
    {Field::kBlackFideId, "BlackFideId"},
    {Field::kWhiteRating, "WhiteElo", "whiteRating"},
    {Field::kBlackRating, "BlackElo", "blackRating"},
    {Field::kWhiteRatingChange, "WhiteRatingDiff"},
    {Field::kBlackRatingChange, "BlackRatingDiff"},
    {Field::kRated, "", "rated"},
    {Field::kSpeed, "", "speed timeClass"},
    {Field::kTimeControl, "TimeControl"},
    {Field::kMinutesControl, "", "incrementCode timeIncrement"},
    {Field::kResult, "Result", "outcome"},
    {Field::kWinner, "", "winner"},
    {Field::kLoser, "", "loser"},
    {Field::kFlagged, "", "flagged"},
    {Field::kOwnColor, "", "color colour player myColor myColour playerColor playedAs"},
    {Field::kSide, "", "side"},
    {Field::kWhiteOutcome, "", "whiteResult"},
    {Field::kBlackOutcome, "", "blackResult"},
    {Field::kEnding, "Termination", "ending end endReason reason status"},
    {Field::kEndingDetails, "TerminationDetails"},
    {Field::kLichessStatus, "", "victoryStatus"},
    {Field::kVariant, "Variant", "rules"},
    {Field::kFen, "FEN", "position epd"},
    {Field::kStartFen, "", "startFen initialFen initialSetup"},
    {Field::kSetUp, "", "SetUp"},
    {Field::kShuffle, "", "chess960"},
    {Field::kLastFen, "CurrentPosition LastFEN", "finalFen endFen finalPosition"},
    {Field::kMoves, "", "moves movetext an san uci"},
    {Field::kPgn, "", "pgn"},
    {Field::kGameDuration, "GameDuration"},
    {Field::kNothing, "", "nothing"},
};
static_assert(std::size(kFieldNames) == static_cast<size_t>(Field::kCount));

// A hash table that is built while compiling, since each tag of each game is looked up.
class NameIndex {
 public:
  constexpr explicit NameIndex(std::string_view FieldNames::*kind) {
    for (const FieldNames& names : kFieldNames) {
      for (std::string_view rest = names.*kind; !rest.empty(); TakePrefix(rest, " ")) {
        const std::string_view name = rest.substr(0, rest.find(' '));
        rest.remove_prefix(name.size());
        size_t slot = SlotOf(name);
        while (!slots_[slot].name.empty()) slot = (slot + 1) % kSlots;
        slots_[slot] = {name, names.field};
      }
    }
  }

  std::optional<Field> Find(std::string_view name) const {
    if (name.empty()) return std::nullopt;
    for (size_t slot = SlotOf(name); !slots_[slot].name.empty(); slot = (slot + 1) % kSlots) {
      if (SameLetters(slots_[slot].name, name)) return slots_[slot].field;
    }
    return std::nullopt;
  }

 private:
  struct Slot {
    std::string_view name;
    Field field = Field::kCount;
  };

  static constexpr size_t kSlots = 256;  // More than twice the names of either kind.

  static constexpr size_t SlotOf(std::string_view name) {
    return (name.size() * 31 + static_cast<uint8_t>(name.front() | 0x20) * size_t{7} +
            static_cast<uint8_t>(name.back() | 0x20)) %
           kSlots;
  }

  std::array<Slot, kSlots> slots_{};
};

constexpr NameIndex kTags(&FieldNames::tags);
constexpr NameIndex kOthers(&FieldNames::others);

}  // namespace

std::optional<Field> FieldOfTag(std::string_view name) { return kTags.Find(name); }

std::optional<Field> FieldOfColumn(std::string_view name) {
  constexpr size_t kLongest = 40;
  if (name.size() > kLongest) return std::nullopt;
  const std::string letters = PlainName(name);
  const std::optional<Field> tag = kTags.Find(letters);
  return tag ? tag : kOthers.Find(letters);
}

std::string FactName(Field field) {
  const FieldNames& names = *std::ranges::find(kFieldNames, field, &FieldNames::field);
  const bool has_plainer_name = field == Field::kEnding || field == Field::kLastFen;
  const std::string_view usual = names.tags.empty() || has_plainer_name ? names.others : names.tags;
  std::string name;
  char before = 'A';
  for (char letter : usual.substr(0, usual.find(' '))) {
    if (letter != Lower(letter) && before == Lower(before)) name += '_';
    name += Lower(before = letter);
  }
  return name;
}

}  // namespace flagfall
