#include <algorithm>
#include <span>
#include <utility>

#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/steering/planner.h"
#include "adjudicator/prover/steering/squad.h"

namespace flagfall {
namespace {

// The best few of the choices offered.
class Shortlist {
 public:
  struct Choice {
    int merit;
    const Recruit* recruit;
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
  MatePlanner(const Position& pos, Color winner, int boldness, Rng& rng, Plan& plan)
      : pos_(pos),
        winner_(winner),
        loser_(Opponent(winner)),
        boldness_(boldness),
        walls_(FindWalls(pos)),
        squad_(pos, walls_, boldness, rng),
        rng_(rng),
        plan_(plan) {}

  bool Run(Budget& budget) {
    EnlistAttackers();
    Bitboard checkable = 0;
    for (Recruit& recruit : squad_.Of(winner_)) {
      if (recruit.role == kKing) continue;
      const Bitboard region = squad_.TravelOf(recruit).Region();
      checkable |=
          recruit.role == kPawn ? PawnSetAttacks(winner_, region) : Steps(recruit.role, region);
      if (recruit.role >= kRook && Count(checkable) > 40) break;
    }
    if (!checkable) return false;
    Position board = pos_;
    board.Remove(~walls_);
    board.turn = loser_;
    board.castling_files = {};
    board.en_passant = kNoSquare;
    Recruit& king = squad_.King(loser_);
    for (const Shortlist::Choice& spot : MatingSquares(king, checkable)) {
      king_ = spot.square;
      steps_left_ = kStepsPerSquare;
      plan_.size = 0;
      const bool found = Complete(With(board, spot), Bit(king.from));
      budget.Spend(kStepsPerSquare - steps_left_);
      if (found) return true;
    }
    return false;
  }

 private:
  static constexpr int kStepsPerSquare = 24;
  static constexpr int kChoicesPerStep = 3;
  // Merits, against 2 for each move of travel.
  static constexpr int kPerFlightCovered = 7;
  static constexpr int kUnguardedContact = 2;
  // What a flight square counts against a square for the king.
  static constexpr int kPerFlightWithMajor = 1;
  static constexpr int kPerFlightWithMinors = 12;
  static constexpr int kNoMerit = -1000;

  Bitboard PawnsThatCanAdvance(Color color) const {
    return pos_.Men(color, kPawn) & Forward(Opponent(color), ~walls_);
  }

  // At first only the men that mate most easily.
  void EnlistAttackers() {
    const auto has_major = [&] {
      return std::ranges::any_of(squad_.Of(winner_), [](const Recruit& recruit) {
        return recruit.role == kQueen || recruit.role == kRook;
      });
    };
    squad_.EnlistPieces(winner_);
    const int runners = has_major() && boldness_ < 2 ? 1 : 3;
    squad_.EnlistRunners(winner_, runners, {kQueen});
    has_major_ = has_major();
    if (boldness_ > 0) squad_.EnlistRunners(winner_, runners, {kKnight});
    if (!has_major_ || boldness_ > 1) squad_.EnlistPawns(winner_, PawnsThatCanAdvance(winner_));
  }

  void EnlistBlockers() {
    squad_.EnlistPieces(loser_);
    squad_.EnlistRunners(loser_, 3, {kKnight, kRook, kBishop});
    squad_.EnlistPawns(loser_, PawnsThatCanAdvance(loser_));
  }

  Shortlist MatingSquares(Recruit& king, Bitboard checkable) {
    const Bitboard pawn_guarded = PawnSetAttacks(winner_, walls_ & pos_.Men(winner_, kPawn));
    const Bitboard flights = ~(walls_ & pos_.Men(loser_)) & ~pawn_guarded;
    Bitboard squares = squad_.TravelOf(king).Region() & checkable & ~pawn_guarded;
    if (boldness_ == 0 && (squares & kEdges)) squares &= kEdges;
    const Bitboard rival = pos_.Men(winner_, kKing);
    Shortlist best(4 + 2 * boldness_);
    for (Square square : Squares(squares)) {
      const int escapes = Count(KingAttacks(square) & flights);
      const int escort = rival ? Distance(First(rival), square) / 2 : 0;
      best.Offer({-squad_.Cost(king, Bit(square)) - escort -
                      escapes * (has_major_ ? kPerFlightWithMajor : kPerFlightWithMinors),
                  &king, square});
    }
    return best;
  }

  Position With(Position board, const Shortlist::Choice& choice) {
    const Recruit& recruit = *choice.recruit;
    if (recruit.from != kNoSquare && Has(walls_, recruit.from)) board.Remove(Bit(recruit.from));
    board.Put(recruit.color, recruit.role, choice.square);
    plan_.Add(recruit, Bit(choice.square));
    return board;
  }

  bool IsBusy(const Recruit& recruit, Bitboard busy) const {
    if (recruit.from != kNoSquare) return Has(busy, recruit.from);
    return std::ranges::any_of(plan_.Errands(), [&](const Errand& errand) {
      return errand.from == kNoSquare && errand.color == recruit.color &&
             errand.role == recruit.role;
    });
  }

