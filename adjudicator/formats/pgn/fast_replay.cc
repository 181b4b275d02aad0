// Taking a move apart letter by letter is slow because the processor cannot guess what comes next.
// So this looks each move's meaning up by its eight bytes, and plays it without asking what kind it
// is. Castling, en passant and moves with several candidates go to FindMove().
#include "adjudicator/formats/pgn/fast_replay.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "adjudicator/board/board.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/move_text.h"
#include "adjudicator/notation/moves.h"

namespace flagfall {
namespace {

// The words of a movetext that are neither move numbers nor in comments.
class MoveWords {
 public:
  explicit MoveWords(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {}

  // The next word's bytes as one number. 0 at the end, or at anything unusual.
  uint64_t Next() {
    while (at_ != end_) {
      if (*at_ == '{') {
        const void* close = std::memchr(at_, '}', end_ - at_);
        if (close == nullptr) return 0;
        at_ = static_cast<const char*>(close) + 1;
      } else if (*at_ >= '1' && *at_ <= '9') {
        const char* dot = at_ + 1;
        while (dot != end_ && IsDigit(*dot)) ++dot;
        if (dot == end_ || *dot != '.') return 0;
        at_ = dot + 1;
        while (at_ != end_ && *at_ == '.') ++at_;
      } else if (IsSpace(*at_)) {
        ++at_;
        continue;
      } else {
        return TakeWord();
      }
      if (at_ != end_ && *at_ == ' ') ++at_;
    }
    return 0;
  }

  bool ended() const { return at_ == end_; }

 private:
  // 0 if it has eight bytes or more.
  uint64_t TakeWord() {
    constexpr uint64_t kEachByte = 0x0101010101010101;
    uint64_t word = 0;
    const size_t left = end_ - at_;
    if (left >= sizeof word) [[likely]] {
      std::memcpy(&word, at_, sizeof word);
    } else {
      for (size_t i = 0; i < left; ++i) word |= uint64_t{static_cast<uint8_t>(at_[i])} << (8 * i);
    }
    const uint64_t spaces = (word - kEachByte * '!') & ~word & kEachByte * 0x80;
    if (spaces == 0) return 0;
    at_ += std::min<size_t>(std::countr_zero(spaces) / 8 + 1, left);
    return word & (((spaces & -spaces) >> 7) - 1);
  }

  const char* at_;
  const char* end_;
};

struct alignas(32) KnownWord {
  uint64_t word = 0;
  // Where the piece could stand on an empty board; none if the move is not for the fast path.
  std::array<Bitboard, 2> origins{};
  Square to = kA1;
  Role mover = kPawn;
  Role lands_as = kPawn;
  bool needs_victim = false;
  bool needs_vacancy = false;
};

Bitboard PawnOrigins(Color color, const MoveText& text) {
  const Color them = Opponent(color);
  const bool promotes = text.promotion != kNoRole;
  if (promotes != (RelativeRank(color, text.to) == 7)) return 0;
  if (!(text.from & FileMask(FileOf(text.to)))) return PawnAttacks(them, text.to);
  const Bitboard behind = Forward(them, Bit(text.to));
  return behind | (Forward(them, behind) & RelativeRankMask(color, 1));
}

// False if the word is no move at all.
bool Learn(uint64_t word, KnownWord& known) {
  const auto bytes = std::bit_cast<std::array<char, sizeof word>>(word);
  const std::string_view written = bytes.data();
  const std::optional<MoveText> text = ReadMoveText(written);
  if (!text || written.find('.') != std::string_view::npos) return false;
  known = {.word = word};
  const bool pawn = text->role == kPawn;
  const bool promotes = text->promotion != kNoRole;
  if (text->form != MoveText::kBoardMove || text->role == kNoRole ||
      (promotes && (!pawn || text->promotion == kPawn || text->promotion == kKing))) {
    return true;
  }
  for (Color color : kColors) {
    known.origins[color] =
        text->from & (pawn ? PawnOrigins(color, *text) : Attacks(text->role, color, text->to, 0));
  }
  known.to = text->to;
  known.mover = text->role;
  known.lands_as = promotes ? text->promotion : text->role;
  known.needs_vacancy = pawn && (text->from & FileMask(FileOf(text->to)));
  known.needs_victim = pawn && !known.needs_vacancy;
  return true;
}

// A cache for each thread. Games use the same few thousand words over and over.
class Vocabulary {
 public:
  void Prefetch(uint64_t word) const { __builtin_prefetch(&words_[SlotOf(word)]); }
  const KnownWord* Find(uint64_t word) {
    KnownWord& known = words_[SlotOf(word)];
    return known.word == word || Learn(word, known) ? &known : nullptr;
  }

 private:
  static constexpr int kIndexBits = 13;

  static size_t SlotOf(uint64_t word) { return word * 0x9E3779B97F4A7C15 >> (64 - kIndexBits); }

  std::array<KnownWord, 1 << kIndexBits> words_{};
};

// Lets every role be updated alike: one store to a role that varies would stall the next loads.
constexpr auto kOnlyRole = [] {
  std::array<std::array<Bitboard, kRoles.size()>, kRoles.size()> masks{};
  for (Role role : kRoles) masks[role][role] = kAllSquares;
  return masks;
}();

// Plays a run of plain moves on a position's pieces, and works out the rest only at its end.
class PlainMoves {
 public:
  explicit PlainMoves(Position& pos)
      : pos_(pos),
        turn_(pos.turn),
        ours_(pos.Men(turn_)),
        theirs_(pos.Men(Opponent(turn_))),
        clock_(pos.halfmove_clock) {}

