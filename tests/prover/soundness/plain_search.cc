#include "tests/prover/soundness/plain_search.h"

#include <algorithm>
#include <bit>

#include "adjudicator/board/policy.h"

namespace flagfall {
namespace {

constexpr size_t kFewestSlots = 1 << 12;

// Everything in a position besides its bitboards and counters.
struct Rights {
  std::array<std::array<uint8_t, 5>, 2> pockets;
  std::array<uint8_t, 2> checks_needed, castling_files;
  Square en_passant;
  Color turn;
};
using RightsWords = std::array<uint64_t, 2>;

}  // namespace

// Three sets spell each man's role in binary.
PlainSearch::Packed PlainSearch::Pack(const Position& pos) {
  const auto rights = std::bit_cast<RightsWords>(
      Rights{pos.pockets, pos.checks_needed, pos.castling_files, pos.en_passant, pos.turn});
  return {pos.Men(kPawn) | pos.Men(kBishop) | pos.Men(kQueen),
          pos.Men(kKnight) | pos.Men(kBishop) | pos.Men(kKing),
          pos.Men(kRook) | pos.Men(kQueen) | pos.Men(kKing),
          pos.Men(kBlack),
          pos.promoted,
          rights[0],
          rights[1]};
}

void PlainSearch::Unpack(const State& state, Position& pos) {
  const auto [one, two, four, black, promoted, first_rights, second_rights] = state.packed;
  pos.by_color = {(one | two | four) & ~black, black};
  pos.by_role = {one & ~two & ~four, two & ~one & ~four, one & two,
                 four & ~one & ~two, one & four,         two & four};
  pos.promoted = promoted;
  const auto rights = std::bit_cast<Rights>(RightsWords{first_rights, second_rights});
  pos.pockets = rights.pockets;
  pos.checks_needed = rights.checks_needed;
  pos.castling_files = rights.castling_files;
  pos.en_passant = rights.en_passant;
  pos.turn = rights.turn;
  pos.halfmove_clock = state.halfmove_clock;
}

uint32_t& PlainSearch::SlotOf(const Packed& packed) {
  const auto mix = [](uint64_t a, uint64_t b) {
    const auto product = __uint128_t{a ^ 0x9e3779b97f4a7c15} * (b ^ 0xd1b54a32d192ed03);
    return static_cast<uint64_t>(product ^ product >> 64);
  };
  const uint64_t hash = mix(mix(packed[0], packed[1]) + mix(packed[4], packed[5]),
                            mix(packed[2], packed[3]) + packed[6]);
  for (size_t slot = hash;; ++slot) {
    uint32_t& entry = slots_[slot & (slots_.size() - 1)];
    // Word by word, as most probes differ in the first; operator== would call memcmp.
    if (entry == 0 || std::ranges::equal(states_[entry - 1].packed, packed, std::equal_to()))
      return entry;
  }
}

// A known position counts again when it comes with more time before the move limit.
bool PlainSearch::Remember(const State& state) {
  uint32_t& entry = SlotOf(state.packed);
  if (entry != 0 && states_[entry - 1].halfmove_clock <= state.halfmove_clock) return false;
  states_.push_back(state);
  entry = states_.size();
  if (2 * states_.size() > slots_.size()) {
    slots_.assign(4 * slots_.size(), 0);
    for (size_t index = 0; index < states_.size(); ++index) {
      SlotOf(states_[index].packed) = index + 1;
    }
  }
  return true;
}

template <typename V>
PlainSearch::Outcome PlainSearch::Explore(const Question& question, size_t state_limit) {
  const int limit = question.move_limit;
  std::optional<Outcome> outcome;
  const auto reach = [&](const Position& pos, uint32_t parent, Move move, uint16_t changes,
                         Urgency urgency) {
    const uint16_t clock = limit > 0 ? pos.halfmove_clock : 0;
    if (!Remember({Pack(pos), parent, move, clock, changes})) return;
    const uint32_t index = states_.size() - 1;
    const Ending ending = EndingUnder<V>(pos);
    if (ending.IsWonBy(question.winner)) {
      outcome = kWin;
    } else if (ending.IsOver() || (limit > 0 && clock >= limit)) {
      return;
    }
    if (outcome || changes > states_[line_end_].changes) line_end_ = index;
    queues_[urgency].push_back(index);
  };

  Position pos = question.pos;
  reach(pos, 0, {}, 0, kNovel);
  std::array<std::array<Bitboard, 6>, 2> stood{};
  std::array<size_t, 3> heads{};
  while (!outcome) {
    int queue = kNovel;
    while (queue <= kRoutine && heads[queue] == queues_[queue].size()) ++queue;
    if (queue > kRoutine) return kNoWin;
    if (states_.size() >= state_limit) return kNoWinSoFar;
    const uint32_t parent = queues_[queue][heads[queue]++];
    Unpack(states_[parent], pos);
    MoveList moves;
    V::Generate(pos, moves);
    for (Move move : moves) {
      const Position next = After<V>(pos, move);
      Bitboard& squares = stood[pos.turn][move.role];
      const bool novel = !Has(squares, move.to) || pos.IsCapture(move);
      squares |= Bit(move.to);
      reach(next, parent, move, states_[parent].changes + (next.halfmove_clock == 0),
            novel ? kNovel : std::min(kRoutine, static_cast<Urgency>(queue + 1)));
      if (outcome) break;
    }
  }
  return *outcome;
}

PlainSearch::Outcome PlainSearch::Run(const Question& question, size_t state_limit) {
  states_.clear();
  states_.reserve(state_limit + MoveList::kCapacity);
  slots_.assign(kFewestSlots, 0);
  for (std::vector<uint32_t>& queue : queues_) queue.clear();
  line_end_ = 0;
  return WithPolicy(question.pos.variant,
                    [&]<typename V>(V) { return Explore<V>(question, state_limit); });
}

std::vector<Move> PlainSearch::Line() const {
  std::vector<Move> line;
  for (uint32_t index = line_end_; index != 0; index = states_[index].parent) {
    line.push_back(states_[index].move);
  }
  std::ranges::reverse(line);
  return line;
}

}  // namespace flagfall
