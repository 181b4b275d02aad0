#include "adjudicator/prover/steering/planner.h"

#include <algorithm>
#include <span>
#include <utility>

#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/steering/travel.h"

namespace flagfall {
namespace {

// Pawns, and the pieces that pawns and other such pieces shut in.
Bitboard FindWalls(const Position& pos) {
  Bitboard walls = pos.Occupied() & ~pos.Men(kKing);
  for (Bitboard before = 0; walls != before;) {
    before = walls;
    walls &= ~((KnightSetAttacks(~walls) & pos.Men(kKnight)) |
               (DiagonalSteps(~walls) & pos.DiagonalSliders()) |
               (StraightSteps(~walls) & pos.StraightSliders()));
  }
  return walls;
}

// A man in a role that it has or can get.
struct Recruit {
  Square from;  // kNoSquare for a man in the pocket.
  Role role;
  Square start;  // Where it first has that role.
  int delay;     // The moves until then.
  bool measured;
  Travel travel;
};

// The best few of the choices offered.
class Shortlist {
 public:
  struct Choice {
    int merit;
    Recruit* recruit;
    Color color;
    Square square;
  };

  explicit Shortlist(int length) : length_(std::min<int>(length, choices_.size())) {}

  void Offer(const Choice& choice) {
    int place = size_;
    if (size_ < length_) {
      ++size_;
    } else if (choices_[--place].merit >= choice.merit) {
      return;
    }
    for (; place > 0 && choices_[place - 1].merit < choice.merit; --place) {
      choices_[place] = choices_[place - 1];
    }
    choices_[place] = choice;
  }
  const Choice* begin() const { return choices_.data(); }
  const Choice* end() const { return choices_.data() + size_; }

 private:
  std::array<Choice, 16> choices_;
  int length_;
  int size_ = 0;
};

class MatePlanner {
 public:
  MatePlanner(const Position& pos, Color winner, int boldness, Dice& dice, Plan& plan)
      : pos_(pos),
        winner_(winner),
        loser_(Opponent(winner)),
        boldness_(boldness),
        walls_(FindWalls(pos)),
        dice_(dice),
        plan_(plan) {}

  bool Run(Budget& budget) {
    Enlist(winner_);
    Bitboard checkable = 0;
    for (Recruit& recruit : Recruits(winner_)) {
      if (recruit.role == kKing) continue;
      const Bitboard region = Measured(recruit, winner_).Region();
      checkable |=
          recruit.role == kPawn ? PawnSetAttacks(winner_, region) : Steps(recruit.role, region);
      if (has_major_ && recruit.role >= kRook) break;
    }
    if (!checkable) return false;
    Position board = pos_;
    board.Remove(~walls_);
    board.turn = loser_;
    board.castling_files = {};
    board.en_passant = kNoSquare;
    Recruit king{pos_.King(loser_), kKing, pos_.King(loser_), 0, false, {}};
    for (const Shortlist::Choice& spot : MatingSquares(king, checkable)) {
      king_ = spot.square;
      steps_left_ = kStepsPerSquare;
      plan_.size = 0;
      const bool found = Complete(With(board, {0, &king, loser_, king_}), Bit(king.from));
      budget.Spend(kStepsPerSquare - steps_left_);
      if (found) return true;
    }
    return false;
  }

 private:
  static constexpr int kMostRecruits = 24;
  static constexpr int kStepsPerSquare = 24;
  static constexpr int kChoicesPerStep = 3;
  // Merits, against 2 for each move of travel.
  static constexpr int kPerFlightCovered = 6;
  static constexpr int kContactCheck = 2;

  std::span<Recruit> Recruits(Color color) { return {recruits_[color].data(), counts_[color]}; }

  void AddRecruit(Color color, Square from, Role role, Square start, int delay) {
    if (counts_[color] == kMostRecruits) return;
    Recruit& recruit = recruits_[color][counts_[color]++];
    recruit.from = from;
    recruit.role = role;
    recruit.start = start;
    recruit.delay = delay;
    recruit.measured = false;
    has_major_ |= color == winner_ && (role == kQueen || role == kRook);
  }

