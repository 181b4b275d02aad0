#include <algorithm>
#include <span>
#include <utility>

#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/wins/guided/candidates.h"
#include "adjudicator/prover/wins/guided/planner.h"
#include "adjudicator/prover/wins/guided/weights.h"

namespace flagfall {
namespace {

// The best few of the choices offered.
class Shortlist {
 public:
  struct Choice {
    int merit;
    const Candidate* candidate;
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
  MatePlanner(const Position& pos, Color winner, int attempt, Rng& rng, Plan& plan)
      : pos_(pos),
        winner_(winner),
        loser_(Opponent(winner)),
        attempt_(attempt),
        walls_(FindWalls(pos)),
        candidates_(pos, walls_, attempt, rng),
        rng_(rng),
        plan_(plan) {}

  bool Run(Budget& budget) {
    AddAttackers();
    Bitboard checkable = 0;
    for (Candidate& candidate : candidates_.Of(winner_)) {
      if (candidate.role == kKing) continue;
      const Bitboard region = candidates_.TravelOf(candidate).Region();
      checkable |=
          candidate.role == kPawn ? PawnSetAttacks(winner_, region) : Steps(candidate.role, region);
      if (candidate.role >= kRook && Count(checkable) > 40) break;
    }
    if (!checkable) return false;
    Position board = pos_;
    board.Remove(~walls_);
    board.turn = loser_;
    board.castling_files = {};
    board.en_passant = kNoSquare;
    Candidate& king = candidates_.King(loser_);
    for (const Shortlist::Choice& spot : MatingSquares(king, checkable)) {
      king_ = spot.square;
      steps_left_ = kWeights.steps_per_king_square;
      plan_.size = 0;
      const bool found = Complete(With(board, spot), Bit(king.from));
      budget.Spend(kWeights.steps_per_king_square - steps_left_);
      if (found) return true;
    }
    return false;
  }

 private:
  Bitboard PawnsThatCanAdvance(Color color) const {
    return pos_.Men(color, kPawn) & Forward(Opponent(color), ~walls_);
  }

  // At first only the pieces that mate most easily.
  void AddAttackers() {
    const auto has_major = [&] {
      return std::ranges::any_of(candidates_.Of(winner_), [](const Candidate& candidate) {
        return candidate.role == kQueen || candidate.role == kRook;
      });
    };
    candidates_.AddPieces(winner_);
    const int runners = has_major() && attempt_ < 2 ? 1 : 3;
    candidates_.AddRunners(winner_, runners, {kQueen});
    has_major_ = has_major();
    if (attempt_ > 0) candidates_.AddRunners(winner_, runners, {kKnight});
    if (!has_major_ || attempt_ > 1) candidates_.AddPawns(winner_, PawnsThatCanAdvance(winner_));
  }

  void AddBlockers() {
    candidates_.AddPieces(loser_);
    candidates_.AddRunners(loser_, 3, {kKnight, kRook, kBishop});
    candidates_.AddPawns(loser_, PawnsThatCanAdvance(loser_));
  }

  Shortlist MatingSquares(Candidate& king, Bitboard checkable) {
    const Bitboard pawn_guarded = PawnSetAttacks(winner_, walls_ & pos_.Men(winner_, kPawn));
    const Bitboard flights = ~(walls_ & pos_.Men(loser_)) & ~pawn_guarded;
    Bitboard squares = candidates_.TravelOf(king).Region() & checkable & ~pawn_guarded;
    if (attempt_ == 0 && (squares & kEdges)) squares &= kEdges;
    const Travel& walk = candidates_.TravelOf(king);
    const int per_flight =
        has_major_ ? kWeights.per_flight_with_major : kWeights.per_flight_with_minors;
    // With a queen or a rook, the first attempt hardly ever needs the king to go far.
    if (attempt_ == 0 && has_major_) squares &= walk.Within(walk.MovesTo(squares) + 2);
    const Bitboard rival = pos_.Men(winner_, kKing);
    Shortlist best(kWeights.king_squares + kWeights.king_squares_per_attempt * attempt_);
    for (Square square : Squares(squares)) {
      const int escapes = Count(KingAttacks(square) & flights);
      const int escort = rival ? Distance(First(rival), square) : 0;
      best.Offer({-candidates_.Cost(king, Bit(square)) - escapes * per_flight -
                      escort * kWeights.per_step_from_winners_king,
                  &king, square});
    }
    return best;
  }

  Position With(Position board, const Shortlist::Choice& choice) {
    const Candidate& candidate = *choice.candidate;
    if (candidate.from != kNoSquare && Has(walls_, candidate.from))
      board.Remove(Bit(candidate.from));
    board.Put(candidate.color, candidate.role, choice.square);
    plan_.Add(candidate, Bit(choice.square));
    return board;
  }

  bool IsBusy(const Candidate& candidate, Bitboard busy) const {
    if (candidate.from != kNoSquare) return Has(busy, candidate.from);
    return std::ranges::any_of(plan_.Tasks(), [&](const Task& task) {
      return task.from == kNoSquare && task.color == candidate.color && task.role == candidate.role;
    });
  }

  // Those of `posts` from which a piece attacks the most of `escapes`, and how many that is.
  struct Cover {
    Bitboard posts;
    int escapes;
  };

  // Counts for all squares at once, in binary: bit n of each square's count is in digits[n].
  using Counts = std::array<Bitboard, 3>;

  Counts CountEscapesAttacked(Role role, Bitboard escapes, Bitboard occupied) const {
    Counts digits{};
    for (Square escape : Squares(escapes)) {
      Bitboard carry = Attacks(role, loser_, escape, occupied);
      for (Bitboard& digit : digits) carry &= ~(digit ^= carry);
    }
    return digits;
  }

