#include "adjudicator/shadow/game_index.h"

#include <algorithm>

#include "absl/hash/hash.h"

namespace flagfall {

int GameIndex::NumberOf(const v1::LogRecord& record) {
  const std::string& id = record.request().game().id();
  if (id.empty()) return Infer(record);
  const auto [entry, is_new] = by_id_.try_emplace(id, count_);
  count_ += is_new;
  return entry->second;
}

int GameIndex::Infer(const v1::LogRecord& record) {
  const v1::Game& game = record.request().game();
  const v1::Event event = record.request().adjudicate().event();
  std::vector<size_t> prefixes = {absl::HashOf(game.variant(), game.fen())};
  for (const std::string& move : game.moves()) {
    prefixes.push_back(absl::HashOf(prefixes.back(), move));
  }

  int number = count_;
  for (auto prefix = prefixes.rbegin(); prefix != prefixes.rend() && number == count_; ++prefix) {
    const auto entry = by_play_.find(*prefix);
    if (entry == by_play_.end()) continue;
    std::vector<OpenGame>& games = entry->second;
    // A game reports each move once, so the same move again is another game's.
    const bool is_same_move = prefix == prefixes.rbegin() && event == v1::EVENT_MOVE;
    const auto earlier = std::ranges::find_if(
        games, [&](const OpenGame& open) { return !is_same_move || open.last_event != event; });
    if (earlier == games.end()) continue;
    number = earlier->number;
    games.erase(earlier);
    if (games.empty()) by_play_.erase(entry);
  }
  count_ += number == count_;
  if (record.ruling().result() == "*") by_play_[prefixes.back()].push_back({number, event});
  return number;
}

}  // namespace flagfall