  void Enlist(Color color) {
    enlisted_[color] = true;
    for (Role role : {kQueen, kRook, kKnight, kBishop, kKing}) {
      if (role == kKing && color == loser_) continue;
      for (Square from : Squares(pos_.Men(color, role) & ~walls_))
        AddRecruit(color, from, role, from, 0);
      if (role != kKing && pos_.pockets[color][role])
        AddRecruit(color, kNoSquare, role, kNoSquare, 1);
    }
    const Bitboard last_rank = RelativeRankMask(color, 7);
    const Bitboard free_files = FloodForward(Opponent(color), last_rank & ~walls_, ~walls_);
    Bitboard runners = Forward(Opponent(color), free_files) & pos_.Men(color, kPawn);
    const bool well_armed = color == winner_ && has_major_ && boldness_ < 2;
    for (int taken = 0; runners && taken < (well_armed ? 1 : 3); ++taken) {
      const Square from = color == kWhite ? Last(runners) : First(runners);
      runners ^= Bit(from);
      const Square start = First(last_rank & FileMask(FileOf(from)));
      const int delay = 7 - RelativeRank(color, from);
      if (color == winner_) AddRecruit(color, from, kQueen, start, delay);
      if (color == winner_ && boldness_ == 0) continue;
      AddRecruit(color, from, kKnight, start, delay);
      if (color == winner_) continue;
      AddRecruit(color, from, kRook, start, delay);
      AddRecruit(color, from, kBishop, start, delay);
    }
    if (color == winner_ && has_major_ && boldness_ < 2) return;
    for (Square from : Squares(pos_.Men(color, kPawn) & Forward(Opponent(color), ~walls_))) {
      AddRecruit(color, from, kPawn, from, 0);
    }
  }

  const Travel& Measured(Recruit& recruit, Color color) {
    if (std::exchange(recruit.measured, true)) return recruit.travel;
    const Bitboard open = OpenSquares(pos_, walls_, color, recruit.role);
    if (recruit.role == kPawn) {
      recruit.travel.Measure(kKing, Bit(recruit.from),
                             FloodForward(color, Bit(recruit.from), open & ~kBackRanks));
    } else {
      recruit.travel.Measure(recruit.role, recruit.from == kNoSquare ? open : Bit(recruit.start),
                             open);
    }
    return recruit.travel;
  }

  int Noise() { return dice_.Roll(2 + 3 * std::min(boldness_, 6)); }
  int Cost(const Recruit& recruit, Square square) {
    return 2 * (recruit.delay + recruit.travel.MovesTo(square)) + Noise();
  }

  Shortlist MatingSquares(Recruit& king, Bitboard checkable) {
    const Bitboard pawn_guarded = PawnSetAttacks(winner_, walls_ & pos_.Men(winner_, kPawn));
    const Bitboard flights = ~(walls_ & pos_.Men(loser_)) & ~pawn_guarded;
    Bitboard squares = Measured(king, loser_).Region() & checkable & ~pawn_guarded;
    if (boldness_ == 0 && (squares & kEdges)) squares &= kEdges;
    const Bitboard rival = pos_.Men(winner_, kKing);
    Shortlist best(4 + 2 * boldness_);
    for (Square square : Squares(squares)) {
      const int escapes = Count(KingAttacks(square) & flights);
      const int escort = rival ? Distance(First(rival), square) : 0;
      best.Offer(
          {-Cost(king, square) - escort - escapes * (has_major_ ? 1 : 5), &king, loser_, square});
    }
    return best;
  }

  Position With(Position board, const Shortlist::Choice& choice) {
    const Recruit& recruit = *choice.recruit;
    if (recruit.from != kNoSquare && Has(walls_, recruit.from)) board.Remove(Bit(recruit.from));
    board.Put(choice.color, recruit.role, choice.square);
    plan_.errands[plan_.size++] = {recruit.from, choice.color, recruit.role, Bit(choice.square)};
    return board;
  }

