// Reading moves one character and one case at a time is slow because the processor cannot guess
// what comes next. So this finds where the moves begin with whole-word arithmetic on byte masks,
// looks each one's meaning up by its eight bytes, and plays it without asking what kind it is.
// Castling, en passant and moves with several candidates go to FindMove().
#include "adjudicator/formats/pgn/fast_replay.h"

#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <optional>

#include "adjudicator/board/board.h"
#include "adjudicator/formats/byte_masks.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/notation/move_text.h"
#include "adjudicator/notation/moves.h"

namespace flagfall {
namespace {

constexpr size_t kMostFastMoves = 1'024;

// With room for what one more step may write.
using MoveStarts = std::array<uint32_t, kMostFastMoves + ByteMasks::kWidth>;

// Each bit becomes the parity of the bits up to it.
uint64_t RunningParity(uint64_t bits) {
  bits ^= bits << 1;
  bits ^= bits << 2;
  bits ^= bits << 4;
  bits ^= bits << 8;
  bits ^= bits << 16;
  return bits ^ bits << 32;
}

// Finds the words outside comments that are not move numbers, and returns how many there are.
std::optional<size_t> FindMoveStarts(std::string_view text, MoveStarts& starts) {
  size_t count = 0;
  uint64_t faults = 0;
  // What the previous 64 bytes ended in.
  uint64_t in_comment = 0;
  uint64_t in_word = 0;
  bool in_number = false;
  for (size_t at = 0; at < text.size(); at += ByteMasks::kWidth) {
    const ByteMasks bytes(text, at);
    const uint64_t opens = bytes.AnyOf<'{'>();
    const uint64_t closes = bytes.AnyOf<'}'>();
    const uint64_t dots = bytes.AnyOf<'.'>();
    const uint64_t digits = bytes.InRange<'0', '9'>();
    const uint64_t comments = RunningParity(opens | closes) ^ in_comment;
    const uint64_t words = ~(bytes.InRange<'\0', ' '>() | comments | closes | dots);
    const uint64_t word_starts = words & ~(words << 1 | in_word);
    // Adding a run's first bit to it carries into the byte after the run, which must be a dot.
    uint64_t carried = 0;
    in_number = __builtin_add_overflow(digits, (word_starts & digits) | in_number, &carried);
    faults |= (opens & ~comments) | (closes & comments) | (carried & ~digits & ~dots) |
              (word_starts & bytes.AnyOf<'0'>());
    in_comment = -(comments >> 63);
    in_word = words >> 63;

    uint64_t moves = word_starts & ~digits;
    uint32_t* next = &starts[count];
    count += std::popcount(moves);
    do {
      // Writing too many costs less than a loop whose length varies.
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i, moves &= moves - 1) {
        *next++ = at + std::countr_zero(moves | uint64_t{1} << 63);
      }
    } while (moves);
    if (count > kMostFastMoves) return std::nullopt;
  }
  if (faults || in_comment || in_number) return std::nullopt;
  return count;
}

// The word at `at` in a number whose other bytes are 0, or 0 if it has eight bytes or more.
uint64_t PackedWord(std::string_view text, size_t at) {
  constexpr uint64_t kEachByte = 0x0101010101010101;
  uint64_t word = 0;
  if (text.size() - at >= sizeof word) [[likely]] {
    std::memcpy(&word, text.data() + at, sizeof word);
  } else {
    std::memcpy(&word, text.data() + at, text.size() - at);
  }
  const uint64_t spaces = (word - kEachByte * '!') & ~word & kEachByte * 0x80;
  return spaces ? word & (((spaces & -spaces) >> 7) - 1) : 0;
}

struct KnownWord {
  uint64_t word = 0;
  // Where the man could stand on an empty board; none if the move is not for the fast path.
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
  const KnownWord* Find(uint64_t word) {
    KnownWord& known = words_[word * 0x9E3779B97F4A7C15 >> (64 - kIndexBits)];
    return word != 0 && (known.word == word || Learn(word, known)) ? &known : nullptr;
  }

