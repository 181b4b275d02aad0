#include "tests/prover/soundness/breeder.h"

#include <algorithm>
#include <iterator>

#include "adjudicator/board/board.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

// Few enough that a family of proofs dies out and makes room for the next.
constexpr size_t kParentsPerReason = 256;

// Shapes that chance seldom builds.
constexpr std::array kShapes = {
    "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w",
    "2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w",
    "4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 w - c6",
    "r3k3/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/8/4K2R w Kq",
    "4k3/8/8/8/8/p1p1p1p1/P1P1P1P1/3BRKRB w K",  // Only castling frees a rook.
    "k1b5/1p1p4/1P1P4/8/8/4p1p1/4P1P1/5B1K w",
    "kb6/p1p5/P1P5/8/8/8/8/4K3 w",
    "5brk/4p1p1/4P1Pp/7P/8/8/8/K7 w",
    "7k/6pP/6P1/8/8/1p6/pP6/K7 w",
    "7k/6pP/6P1/5K2/8/8/8/8 w",
    "k7/Pp6/1P6/8/8/p7/P7/4K3 w",
    "8/8/8/8/8/p1p5/PpP5/NK2k3 b",
    "6Rk/8/7K/8/8/8/8/8 b",
    "7k/5Q1p/7P/8/8/8/1q4R1/K7 w",
    "8/p7/P7/8/8/P7/8/k6K b",
    "7k/8/8/p7/Pp6/8/8/7K b - a3",
    "7K/8/8/p7/Pp6/8/1ppppppp/brrrrrrk b - a3",
    "8/B7/8/8/8/8/pbp5/k6K b",
    "1b2k3/8/1p2K3/bP6/Pp6/1Pp5/B1P5/NB6 b",  // Only a blast frees a piece.
    "8/6K1/k7/8/8/8/8/8 w",
};

constexpr std::array kWallRoles = {kBishop, kBishop, kBishop, kPawn,  kPawn,
                                   kPawn,   kKnight, kRook,   kQueen, kBishop};

Bitboard Around(Bitboard set) { return set | KingSetAttacks(set); }

template <typename Change>
void ChangeEverySet(Position& setup, Change change) {
  for (Bitboard& men : setup.by_color) men = change(men);
  for (Bitboard& men : setup.by_role) men = change(men);
}

Bitboard Mirrored(Bitboard set) {
  Bitboard mirrored = 0;
  for (Square square : Squares(set)) mirrored |= Bit(static_cast<Square>(square ^ 7));
  return mirrored;
}

}  // namespace

Breeder::Breeder(Variant variant, uint64_t seed) : variant_(variant), dice_(seed) {
  for (const char* fen : kShapes) {
    for (Color winner : kColors) AddSeed({Fen(fen), winner});
  }
}

Question Breeder::Next() {
  for (;;) {
    Question question = Parent();
    for (int changes = dice_.OneIn(2) ? 1 : dice_.Below(4); changes > 0; --changes) {
      Mutate(question);
    }
    if (const std::optional<Position> pos = Accepted(Adapted(question.pos))) {
      question.pos = *pos;
      if (dice_.OneIn(6)) question.pos = RandomGame(dice_, *pos, dice_.Between(1, 3)).back();
      return question;
    }
  }
}

Question Breeder::Neighbour(const Question& question) {
  for (;;) {
    Question neighbour = question;
    Mutate(neighbour);
    if (const std::optional<Position> pos = Accepted(neighbour.pos)) {
      neighbour.pos = *pos;
      return neighbour;
    }
  }
}

void Breeder::Keep(const Question& question, Reason reason) {
  std::vector<Question>& parents = proven_[reason];
  if (parents.size() < kParentsPerReason) {
    parents.push_back(question);
  } else {
    parents[dice_.Below(parents.size())] = question;
  }
}

Question Breeder::Parent() {
  if (!proven_.empty() && !dice_.OneIn(3)) {
    return dice_.Pick(std::next(proven_.begin(), dice_.Below(proven_.size()))->second);
  }
  const Color winner = dice_.AnyColor();
  switch (dice_.Below(9)) {
    case 0:
      return {ComposedPosition(dice_, variant_, 4), winner};
    case 1:
    case 2:
      return {Wall(), winner};
    case 3:
    case 4:
      return {Cage(), winner};
    case 5:
      return {Tomb(), winner};
    default:
      return dice_.Pick(seeds_);
  }
}