  bool IsBusy(const Recruit& recruit, Color color, Bitboard busy) const {
    if (recruit.from != kNoSquare) return Has(busy, recruit.from);
    return std::any_of(
        plan_.errands.begin(), plan_.errands.begin() + plan_.size, [&](const Errand& errand) {
          return errand.from == kNoSquare && errand.color == color && errand.role == recruit.role;
        });
  }

  // Offers the best square from which each of the winner's men would attack `target`.
  void OfferAttackers(const Position& board, Square target, Bitboard escapes, Bitboard busy,
                      Shortlist& best) {
    const bool checking = target == king_;
    const Bitboard occupied = board.Occupied() ^ Bit(king_);
    const Bitboard unsafe = PawnSetAttacks(loser_, board.Men(loser_, kPawn));
    const bool kings_capture = pos_.variant != Variant::kAtomic;
    for (Recruit& recruit : Recruits(winner_)) {
      const Role role = recruit.role;
      if (IsBusy(recruit, winner_, busy) || (role == kKing && (checking || !kings_capture)))
        continue;
      Bitboard posts = Attacks(role, loser_, target, occupied) & ~board.Occupied();
      posts &= checking ? ~unsafe : ~Attacks(role, loser_, king_, occupied) & ~check_line_;
      if (!posts) continue;
      posts &= Measured(recruit, winner_).Region();
      Shortlist own(checking && !has_major_ ? 2 : 1);
      for (Square post : Squares(posts)) {
        int merit = kPerFlightCovered * Count(Attacks(role, winner_, post, occupied) & escapes);
        if (Has(KingAttacks(king_), post)) merit += checking ? kContactCheck : -kPerFlightCovered;
        if (!kings_capture && Has(escapes, post)) merit += kPerFlightCovered;
        own.Offer({merit - Cost(recruit, post), &recruit, winner_, post});
      }
      for (const Shortlist::Choice& choice : own) best.Offer(choice);
    }
  }

  void OfferBlockers(const Position& board, Square flight, Bitboard busy, Shortlist& best) {
    if (Has(board.Occupied(), flight)) return;
    if (!enlisted_[loser_]) Enlist(loser_);
    for (Recruit& recruit : Recruits(loser_)) {
      if (IsBusy(recruit, loser_, busy)) continue;
      const Bitboard parries = recruit.role == kPawn ? Bit(checker_) : check_line_ | Bit(checker_);
      if (Attacks(recruit.role, loser_, flight, board.Occupied()) & parries) continue;
      if (!Has(Measured(recruit, loser_).Region(), flight)) continue;
      best.Offer({kPerFlightCovered - Cost(recruit, flight), &recruit, loser_, flight});
    }
  }

  // The checker waits a move away, where it does not check yet.
  Bitboard WaitingSquares(const Position& board) const {
    const Errand& checker = plan_.errands[1];
    if (checker.role == kPawn) return Forward(loser_, checker.goal);
    const Bitboard occupied = board.Occupied();
    return Attacks(checker.role, winner_, checker_, occupied) & ~occupied &
           ~Attacks(checker.role, winner_, king_, occupied ^ checker.goal);
  }

  bool Finish(const Position& board) {
    const Bitboard waiting = WaitingSquares(board);
    if (!waiting) return false;
    plan_.walls = walls_ & board.Occupied();
    plan_.keep_empty = (board.Occupied() & ~walls_) | check_line_;
    plan_.keep_unattacked[loser_] = check_line_ | Bit(checker_);
    plan_.keep_unattacked[winner_] = Bit(king_);
    for (int index = 2; index < plan_.size; ++index) {
      const Errand& errand = plan_.errands[index];
      if (errand.color != winner_) continue;
      if (errand.role == kKing) plan_.keep_unattacked[loser_] |= errand.goal;
      const Square post = First(errand.goal);
      for (Square flight :
           Squares(Attacks(errand.role, winner_, post, board.Occupied()) & KingAttacks(king_))) {
        plan_.keep_empty |= Between(post, flight);
      }
    }
    plan_.errands[1].goal = waiting;
    return true;
  }

