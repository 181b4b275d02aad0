// The phrases and figures that the reports share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "adjudicator/board/position.h"

namespace flagfall {

namespace v1 {
class Finding;
class Summary;
}  // namespace v1

// Somebody's text in UTF-8, with escapes for whatever would steer a terminal or reorder a line.
std::string Printable(std::string_view text);

std::string Digits(double count);      // "68541"
std::string WithCommas(double count);  // "68,541"
// "1 game", "2 games"
std::string Counted(double count, const std::string& noun);

std::string KindTitle(const v1::Finding& finding);  // "unfair win"
// The variant's title for its key.
std::string VariantTitleOfKey(const std::string& key);
// A sentence on whether the rule book was followed; empty for an unreadable game.
std::string RuleCheckSentence(const v1::Finding& finding);
// Who was wronged and what the result should be; empty if neither is known.
std::string CorrectionSentence(const v1::Finding& finding);
// "5 games, 4 timeouts: 3 unfair wins.", and whatever the audit may have missed. It gives no
// all-clear if nothing was examined or a file could not be read.
std::string TotalsSentence(const v1::Summary& summary);

// A finding's position and proof, back in the core's types.
struct Evidence {
  Position pos;
  std::vector<Move> line;
  Bitboard frozen = 0;
  std::array<Bitboard, 2> king_may_reach{};
  std::vector<std::pair<std::vector<Move>, std::string>> forced_lines = {};  // With how each ends.
};

std::optional<Evidence> EvidenceOf(const v1::Finding& finding);

}  // namespace flagfall