// Pairs of pawns that block each other, with gaps, and a few men behind them.
Position Breeder::Wall() {
  Position setup;
  setup.variant = variant_;
  setup.turn = dice_.AnyColor();
  std::array<Bitboard, 2> behind{};
  const int base = dice_.Between(1, 4);
  const int phase = dice_.Below(2);
  const int gap_chances = dice_.Pick(std::array{1, 2, 4, 100});
  for (int file = 0; file < 8; ++file) {
    const bool raised = file % 2 == phase;
    const Square square = SquareAt(file, dice_.OneIn(10) ? dice_.Between(1, 5) : base + raised);
    behind[kWhite] |= FileMask(file) & (Bit(square) - 1);
    behind[kBlack] |= FileMask(file) & ~(Bit(square) - 1);
    if (raised && dice_.OneIn(gap_chances)) continue;
    PutSomewhere(dice_, kWhite, kPawn, Bit(square), setup);
    PutSomewhere(dice_, kBlack, kPawn, Forward(kWhite, Bit(square)), setup);
  }
  const auto side = [&](Color color) { return behind[color ^ dice_.OneIn(8)]; };
  const Bitboard white_side = side(kWhite);
  AddMissingKings(dice_, white_side, side(kBlack), setup);
  while (!dice_.OneIn(3)) {
    const Color color = dice_.AnyColor();
    const Role role = dice_.Pick(kWallRoles);
    PutSomewhere(dice_, color, role, side(color), setup);
  }
  return setup;
}

// Men crowded round a king on the edge: boxed-in pieces, checks and forced lines.
Position Breeder::Cage() {
  Position setup;
  setup.variant = variant_;
  const Color caged = variant_ == Variant::kHorde ? kBlack : dice_.AnyColor();
  setup.turn = dice_.OneIn(4) ? Opponent(caged) : caged;
  PutSomewhere(dice_, caged, kKing, dice_.OneIn(2) ? kCorners : kEdges, setup);
  const Bitboard near = Around(Around(setup.Occupied()));
  const Bitboard elsewhere = dice_.OneIn(2) ? near : kAllSquares;
  AddMissingKings(dice_, elsewhere, elsewhere, setup);
  for (int men = dice_.Between(1, 8); men > 0; --men) {
    const Color color = dice_.AnyColor();
    const Role role = dice_.OneIn(2) ? kPawn : dice_.Pick(kPocketRoles);
    PutSomewhere(dice_, color, role, dice_.OneIn(4) ? Around(near) : near, setup);
  }
  return setup;
}

// Kings walled in by their own men, so that the few men between them decide everything.
Position Breeder::Tomb() {
  Position setup;
  setup.variant = variant_;
  setup.turn = dice_.AnyColor();
  for (Color color : kColors) {
    if (color == kWhite && (variant_ == Variant::kHorde || dice_.OneIn(2))) continue;
    PutSomewhere(dice_, color, kKing, RelativeRankMask(color, 7), setup);
    // A bishop in the corner needs no pawn beside it, which leaves that file open.
    const Bitboard open_file = dice_.Pick(std::array{kFileA, kFileH, Bitboard{0}});
    PutSomewhere(dice_, color, kBishop, RelativeRankMask(color, 7) & open_file, setup);
    for (int file = 0; file < 8; ++file) {
      PutSomewhere(dice_, color, dice_.OneIn(4) ? kBishop : kRook, RelativeRankMask(color, 7),
                   setup);
      PutSomewhere(dice_, color, kPawn, RelativeRankMask(color, 6) & ~open_file, setup);
    }
  }
  for (int pairs = dice_.Between(1, 3); pairs > 0; --pairs) {
    const Bitboard square = Bit(static_cast<Square>(dice_.Between(kA3, kH5)));
    PutSomewhere(dice_, kWhite, kPawn, square, setup);
    PutSomewhere(dice_, kBlack, kPawn, Forward(kWhite, square), setup);
  }
  if (dice_.OneIn(3)) GrantEnPassant(dice_, setup);
  AddMissingKings(dice_, kAllSquares, kAllSquares, setup);
  return setup;
}

Position Breeder::Adapted(Position setup) {
  if (setup.variant == variant_) return setup;
  setup.variant = variant_;
  setup.pockets = {};
  setup.promoted = 0;
  setup.checks_needed = {3, 3};
  if (variant_ == Variant::kHorde) setup.Remove(setup.Men(kWhite, kKing));
  if (variant_ == Variant::kRacingKings) setup.Remove(setup.Men(kPawn));
  if (variant_ == Variant::kAntichess && dice_.OneIn(2)) setup.Remove(setup.Men(kKing));
  AddMissingKings(dice_, kAllSquares, kAllSquares, setup);
  return setup;
}