  bool Complete(const Position& board, Bitboard busy) {
    if (steps_left_ == 0) return false;
    --steps_left_;
    Shortlist best(kChoicesPerStep);
    if (plan_.size == 1) {
      const Bitboard flights =
          KingAttacks(king_) & ~board.Men(loser_) & ~board.AttackMap(winner_, board.Occupied());
      OfferAttackers(board, king_, flights, busy, best);
    } else {
      if (plan_.size == 2) {
        checker_ = First(plan_.errands[1].goal);
        check_line_ = Between(checker_, king_);
      }
      Bitboard escapes = 0;
      if (!FindEscapes(board, escapes)) return false;
      if (!escapes) return Finish(board);
      if (plan_.size == Plan::kMostErrands) return false;
      const Square flight = Has(escapes, checker_) ? checker_ : dice_.Pick(escapes);
      OfferAttackers(board, flight, escapes, busy, best);
      if (!has_major_ || boldness_ > 0 || best.begin() == best.end())
        OfferBlockers(board, flight, busy, best);
    }
    for (const Shortlist::Choice& choice : best) {
      const Square from = choice.recruit->from;
      if (Complete(With(board, choice), from == kNoSquare ? busy : busy | Bit(from))) return true;
      --plan_.size;
    }
    return false;
  }

  // The king's ways out. False if the check can be answered in another way, or is none.
  bool FindEscapes(const Position& board, Bitboard& escapes) const {
    const Bitboard occupied = board.Occupied();
    if (!board.NonKingAttackers(king_, winner_, occupied)) return false;
    const Bitboard rival = board.Men(winner_, kKing);
    if (rival && board.Attackers(First(rival), loser_, occupied)) return false;
    if (check_line_ && board.HasPocket(loser_)) return false;
    Position defenders = board;
    defenders.Remove(Bit(king_));
    const Bitboard pawns = board.Men(loser_, kPawn);
    const Bitboard ahead = Forward(loser_, pawns) & ~occupied;
    if ((ahead | Forward(loser_, ahead & RelativeRankMask(loser_, 2))) & check_line_) return false;
    if (PawnSetAttacks(loser_, pawns) & Bit(checker_)) return false;
    defenders.Remove(pawns);
    if (defenders.AttackMap(loser_, occupied) & (check_line_ | Bit(checker_))) return false;
    escapes = KingAttacks(king_) & ~board.AttackMap(winner_, occupied ^ Bit(king_)) &
              ~(pos_.variant == Variant::kAtomic ? occupied : board.Men(loser_));
    return true;
  }

  const Position& pos_;
  const Color winner_;
  const Color loser_;
  const int boldness_;
  const Bitboard walls_;
  Dice& dice_;
  Plan& plan_;  // The king's errand comes first, then the checker's.

  std::array<std::array<Recruit, kMostRecruits>, 2> recruits_;
  std::array<size_t, 2> counts_{};
  std::array<bool, 2> enlisted_{};
  bool has_major_ = false;
  Square king_ = kNoSquare;
  Square checker_ = kNoSquare;
  Bitboard check_line_ = 0;
  int steps_left_ = 0;
};

}  // namespace

bool PlanMate(const Position& pos, Color winner, int boldness, Dice& dice, Budget& budget,
              Plan& plan) {
  return MatePlanner(pos, winner, boldness, dice, plan).Run(budget);
}

bool PlanKingWalk(const Position& pos, Color winner, Bitboard finish, Dice& dice, Plan& plan) {
  plan.walls = FindWalls(pos);
  const Bitboard open = OpenSquares(pos, plan.walls, winner, kKing);
  const Square king = pos.King(winner);
  Travel travel;
  travel.Measure(kKing, finish & open, open | Bit(king), Bit(king));
  if (!Has(travel.Region(), king)) return false;
  Bitboard path = 0;
  Square step = king;
  for (int left = travel.MovesTo(king); left > 0; --left) {
    step = dice.Pick(KingAttacks(step) & travel.Within(left - 1));
    path |= Bit(step);
  }
  plan.errands[0] = {king, winner, kKing, finish & open};
  plan.size = 1;
  plan.keep_empty = path;
  plan.keep_unattacked[winner] = 0;
  plan.keep_unattacked[Opponent(winner)] = path;
  return true;
}

}  // namespace flagfall