  // The one piece that the word can mean, pins aside; none if that takes more thought.
  Bitboard OnlyOrigin(const KnownWord& known) const {
    const Bitboard occupied = ours_ | theirs_;
    Bitboard able = known.origins[turn_] & ours_ & pos_.Men(known.mover);
    if (!able || Several(able)) {
      for (const Square from : Squares(able)) {
        able ^= Bitboard{(Between(known.to, from) & occupied) != 0} << from;
      }
      if (!able || Several(able)) return 0;
    }
    const Bitboard to = Bit(known.to);
    const Bitboard faults = (Between(known.to, First(able)) & occupied) |
                            (to & (ours_ | (theirs_ & -Bitboard{known.needs_vacancy}) |
                                   (~theirs_ & -Bitboard{known.needs_victim})));
    return faults ? 0 : able;
  }

  // Returns whether the mover's king is safe afterwards.
  bool Play(Bitboard from, const KnownWord& known) {
    const Bitboard to = Bit(known.to);
    last_move_ = from | to;
    touched_ |= last_move_;
    clock_ = (clock_ + 1) & -((known.mover != kPawn) & !(theirs_ & to));
    ours_ ^= last_move_;
    theirs_ &= ~to;
#pragma GCC unroll 6
    for (size_t role = 0; role < kRoles.size(); ++role) {
      pos_.by_role[role] =
          (pos_.by_role[role] & ~last_move_) | (to & kOnlyRole[known.lands_as][role]);
    }
    const bool safe = !IsKingAttacked();
    std::swap(ours_, theirs_);
    pos_.move_number += turn_;
    turn_ = Opponent(turn_);
    return safe;
  }

  // Makes the position whole.
  void Finish() {
    if (!last_move_) return;
    pos_.turn = turn_;
    pos_.by_color[turn_] = ours_;
    pos_.by_color[Opponent(turn_)] = theirs_;
    pos_.halfmove_clock = clock_;
    for (Color color : kColors) {
      const bool king_moved = (touched_ & pos_.Men(color, kKing)) != 0;
      pos_.castling_files[color] &= king_moved ? 0 : ~(touched_ >> (56 * color));
    }
    const Bitboard passed = last_move_ << 8 & last_move_ >> 8;
    const Bitboard pawn = last_move_ & pos_.Men(kPawn);
    const bool may_be_taken = passed && (East(pawn) | West(pawn)) & pos_.Men(turn_, kPawn);
    pos_.en_passant = may_be_taken ? First(passed) : kNoSquare;
  }

 private:
  bool IsKingAttacked() const {
    const Square king = First(ours_ & pos_.Men(kKing));
    const Bitboard occupied = ours_ | theirs_;
    Bitboard sliders = theirs_ & ((BishopRays(king) & pos_.DiagonalSliders()) |
                                  (RookRays(king) & pos_.StraightSliders()));
    bool attacked = (theirs_ & ((PawnAttacks(turn_, king) & pos_.Men(kPawn)) |
                                (KnightAttacks(king) & pos_.Men(kKnight)) |
                                (KingAttacks(king) & pos_.Men(kKing)))) != 0;
    // There is seldom more than one, and the first is tried without a branch.
    do {
      const Bitboard shield = Between(king, First(sliders | Bit(kH8))) & occupied;
      attacked |= (sliders != 0) & (shield == 0);
      sliders &= sliders - 1;
    } while (sliders);
    return attacked;
  }

  Position& pos_;
  Color turn_;
  Bitboard ours_;
  Bitboard theirs_;
  int clock_;
  Bitboard touched_ = 0;
  Bitboard last_move_ = 0;  // Its two squares.
};

bool PlayWords(std::span<const uint64_t> words, Vocabulary& vocabulary, Position& pos) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    PlainMoves plain(pos);
    for (; word != words.end(); ++word) {
      const KnownWord* known = vocabulary.Find(*word);
      if (!known) return false;
      const Bitboard from = plain.OnlyOrigin(*known);
      if (!from) break;
      if (!plain.Play(from, *known)) return false;
    }
    plain.Finish();
    if (word == words.end()) break;
    const auto bytes = std::bit_cast<std::array<char, sizeof *word>>(*word);
    const std::optional<Move> move = FindMove(pos, bytes.data());
    if (!move) return false;
    Play(pos, *move);
  }
  return true;
}

}  // namespace

std::optional<int> TryFastReplay(std::string_view movetext, Position& pos) {
  if (std::endian::native != std::endian::little || !HasStandardRules(pos.variant) ||
      pos.halfmove_clock > std::numeric_limits<uint16_t>::max() - kMostHalfMoves) {
    return std::nullopt;
  }
  thread_local Vocabulary vocabulary;
  MoveWords text(movetext.substr(0, movetext.size() - ResultMarker(movetext).size()));
  Position now = pos;
  size_t plies = 0;
  // Words are found well before they are played, which gives their meanings time to reach the
  // cache.
  std::array<uint64_t, 128> words;
  for (size_t count = words.size(); count == words.size(); plies += count) {
    for (count = 0; count < words.size() && (words[count] = text.Next()) != 0; ++count) {
      vocabulary.Prefetch(words[count]);
    }
    if (plies + count > kMostHalfMoves || !PlayWords({words.data(), count}, vocabulary, now)) {
      return std::nullopt;
    }
  }
  if (!text.ended()) return std::nullopt;
  pos = now;
  return static_cast<int>(plies);
}

}  // namespace flagfall
