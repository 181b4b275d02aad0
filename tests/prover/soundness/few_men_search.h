// Plain search for up to four men, where a bit for each placement lets it always finish. Like
// PlainSearch, it knows the rules of movement and nothing else.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "tests/prover/soundness/plain_search.h"

namespace flagfall {

class FewMenSearch {
 public:
  static bool Covers(const Question& question);

  // Positions that an earlier call left without a win are not visited again.
  bool FindsWin(const Question& question);
  uint64_t states() const { return states_; }

 private:
  static constexpr int kMostMen = 4;

  // Everything about a question but where the men stand.
  struct Setting {
    uint16_t men;  // Four bits each: 1 + twice the role + the colour.
    std::array<uint8_t, 2> checks_needed, castling_files;
    Square en_passant;
    Color turn;
    Color winner;
    Variant variant;

    friend bool operator==(const Setting&, const Setting&) = default;
    template <typename Hash>
    friend Hash AbslHashValue(Hash hash, const Setting& setting) {
      return Hash::combine(std::move(hash), setting.men, setting.turn, setting.en_passant);
    }
  };
  struct State {
    Setting setting;
    uint32_t squares;  // Six bits each, in the order of `men`.
  };

  static State StateOf(const Position& pos, Color winner);
  static Position PositionOf(State state);
  void Reach(const State& state);

  absl::flat_hash_map<Setting, std::vector<bool>> reached_;
  std::deque<State> queue_;
  uint64_t states_ = 0;
};

}  // namespace flagfall
