#include "adjudicator/formats/game_record.h"

#include <array>
#include <utility>

#include "adjudicator/formats/ending_words.h"
#include "adjudicator/formats/text.h"

namespace flagfall {

GameResult ParseGameResult(std::string_view text) {
  using enum GameResult;
  static constexpr std::pair<std::string_view, GameResult> kSpellings[] = {
      {"1-0", kWhiteWins}, {"0-1", kBlackWins},   {"1/2-1/2", kDraw},    {"1/2", kDraw},
      {"½-½", kDraw},      {"\xBD-\xBD", kDraw},  {"0.5-0.5", kDraw},    {"1:0", kWhiteWins},
      {"0:1", kBlackWins}, {"1–0", kWhiteWins},   {"0–1", kBlackWins},   {"½–½", kDraw},
      {"1/2–1/2", kDraw},  {"1 - 0", kWhiteWins}, {"0 - 1", kBlackWins}, {"1/2 - 1/2", kDraw}};
  for (const auto& [spelling, result] : kSpellings) {
    if (text == spelling) return result;
  }
  return kUnknown;
}

std::string_view GameResultText(GameResult result) {
  constexpr std::array<std::string_view, 4> kTexts = {"*", "1-0", "0-1", "1/2-1/2"};
  return kTexts[static_cast<int>(result)];
}

GameDate ParseGameDate(std::string_view text) {
  std::array<int, 3> parts{};
  size_t at = 0;
  for (int& part : parts) {
    for (; at < text.size() && (IsDigit(text[at]) || text[at] == '?'); ++at) {
      part = text[at] == '?' || part < 0 || part > 999 ? -1 : part * 10 + (text[at] - '0');
    }
    ++at;
  }
  auto [year, month, day] = parts;
  if (day >= 1000) {
    std::swap(year, day);
    if (month > 12) std::swap(month, day);
    if (day <= 12 && day != month) month = 0;
  }
  if (year < 1000) return {};
  if (month < 1 || month > 12) return {year};
  return {year, month, day >= 1 && day <= 31 ? day : 0};
}

std::string EndingWords(const GameRecord& record) {
  return ShortUtf8(
      WithoutNames(ShortUtf8(record.ending_text), ToUtf8(record.white), ToUtf8(record.black)));
}

}  // namespace flagfall
