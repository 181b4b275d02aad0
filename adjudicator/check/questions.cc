#include "adjudicator/check/questions.h"

#include <algorithm>

#include "adjudicator/board/board.h"
#include "adjudicator/board/setup.h"
#include "adjudicator/material/horde/positions.h"
#include "adjudicator/material/placement.h"

namespace flagfall {
namespace {

// Of each random family, in each variant and round. Both sides are asked about.
constexpr int kPositionsPerFamily = 50;
// Some families do not exist in some variants, or only rarely.
constexpr int kTriesPerPosition = 200;

bool IsMinorsOnly(const Army& army) {
  return army.counts[Army::kQueens] + army.counts[Army::kRooks] + army.counts[Army::kPawns] == 0;
}

// The ranks on `color`'s side of `rank`.
Bitboard RanksBehind(Color color, int rank) {
  return color == kWhite ? (Bitboard{1} << 8 * rank) - 1 : ~Bitboard{0} << 8 * rank << 8;
}

class QuestionMaker {
 public:
  QuestionMaker(const QuestionOptions& options, std::vector<Question>& questions)
      : random_(options.seed),
        horde_(options.seed),
        both_sides_(options.both_sides),
        questions_(questions) {}

  void AddRound(Variant variant) {
    variant_ = variant;
    traits().HasHorde() ? AddHordeBoundary() : AddMaterialClasses();
    AddFamily(&QuestionMaker::SetUpForcedLine);
    if (!traits().pawns) return;
    AddFamily(&QuestionMaker::SetUpWall);
    AddFamily(&QuestionMaker::SetUpEnPassant);
    if (traits().castling) AddFamily(&QuestionMaker::SetUpCastling);
  }

  void ShuffleFrom(size_t begin) {
    for (size_t index = begin; index < questions_.size(); ++index) {
      std::swap(questions_[index], questions_[index + random_.Below(questions_.size() - index)]);
    }
  }

 private:
  const VariantTraits& traits() const { return TraitsOf(variant_); }

  void Add(const Position& pos, Color side) {
    if (both_sides_ && !questions_.empty() && questions_.back().pos == pos) return;
    questions_.push_back({pos, side, both_sides_});
  }

  Position EmptyBoard() { return {.turn = random_.AnyColor(), .variant = variant_}; }

  void PlaceKing(Position& pos, Color color, Bitboard squares = kAllSquares) {
    if (traits().royal_king[color] && !pos.Men(color, kKing))
      random_.Place(pos, color, kKing, squares);
  }

  void PlaceAnyMen(Position& pos, int most, Bitboard squares) {
    for (int men = random_.Below(most + 1); men > 0; --men) {
      const Color color = random_.AnyColor();
      const Role role = kRoles[random_.Below(traits().HasRoyalKings() ? 5 : 6)];
      random_.Place(pos, color, role, squares);
    }
  }

  // Gives a position the state that only its variant has.
  void AddVariantState(Position& pos) {
    for (Color color : kColors) {
      if (traits().CountsChecks()) pos.checks_needed[color] = 1 + random_.Below(3);
      const Bitboard men = pos.Men(color) & ~pos.Men(kKing);
      if (!men || !random_.OneIn(2)) continue;
      const Square square = random_.AnyOf(men);
      const Role role = pos.RoleAt(square);
      if (!traits().HasRoyalKings() && role == kQueen) {
        pos.Remove(Bit(square));
        pos.Put(color, kKing, square);
      } else if (traits().drops && role != kPawn && random_.OneIn(2)) {
        pos.promoted |= Bit(square);
      } else if (traits().drops) {
        pos.Remove(Bit(square));
        ++pos.pockets[color][role];
      }
    }
  }

  void AddHordeBoundary() {
    for (const HordeClass& material : HordeBoundaryClasses()) {
      const Position& pos = horde_.Of(material).pos;
      Add(pos, kWhite);
      if (Count(pos.Occupied()) <= 3) Add(pos, kBlack);
    }
  }

  // Minor pieces are where rules differ, so their classes go further. Variants that have no
  // material rule, or that of standard chess, need few.
  void AddMaterialClasses() {
    const bool few = (traits().standard_rules && variant_ != Variant::kStandard) ||
                     traits().EitherWinsBy(WayToWin::kMateOrHill) ||
                     traits().EitherWinsBy(WayToWin::kRace);
    const std::vector<Army> armies = ArmiesUpTo(3);
    for (const Army& own : armies) {
      for (const Army& other : armies) {
        const int men = own.Size() + other.Size();
        if (men <= 2) {
          for (Color side : kColors) AddClass(side, own, other);
        } else if (!few && men <= (IsMinorsOnly(own) && IsMinorsOnly(other) ? 5 : 3)) {
          AddClass(random_.AnyColor(), own, other);
        }
      }
    }
  }

  // A quiet placement, so that the material is what decides.
  void AddClass(Color side, const Army& own, const Army& other) {
    for (int tries = 0; tries < kTriesPerPosition; ++tries) {
      Position pos = EmptyBoard();
      for (Color color : kColors) PlaceKing(pos, color);
      random_.Place(pos, side, own);
      random_.Place(pos, Opponent(side), other);
      AddVariantState(pos);
      if (!MakeAskable(pos) || InCheck(pos)) continue;
      const auto captures = [&](Move move) { return pos.IsCapture(move); };
      if (std::ranges::any_of(LegalMoves(pos), captures)) continue;
      Add(pos, side);
      return;
    }
  }