void Breeder::Mutate(Question& question) {
  Position& setup = question.pos;
  setup = Adapted(setup);
  switch (dice_.Below(24)) {
    case 0:
    case 1:
      setup.turn = Opponent(setup.turn);
      break;
    case 2:
      question.winner = Opponent(question.winner);
      break;
    case 3:
      GrantEnPassant(dice_, setup);
      break;
    case 4:
      GrantCastling(dice_, setup);
      break;
    case 5:
      // Tiny limits end the game again soon after a capture, which keeps the search small.
      if (!HasMoveLimit(setup.variant)) break;
      question.move_limit = dice_.Pick(std::array{0, 0, 0, 0, 2, 5, 100, 150});
      setup.halfmove_clock = std::max(0, question.move_limit - dice_.Below(6));
      break;
    case 6:
      ChangeEverySet(setup, Mirrored);
      break;
    case 7: {
      const Color toward = dice_.AnyColor();
      ChangeEverySet(setup, [&](Bitboard men) { return Forward(toward, men); });
      AddMissingKings(dice_, kAllSquares, kAllSquares, setup);
      break;
    }
    case 8:
      if (variant_ == Variant::kHorde) break;
      setup = WithColorsSwapped(setup);
      question.winner = Opponent(question.winner);
      break;
    case 9:
    case 10:
      MutateVariantState(setup);
      break;
    default:
      MutateMen(setup);
  }
}

void Breeder::MutateMen(Position& setup) {
  if (!setup.Occupied()) return;
  const Square square = dice_.AnyOf(setup.Occupied());
  const Color color = setup.ColorAt(square);
  const Role role = setup.RoleAt(square);
  const bool essential = role == kKing && variant_ != Variant::kAntichess;
  const Color any_color = dice_.AnyColor();
  const Role any_role = variant_ == Variant::kAntichess ? dice_.Pick(kRoles)
                        : dice_.OneIn(2)                ? dice_.Pick(kPocketRoles)
                                                        : dice_.Pick(kWallRoles);
  const auto replace = [&](Color new_color, Role new_role, Bitboard region) {
    setup.Remove(Bit(square));
    PutSomewhere(dice_, new_color, new_role, region, setup);
  };
  switch (dice_.Below(9)) {
    case 0:
      return replace(color, role, kAllSquares);
    case 1:
      return replace(color, role, KingAttacks(square));
    case 2:  // Takes a move back, so that forced lines grow longer.
      setup.turn = color;
      return replace(color, role,
                     role == kPawn ? Forward(Opponent(color), Bit(square))
                                   : Attacks(role, color, square, setup.Occupied()));
    case 3:
      return PutSomewhere(dice_, any_color, any_role,
                          dice_.OneIn(2) ? kAllSquares : KingAttacks(square), setup);
    case 4:  // Blocks a pawn or queues up behind it, or gives check.
      if (role == kPawn) {
        return PutSomewhere(dice_, any_color, kPawn, Forward(Opponent(any_color), Bit(square)),
                            setup);
      }
      setup.turn = color;
      return PutSomewhere(dice_, Opponent(color), any_role,
                          Attacks(any_role, color, square, setup.Occupied()), setup);
    case 5:
      return essential ? replace(color, role, kEdges) : replace(any_color, any_role, Bit(square));
    case 6:
      if (const Bitboard kings = setup.Men(any_color, kKing)) {
        setup.Remove(kings);
        PutSomewhere(dice_, any_color, kKing, kAllSquares, setup);
      }
      return;
    default:
      if (!essential) setup.Remove(Bit(square));
  }
}

void Breeder::MutateVariantState(Position& setup) {
  const Color color = dice_.AnyColor();
  if (variant_ == Variant::kThreeCheck) {
    setup.checks_needed[color] = dice_.Between(1, 3);
  } else if (variant_ == Variant::kCrazyhouse) {
    setup.pockets[color] = {};
    if (dice_.OneIn(2)) setup.pockets[color][dice_.Pick(kPocketRoles)] = 1;
    setup.promoted = dice_.OneIn(2) ? dice_.Bits() : 0;
  } else {
    MutateMen(setup);
  }
}

}  // namespace flagfall