 private:
  static constexpr int kIndexBits = 13;
  std::array<KnownWord, 1 << kIndexBits> words_{};
};

// The one man that the word can mean, pins aside; kNoSquare if that takes more thought.
Square OnlyOrigin(const Position& pos, const KnownWord& known) {
  const Bitboard occupied = pos.Occupied();
  const Bitboard men = known.origins[pos.turn] & pos.Men(pos.turn, known.mover);
  if (!men || Count(men) > 2) return kNoSquare;
  const bool first_free = !(Between(First(men), known.to) & occupied);
  const bool last_free = !(Between(Last(men), known.to) & occupied);
  const Bitboard able = Bitboard{first_free} << First(men) | Bitboard{last_free} << Last(men);
  const bool taken = Has(occupied, known.to);
  const int faults = (Count(able) != 1) + Has(pos.Men(pos.turn), known.to) +
                     (known.needs_victim & !taken) + (known.needs_vacancy & taken);
  return faults ? kNoSquare : First(able);
}

// Returns whether the mover's king is safe afterwards.
bool PlayWithoutBranches(Position& pos, Square from_square, const KnownWord& known) {
  const Color us = pos.turn;
  const Color them = Opponent(us);
  const Bitboard from = Bit(from_square);
  const Bitboard to = Bit(known.to);
  const bool pawn = known.mover == kPawn;
  const bool quiet = !pawn & !(pos.by_color[them] & to);
  pos.halfmove_clock = (pos.halfmove_clock + 1) & -int{quiet};
  pos.move_number += us;
  pos.turn = them;
  const Bitboard ours = pos.by_color[us] ^ from ^ to;
  const Bitboard theirs = pos.by_color[them] & ~to;
  pos.by_color[us] = ours;
  pos.by_color[them] = theirs;
#pragma GCC unroll 6
  for (Bitboard& men : pos.by_role) men &= ~(from | to);
  pos.by_role[known.lands_as] |= to;
  pos.castling_files[us] &= -int{known.mover != kKing};
  pos.castling_files[kWhite] &= ~(from | to);
  pos.castling_files[kBlack] &= ~((from | to) >> 56);

  const Bitboard their_pawns = theirs & pos.Men(kPawn);
  const Bitboard double_step = -Bitboard{pawn} & (from << 16 | from >> 16) & to;
  pos.en_passant = (East(double_step) | West(double_step)) & their_pawns
                       ? static_cast<Square>((from_square + known.to) / 2)
                       : kNoSquare;

  const Square king = First(ours & pos.Men(kKing));
  return !(
      (PawnAttacks(us, king) & their_pawns) |
      (theirs & ((KnightAttacks(king) & pos.Men(kKnight)) | (KingAttacks(king) & pos.Men(kKing)) |
                 (BishopAttacks(king, ours | theirs) & pos.DiagonalSliders()) |
                 (RookAttacks(king, ours | theirs) & pos.StraightSliders()))));
}

}  // namespace

std::optional<int> TryFastReplay(std::string_view movetext, Position& pos) {
  if (std::endian::native != std::endian::little || !HasStandardRules(pos.variant) ||
      pos.halfmove_clock > std::numeric_limits<uint16_t>::max() - kMostFastMoves) {
    return std::nullopt;
  }
  MoveStarts starts;
  const std::optional<size_t> count =
      FindMoveStarts(movetext.substr(0, movetext.size() - ResultMarker(movetext).size()), starts);
  if (!count) return std::nullopt;

  thread_local Vocabulary vocabulary;
  Position now = pos;
  for (size_t i = 0; i < *count; ++i) {
    const uint64_t word = PackedWord(movetext, starts[i]);
    const KnownWord* known = vocabulary.Find(word);
    if (!known) return std::nullopt;
    if (const Square from = OnlyOrigin(now, *known); from != kNoSquare) [[likely]] {
      if (!PlayWithoutBranches(now, from, *known)) return std::nullopt;
    } else {
      const auto bytes = std::bit_cast<std::array<char, sizeof word>>(word);
      const std::optional<Move> move = FindMove(now, bytes.data());
      if (!move) return std::nullopt;
      Play(now, *move);
    }
  }
  pos = now;
  return static_cast<int>(*count);
}

}  // namespace flagfall