  void AddFamily(bool (QuestionMaker::*set_up)(Position&)) {
    int made = 0;
    for (int tries = kPositionsPerFamily * kTriesPerPosition; tries > 0; --tries) {
      Position pos = EmptyBoard();
      if (!(this->*set_up)(pos) || !MakeAskable(pos)) continue;
      for (Color side : kColors) Add(pos, side);
      if (++made == kPositionsPerFamily) return;
    }
  }

  // A few men in a corner, and hardly a choice of move.
  bool SetUpForcedLine(Position& pos) {
    const Bitboard near = KingSetAttacks(KingSetAttacks(Bit(random_.AnyOf(kEdges))));
    PlaceKing(pos, pos.turn, near & kEdges);
    PlaceKing(pos, Opponent(pos.turn), random_.OneIn(4) ? kAllSquares : near);
    PlaceAnyMen(pos, 4, near);
    AddVariantState(pos);
    if (!MakeAskable(pos)) return false;
    const MoveList moves = LegalMoves(pos);
    return moves.size() <= 2 && std::ranges::any_of(moves, [&](Move move) {
             return pos.IsCapture(move) || EndingOf(Played(pos, move)).IsOver();
           });
  }

  // Pairs of locked pawns across the board, with the kings behind them. Many have a flaw: a gap, a
  // bishop that can take a pawn, or a stray man.
  bool SetUpWall(Position& pos) {
    const int rank = 2 + random_.Below(3);
    for (int file = random_.Below(2); file < 8; file += random_.OneIn(3) ? 3 : 2) {
      pos.Put(kWhite, kPawn, SquareAt(file, rank));
      pos.Put(kBlack, kPawn, SquareAt(file, rank + 1));
    }
    for (Color color : kColors) {
      const Bitboard home = RanksBehind(color, rank + color);
      PlaceKing(pos, color, home);
      for (int bishops = random_.Below(3); bishops > 0; --bishops) {
        const Bitboard shade = SameShade(First(pos.Men(color, kPawn)));
        random_.Place(pos, color, kBishop, home & (random_.OneIn(5) ? ~shade : shade));
      }
    }
    if (random_.OneIn(3)) PlaceAnyMen(pos, 1, kAllSquares);
    return true;
  }

  // A pawn has just made its double step, and is blocked: beside a wall, or as one of the last men.
  bool SetUpEnPassant(Position& pos) {
    const Color mover = Opponent(pos.turn);
    const bool walled = random_.OneIn(2) && SetUpWall(pos);
    const Bitboard file = FileMask(random_.Below(8));
    const Bitboard pawn = file & RelativeRankMask(mover, 3);
    const Bitboard passed = Forward(pos.turn, pawn);
    const Bitboard captor = random_.OneIn(2) ? East(pawn) : West(pawn);
    pos.Remove(file | captor);
    random_.Place(pos, mover, kPawn, pawn);
    random_.Place(pos, pos.turn, kPawn, Forward(mover, pawn));
    random_.Place(pos, pos.turn, kPawn, captor);
    if (walled) random_.Place(pos, mover, kPawn, Forward(pos.turn, captor));
    for (Color color : kColors) PlaceKing(pos, color);
    if (!walled) PlaceAnyMen(pos, 1, kAllSquares);
    pos.en_passant = First(passed);
    return MakeAskable(pos) && LegalEnPassant(pos) != kNoSquare;
  }

  // The rook that may castle is one of the last men, and the enemy is close.
  bool SetUpCastling(Position& pos) {
    const Color owner = traits().HasHorde() ? kBlack : random_.AnyColor();
    const Bitboard home = RelativeRankMask(owner, 0);
    const bool shuffled = variant_ == Variant::kChess960;
    PlaceKing(pos, owner, home & (shuffled ? ~kCorners : FileMask(4)));
    random_.Place(pos, owner, kRook, home & (shuffled ? kAllSquares : kCorners));
    pos.castling_files[owner] = 1 << FileOf(First(pos.Men(kRook)));
    PlaceKing(pos, Opponent(owner));
    PlaceAnyMen(pos, 3, RanksBehind(owner, owner == kWhite ? 3 : 4));
    return true;
  }

  RandomPlacer random_;
  HordeExampleMaker horde_;
  bool both_sides_;
  std::vector<Question>& questions_;
  Variant variant_ = Variant::kStandard;
};

}  // namespace

bool MakeAskable(Position& setup) {
  if (FindSetupFault(setup) != SetupFault::kNone) return false;
  setup = *Validate(setup);
  return !Checkers(setup, Opponent(setup.turn)) && !Several(Checkers(setup, setup.turn)) &&
         !EndingOf(setup).IsOver();
}

std::vector<Question> GenerateQuestions(const QuestionOptions& options) {
  std::vector<Question> questions;
  QuestionMaker maker(options, questions);
  size_t last_round = 0;
  do {
    last_round = questions.size();
    for (Variant variant : options.variants) maker.AddRound(variant);
  } while (questions.size() < options.count && !options.variants.empty());
  if (options.count > 0 && options.count < questions.size()) {
    maker.ShuffleFrom(last_round);
    questions.resize(options.count);
  }
  return questions;
}

}  // namespace flagfall