  // Offers the best square from which each of the winner's men would attack `target`.
  void OfferAttackers(const Position& board, Square target, Bitboard escapes, Bitboard busy,
                      Shortlist& best) {
    const bool checking = target == king_;
    const Bitboard occupied = board.Occupied() ^ Bit(king_);
    const Bitboard unsafe = PawnSetAttacks(loser_, board.Men(loser_, kPawn));
    const int defenders = Count(pos_.Men(loser_) & ~walls_) - 1;
    const bool kings_capture = pos_.variant != Variant::kAtomic;
    for (Recruit& recruit : squad_.Of(winner_)) {
      const Role role = recruit.role;
      if (IsBusy(recruit, busy) || (role == kKing && (checking || !kings_capture))) continue;
      Bitboard posts = Attacks(role, loser_, target, occupied) & ~board.Occupied();
      posts &= checking ? ~unsafe : ~Attacks(role, loser_, king_, occupied) & ~check_line_;
      if (!posts) continue;
      posts &= squad_.TravelOf(recruit).Region();
      // A check from next door and one from afar call for quite different help.
      const Bitboard beside = checking ? KingAttacks(king_) : 0;
      for (Bitboard group : {posts & beside, posts & ~beside}) {
        Shortlist::Choice choice{kNoMerit, &recruit, kNoSquare};
        for (Square post : Squares(group)) {
          int merit = kPerFlightCovered * Count(Attacks(role, winner_, post, occupied) & escapes);
          if (Has(KingAttacks(king_), post))
            merit += checking ? -kUnguardedContact : -kPerFlightCovered;
          if (!kings_capture && Has(escapes, post)) merit += kPerFlightCovered;
          // Each square on the line of check is one more that the defenders must keep off.
          if (checking) merit -= Count(Between(post, king_)) * defenders / 2;
          merit -= squad_.Cost(recruit, Bit(post));
          if (role == kKing) merit -= defenders / 2;
          if (merit > choice.merit) choice = {merit, &recruit, post};
        }
        if (group) best.Offer(choice);
      }
    }
  }

  void OfferBlockers(const Position& board, Square flight, Bitboard busy, Shortlist& best) {
    if (Has(board.Occupied(), flight)) return;
    if (squad_.Of(loser_).empty()) EnlistBlockers();
    for (Recruit& recruit : squad_.Of(loser_)) {
      if (IsBusy(recruit, busy) || recruit.role == kKing) continue;
      const Bitboard parries = recruit.role == kPawn ? Bit(checker_) : check_line_ | Bit(checker_);
      if (Attacks(recruit.role, loser_, flight, board.Occupied()) & parries) continue;
      if (!Has(squad_.TravelOf(recruit).Region(), flight)) continue;
      best.Offer({kPerFlightCovered - squad_.Cost(recruit, Bit(flight)), &recruit, flight});
    }
  }

  // Else the loser would be stalemated on the way.
  bool LeavesLastMove(const Position& board) const {
    if (Several(pos_.Men(loser_) & ~walls_) || PawnsThatCanAdvance(loser_)) return true;
    const Bitboard open = OpenSquares(board, board.Occupied() ^ Bit(checker_), loser_, kKing);
    return KingAttacks(king_) & open & ~KingSetAttacks(board.Men(winner_, kKing));
  }

  bool Finish(const Position& board) {
    return LeavesLastMove(board) && SettleMate(board, walls_, plan_);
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
      const Square flight = Has(escapes, checker_) ? checker_ : rng_.Pick(escapes);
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
  Squad squad_;
  Rng& rng_;
  Plan& plan_;  // The king's errand comes first, then the checker's.

  bool has_major_ = false;
  Square king_ = kNoSquare;
  Square checker_ = kNoSquare;
  Bitboard check_line_ = 0;
  int steps_left_ = 0;
};

}  // namespace

bool PlanMate(const Position& pos, Color winner, int boldness, Rng& rng, Budget& budget,
              Plan& plan) {
  return MatePlanner(pos, winner, boldness, rng, plan).Run(budget);
}

bool PlanKingWalk(const Position& pos, Color winner, Bitboard finish, Rng& rng, Plan& plan) {
  plan = {};
  plan.walls = FindWalls(pos);
  const Bitboard open = OpenSquares(pos, plan.walls, winner, kKing);
  const Square king = pos.King(winner);
  Travel travel;
  travel.Measure(kKing, finish & open, open | Bit(king), Bit(king));
  if (!Has(travel.Region(), king)) return false;
  Bitboard path = 0;
  Square step = king;
  for (int left = travel.MovesTo(Bit(king)); left > 0; --left) {
    step = rng.Pick(KingAttacks(step) & travel.Within(left - 1));
    path |= Bit(step);
  }
  plan.Add({king, winner, kKing}, finish & open);
  plan.keep_empty = path;

  plan.keep_unattacked[Opponent(winner)] = path;
  return true;
}

}  // namespace flagfall
