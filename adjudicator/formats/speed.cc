#include "adjudicator/formats/speed.h"

#include <array>
#include <charconv>
#include <string>

#include "absl/strings/str_join.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

struct SpeedClass {
  Speed speed;
  std::string_view key;
  uint64_t seconds_below;  // For 40 moves.
};

constexpr std::array<SpeedClass, 6> kSpeeds = {
    {{Speed::kUltraBullet, "ultraBullet", 30},
     {Speed::kBullet, "bullet", 180},
     {Speed::kBlitz, "blitz", 480},
     {Speed::kRapid, "rapid", 1'500},
     {Speed::kClassical, "classical", 21'600},
     {Speed::kCorrespondence, "correspondence", UINT64_MAX}}};

// Removes a number from the front of `text`, and drops its fraction.
uint32_t TakeSeconds(std::string_view& text) {
  uint32_t seconds = 0;
  std::from_chars(text.data(), text.data() + text.size(), seconds);
  while (!text.empty() && (IsDigit(text[0]) || text[0] == '.')) text.remove_prefix(1);
  return seconds;
}

}  // namespace

std::string_view SpeedKey(Speed speed) {
  for (const SpeedClass& known : kSpeeds) {
    if (known.speed == speed) return known.key;
  }
  return "";
}

Speed SpeedNamed(std::string_view name) {
  for (const SpeedClass& known : kSpeeds) {
    if (SameLetters(name, known.key)) return known.speed;
  }
  return SameLetters(name, "daily") ? Speed::kCorrespondence : Speed::kUnknown;
}

absl::StatusOr<Speed> ParseSpeed(std::string_view name) {
  if (const Speed speed = SpeedNamed(name); speed != Speed::kUnknown) return speed;
  const auto add_key = [](std::string* keys, const SpeedClass& known) { *keys += known.key; };
  return Invalid("unknown speed ", Quoted(name), "; use one of ",
                 absl::StrJoin(kSpeeds, ", ", add_key));
}

Speed SpeedOfTimeControl(std::string_view time_control) {
  if (time_control.empty() || !IsDigit(time_control[0])) return Speed::kUnknown;
  std::string_view rest = time_control;
  uint64_t seconds = TakeSeconds(rest);
  if (TakePrefix(rest, "/")) seconds = TakeSeconds(rest);
  if (TakePrefix(rest, "+")) seconds += uint64_t{40} * TakeSeconds(rest);
  if (!rest.empty() && rest[0] != ':') {
    return Mentions(rest, "day") ? Speed::kCorrespondence : Speed::kUnknown;
  }
  for (const SpeedClass& known : kSpeeds) {
    if (seconds < known.seconds_below) return known.speed;
  }
  return Speed::kUnknown;
}

}  // namespace flagfall
