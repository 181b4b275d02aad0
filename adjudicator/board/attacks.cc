#include "adjudicator/board/attacks.h"

namespace flagfall {
namespace {

// The squares in one direction, up to and including the first occupied one.
constexpr Bitboard Ray(Square from, int file_step, int rank_step, Bitboard occupied) {
  Bitboard ray = 0;
  for (int file = FileOf(from) + file_step, rank = RankOf(from) + rank_step;
       file >= 0 && file < 8 && rank >= 0 && rank < 8 && !(ray & occupied);
       file += file_step, rank += rank_step) {
    ray |= Bit(SquareAt(file, rank));
  }
  return ray;
}

constexpr Bitboard BothWays(Square from, int file_step, int rank_step, Bitboard occupied = 0) {
  return Ray(from, file_step, rank_step, occupied) | Ray(from, -file_step, -rank_step, occupied);
}

constexpr void AddSlides(AttackTables& tables) {
  for (int place = 0; place < 8; ++place) {
    for (Bitboard inner = 0; inner < 64; ++inner) {
      tables.along_rank[place][inner] = BothWays(SquareAt(place, 0), 1, 0, inner << 1) * kFileA;
      Bitboard column = 0;
      for (Square square : Squares(inner)) column |= Bit(SquareAt(0, square + 1));
      tables.along_file[place][column * kGatherRanks >> 58] =
          BothWays(SquareAt(0, place), 0, 1, column);
    }
  }
}

constexpr void AddAlignments(AttackTables& tables, Square from) {
  for (int direction = 0; direction < 9; ++direction) {
    const int file_step = direction % 3 - 1;
    const int rank_step = direction / 3 - 1;
    if (file_step == 0 && rank_step == 0) continue;
    const Bitboard line = BothWays(from, file_step, rank_step) | Bit(from);
    for (Square to : Squares(Ray(from, file_step, rank_step, 0))) {
      tables.between[from][to] = Ray(from, file_step, rank_step, Bit(to)) ^ Bit(to);
      tables.line[from][to] = line;
    }
  }
}

constexpr AttackTables BuildAttackTables() {
  AttackTables tables{};
  AddSlides(tables);
  for (Square square : Squares(kAllSquares)) {
    for (Color color : kColors) tables.pawn[color][square] = PawnSetAttacks(color, Bit(square));
    tables.knight[square] = KnightSetAttacks(Bit(square));
    tables.king[square] = KingSetAttacks(Bit(square));
    tables.lines[square] = {BothWays(square, 1, 1), BothWays(square, 1, -1)};
    tables.bishop_rays[square] = BothWays(square, 1, 1) | BothWays(square, 1, -1);
    tables.rook_rays[square] = BothWays(square, 1, 0) | BothWays(square, 0, 1);
    AddAlignments(tables, square);
  }
  return tables;
}

}  // namespace

constinit const AttackTables kAttackTables = BuildAttackTables();

}  // namespace flagfall