  static Cover BestCover(const Counts& digits, Bitboard posts) {
    Cover cover{posts, 0};
    for (int place = digits.size() - 1; place >= 0; --place) {
      const Bitboard better = cover.posts & digits[place];
      cover.posts = better ? better : cover.posts;
      cover.escapes |= (better != 0) << place;
    }
    return cover;
  }

  // Offers the best square from which each of the winner's pieces would attack `target`.
  [[gnu::flatten]] void OfferAttackers(const Position& board, Square target, Bitboard escapes,
                                       Bitboard busy, Shortlist& best) {
    const bool checking = target == king_;
    const Bitboard occupied = board.Occupied() ^ Bit(king_);
    const Bitboard unsafe = PawnSetAttacks(loser_, board.Men(loser_, kPawn));
    const int defenders = Count(pos_.Men(loser_) & ~walls_) - 1;
    const bool kings_capture = !pos_.traits().explosions;
    for (Candidate& candidate : candidates_.Of(winner_)) {
      const Role role = candidate.role;
      if (IsBusy(candidate, busy) || (role == kKing && (checking || !kings_capture))) continue;
      Bitboard posts = Attacks(role, loser_, target, occupied) & ~board.Occupied();
      posts &= checking ? ~unsafe : ~Attacks(role, loser_, king_, occupied) & ~check_line_;
      if (!posts) continue;
      const Travel& travel = candidates_.TravelOf(candidate);
      posts &= travel.Region();
      if (!posts) continue;
      const Counts counts = CountEscapesAttacked(role, escapes, occupied);
      // A square next to the king and one afar call for quite different help.
      for (const bool beside : {true, false}) {
        const Bitboard group = posts & (beside ? KingAttacks(king_) : ~KingAttacks(king_));
        if (!group) continue;
        Cover cover = BestCover(counts, group);
        // The first attempt goes the shortest way.
        if (attempt_ == 0) cover.posts &= travel.Within(travel.MovesTo(cover.posts));
        const Square post = rng_.Pick(attempt_ > 1 && rng_.Roll(4) == 0 ? group : cover.posts);
        int merit =
            kWeights.per_flight_covered * cover.escapes - candidates_.Cost(candidate, Bit(post));
        if (beside) merit -= checking ? kWeights.unguarded_contact : kWeights.exposed_guard;
        if (!kings_capture && Has(escapes, post)) merit += kWeights.per_flight_covered;
        // Each square on the line of check is one more that the defenders must keep off.
        if (checking)
          merit -= kWeights.per_square_of_check * Count(Between(post, king_)) * defenders;
        if (checking || role == kKing) {
          const Bitboard guards = pos_.NonKingAttackers(post, loser_, pos_.Occupied());
          merit -= kWeights.per_defender_of_square * Count(guards);
        }
        if (role == kKing) merit -= kWeights.king_as_guard * defenders;
        best.Offer({merit, &candidate, post});
      }
    }
  }

  void OfferBlockers(const Position& board, Square flight, Bitboard busy, Shortlist& best) {
    if (Has(board.Occupied(), flight)) return;
    if (candidates_.Of(loser_).empty()) AddBlockers();
    for (Candidate& candidate : candidates_.Of(loser_)) {
      if (IsBusy(candidate, busy) || candidate.role == kKing) continue;
      const Bitboard parries =
          candidate.role == kPawn ? Bit(checker_) : check_line_ | Bit(checker_);
      if (Attacks(candidate.role, loser_, flight, board.Occupied()) & parries) continue;
      if (!Has(candidates_.TravelOf(candidate).Region(), flight)) continue;
      best.Offer({kWeights.per_flight_covered - candidates_.Cost(candidate, Bit(flight)),
                  &candidate, flight});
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
    Shortlist best(kWeights.choices_per_step);
    if (plan_.size == 1) {
      const Bitboard flights =
          KingAttacks(king_) & ~board.Men(loser_) & ~board.AttackMap(winner_, board.Occupied());
      OfferAttackers(board, king_, flights, busy, best);
    } else {
      if (plan_.size == 2) {
        checker_ = First(plan_.tasks[1].goal);
        check_line_ = Between(checker_, king_);
      }
      Bitboard escapes = 0;
      if (!FindEscapes(board, escapes)) return false;
      if (!escapes) return Finish(board);
      if (plan_.size == Plan::kMostTasks) return false;
      const Square flight = Has(escapes, checker_) ? checker_ : rng_.Pick(escapes);
      OfferAttackers(board, flight, escapes, busy, best);
      if (!has_major_ || attempt_ > 0 || best.begin() == best.end())
        OfferBlockers(board, flight, busy, best);
    }
    for (const Shortlist::Choice& choice : best) {
      const Square from = choice.candidate->from;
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
              ~(pos_.traits().explosions ? occupied : board.Men(loser_));
    return true;
  }

  const Position& pos_;
  const Color winner_;
  const Color loser_;
  const int attempt_;
  const Bitboard walls_;
  Candidates candidates_;
  Rng& rng_;
  Plan& plan_;  // The king's task comes first, then the checker's.

  bool has_major_ = false;
  Square king_ = kNoSquare;
  Square checker_ = kNoSquare;
  Bitboard check_line_ = 0;
  int steps_left_ = 0;
};

}  // namespace

bool PlanMate(const Position& pos, Color winner, int attempt, Rng& rng, Budget& budget,
              Plan& plan) {
  return MatePlanner(pos, winner, attempt, rng, plan).Run(budget);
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
