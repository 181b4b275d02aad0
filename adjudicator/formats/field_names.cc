// The one mapping from the names of tags, columns and keys to the fields of a game.
#include <algorithm>
#include <array>
#include <cstddef>

#include "adjudicator/formats/game_fields.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

struct FieldName {
  std::string_view name;
  Field field = Field::kCount;
};

constexpr FieldName kTagNames[] = {
    {"Event", Field::kEvent},
    {"Round", Field::kRound},
    {"Site", Field::kSite},
    {"Link", Field::kLink},
    {"GameURL", Field::kLink},
    {"GameId", Field::kId},
    {"UTCDate", Field::kUtcDate},
    {"Date", Field::kDate},
    {"White", Field::kWhiteName},
    {"Black", Field::kBlackName},
    {"WhiteTeam", Field::kWhiteTeam},
    {"BlackTeam", Field::kBlackTeam},
    {"WhiteFideId", Field::kWhiteFideId},
    {"BlackFideId", Field::kBlackFideId},
    {"WhiteElo", Field::kWhiteRating},
    {"BlackElo", Field::kBlackRating},
    {"WhiteRatingDiff", Field::kWhiteRatingChange},
    {"BlackRatingDiff", Field::kBlackRatingChange},
    {"TimeControl", Field::kTimeControl},
    {"Result", Field::kResult},
    {"Termination", Field::kEnding},
    {"TerminationDetails", Field::kEndingDetails},
    {"Variant", Field::kVariant},
    {"FEN", Field::kFen},
    {"CurrentPosition", Field::kLastFen},
    {"LastFEN", Field::kLastFen},
    {"GameDuration", Field::kGameDuration},
};

// docs/formats.md lists these.
constexpr FieldName kOtherNames[] = {
    {"url", Field::kLink},
    {"id", Field::kId},
    {"game", Field::kId},
    {"source", Field::kSource},
    {"day", Field::kDate},
    {"createdAt", Field::kDate},
    {"startTime", Field::kDate},
    {"endTime", Field::kEndDate},
    {"endDate", Field::kEndDate},
    {"lastMoveAt", Field::kEndDate},
    {"whiteId", Field::kWhiteName},
    {"blackId", Field::kBlackName},
    {"whiteName", Field::kWhiteName},
    {"blackName", Field::kBlackName},
    {"whiteUsername", Field::kWhiteName},
    {"blackUsername", Field::kBlackName},
    {"whitePlayer", Field::kWhiteName},
    {"blackPlayer", Field::kBlackName},
    {"whiteRating", Field::kWhiteRating},
    {"blackRating", Field::kBlackRating},
    {"rated", Field::kRated},
    {"speed", Field::kSpeed},
    {"timeClass", Field::kSpeed},
    {"incrementCode", Field::kMinutesControl},
    {"timeIncrement", Field::kMinutesControl},
    {"winner", Field::kWinner},
    {"loser", Field::kLoser},
    {"flagged", Field::kFlagged},
    {"side", Field::kSide},
    {"color", Field::kOwnColor},
    {"colour", Field::kOwnColor},
    {"player", Field::kOwnColor},
    {"myColor", Field::kOwnColor},
    {"myColour", Field::kOwnColor},
    {"playerColor", Field::kOwnColor},
    {"playedAs", Field::kOwnColor},
    {"outcome", Field::kResult},
    {"whiteResult", Field::kWhiteOutcome},
    {"blackResult", Field::kBlackOutcome},
    {"ending", Field::kEnding},
    {"end", Field::kEnding},
    {"endReason", Field::kEnding},
    {"reason", Field::kEnding},
    {"status", Field::kEnding},
    {"victoryStatus", Field::kLichessStatus},
    {"rules", Field::kVariant},
    {"position", Field::kFen},
    {"epd", Field::kFen},
    {"startFen", Field::kStartFen},
    {"initialFen", Field::kStartFen},
    {"initialSetup", Field::kStartFen},
    {"SetUp", Field::kSetUp},
    {"chess960", Field::kShuffle},
    {"finalFen", Field::kLastFen},
    {"endFen", Field::kLastFen},
    {"finalPosition", Field::kLastFen},
    {"moves", Field::kMoves},
    {"movetext", Field::kMoves},
    {"an", Field::kMoves},
    {"san", Field::kMoves},
    {"uci", Field::kMoves},
    {"pgn", Field::kPgn},
    {"nothing", Field::kNothing},
};

// A hash table that is built while compiling, since each tag of each game is looked up.
class NameIndex {
 public:
  template <size_t kSize>
  constexpr explicit NameIndex(const FieldName (&names)[kSize]) {
    static_assert(2 * kSize < kSlots);
    for (const FieldName& name : names) {
      size_t slot = SlotOf(name.name);
      while (!slots_[slot].name.empty()) slot = (slot + 1) % kSlots;
      slots_[slot] = name;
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
  static constexpr size_t kSlots = 256;

  static constexpr size_t SlotOf(std::string_view name) {
    return (name.size() * 31 + static_cast<uint8_t>(name.front() | 0x20) * size_t{7} +
            static_cast<uint8_t>(name.back() | 0x20)) %
           kSlots;
  }

  std::array<FieldName, kSlots> slots_{};
};

constexpr NameIndex kTags(kTagNames);
constexpr NameIndex kOthers(kOtherNames);

}  // namespace

std::optional<Field> FieldOfTag(std::string_view name) { return kTags.Find(name); }

std::string_view NameOfField(Field field) {
  const auto* tag = std::ranges::find(kTagNames, field, &FieldName::field);
  const bool has_plainer_name = field == Field::kEnding || field == Field::kLastFen;
  if (tag != std::end(kTagNames) && !has_plainer_name) return tag->name;
  return std::ranges::find(kOtherNames, field, &FieldName::field)->name;
}

std::optional<Field> FieldNamed(std::string_view name) {
  constexpr size_t kLongest = 40;
  if (name.size() > kLongest) return std::nullopt;
  const std::string letters = PlainName(name);
  const std::optional<Field> tag = kTags.Find(letters);
  return tag ? tag : kOthers.Find(letters);
}

}  // namespace flagfall
