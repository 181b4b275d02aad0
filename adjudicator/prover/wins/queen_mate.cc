#include "adjudicator/prover/wins/queen_mate.h"

#include <optional>
#include <utility>

#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/wins/guided/mate_spotter.h"
#include "adjudicator/prover/wins/walk.h"

namespace flagfall {
namespace {

// Where a guarded queen mates a king on `square`.
Bitboard PostsBeside(Square square) {
  if (Has(kCorners, square)) return KingAttacks(square);
  return Has(kEdges, square) ? KingAttacks(square) & RookRays(square) & ~kEdges : 0;
}

// The squares that have one of `posts` straight in front of them.
Bitboard EdgesBehind(Bitboard posts) {
  return (posts & RankMask(1)) >> 8 | (posts & RankMask(6)) << 8 | (posts & FileMask(1)) >> 1 |
         (posts & FileMask(6)) << 1;
}

class QueenMate {
 public:
  QueenMate(const Position& pos, const Goal& goal, Rng& rng)
      : walk_(pos, rng),
        pos_(walk_.pos()),
        goal_(goal),
        winner_(goal.winner),
        loser_(goal.loser()),
        rng_(rng) {}

  const Walk& walk() const { return walk_; }

  bool Run() {
    while (!walk_.IsFull() && !goal_.IsPastLimit(pos_)) {
      const bool attacking = pos_.turn == winner_;
      if (attacking && walk_.length() < 2 && MateInOne()) return true;
      const Square king = pos_.King(pos_.turn);
      if (pos_.NonKingAttackers(king, Opponent(pos_.turn), pos_.Occupied())) {
        if (StepAside(king)) continue;
      } else {
        if (walk_.length() >= plan_ends_ && !MakePlan()) return false;
        if (attacking && MateFromPost()) return true;
        if (attacking ? Advance() : GiveWay()) continue;
      }
      plan_ends_ = 0;
      if (!walk_.Improvise(attacking ? pos_.Men(loser_) : ~pos_.Occupied())) {
        return !attacking && Standard::Checkers(pos_, loser_);
      }
    }
    return false;
  }

 private:
  enum class Stage : uint8_t { kFreePawn, kPromote, kMate };

  static constexpr int kPliesPerPlan = 12;
  static constexpr int kMostKingSteps = 12;

  // A plan that has not worked in its time gives way to one with another square for the king.
  bool MakePlan() {
    if (plan_ends_ > 0 && stage_ == Stage::kMate) tried_ |= Bit(edge_);
    plan_ends_ = walk_.length() + kPliesPerPlan;
    path_ = 0;
    if (const Bitboard queens = pos_.Men(winner_, kQueen)) {
      stage_ = Stage::kMate;
      queen_ = rng_.Pick(queens);
      return ChooseSquares(0);
    }
    const Bitboard pawns = pos_.Men(winner_, kPawn);
    const Bitboard runners = pawns & ~Behind(pos_.Men(kPawn));
    if (runners) {
      stage_ = Stage::kPromote;
      queen_ = winner_ == kWhite ? Last(runners) : First(runners);
      path_ = Ahead(Bit(queen_));
      plan_ends_ += 2 * Count(path_);
      return ChooseSquares(Count(path_));
    }
    stage_ = Stage::kFreePawn;
    const Bitboard obstacles = pos_.Men(loser_, kPawn) & Ahead(pawns);
    const Bitboard lone = obstacles & ~Ahead(obstacles) & ~Behind(pos_.Men(kPawn));
    prey_ = lone ? lone : obstacles;
    return prey_ != 0;
  }

  // As the winner's pawns move.
  Bitboard Ahead(Bitboard squares) const { return FileAhead(winner_, squares); }
  Bitboard Behind(Bitboard squares) const { return FileAhead(loser_, squares); }

  // The mate that the loser's king and a guard for the queen can get ready for soonest. The king
  // has `lead` moves more.
  bool ChooseSquares(int lead) {
    Position rest = pos_;
    rest.Remove(Bit(queen_));
    const Bitboard pawns = rest.Men(kPawn);
    const Bitboard attacked = rest.AttackMap(winner_, rest.Occupied());
    const Bitboard pawn_guarded = PawnSetAttacks(loser_, pawns & rest.Men(loser_));
    const Bitboard usable = ~pawn_guarded & ~(pawns & rest.Men(winner_));
    Bitboard open = ~attacked & ~pawns & ~rest.Men(winner_);
    const Bitboard pieces = rest.Men(winner_) & ~pawns & ~rest.Men(kKing);
    Bitboard within_reach = pieces & ~rest.Men(kBishop) ? kAllSquares : 0;
    for (Square bishop : Squares(pieces & rest.Men(kBishop))) within_reach |= SameShade(bishop);

    Bitboard kings = rest.Men(loser_, kKing);
    Bitboard escorts = rest.Men(winner_, kKing);
    Bitboard guarded = attacked;
    for (int moves = 0; moves < kMostKingSteps; ++moves) {
      if (const Bitboard edges = kings & EdgesBehind(guarded & usable) & ~path_ & ~tried_) {
        edge_ = Has(edges, pos_.King(loser_)) ? pos_.King(loser_) : rng_.Pick(edges);
        post_ = rng_.Pick(PostsBeside(edge_) & guarded & usable);
        return true;
      }
      // By then the pieces that hem the king in may have moved.
      if (moves == lead + 2) open = ~pawns & ~PawnSetAttacks(winner_, pawns & rest.Men(winner_));
      kings |= KingSetAttacks(kings) & open;
      if (moves < lead) continue;
      escorts |= KingSetAttacks(escorts) & usable;
      guarded |= KingSetAttacks(escorts) | within_reach;
    }
    return false;
  }

  // Not needed, but a line that passed it by would look absurd.
  bool MateInOne() {
    const std::optional<Move> mate = MateSpotter<Standard>(pos_).Find();
    if (mate) walk_.Play(*mate);
    return mate.has_value();
  }

  // Wherever the king now stands.
  bool MateFromPost() {
    if (stage_ != Stage::kMate) return false;
    const Bitboard others = pos_.Occupied() ^ Bit(queen_);
    const Bitboard posts = PostsBeside(pos_.King(loser_)) & ~pos_.Men(winner_);
    for (Square post : Squares(posts & QueenAttacks(queen_, others))) {
      if (pos_.Attackers(post, winner_, others) && !pos_.NonKingAttackers(post, loser_, others) &&
          walk_.Step(kQueen, queen_, Bit(post))) {
        return true;
      }
    }
    return false;
  }

  // The winner promotes, guards the post, leaves the king its square, and aims the queen.
  bool Advance() {
    if (stage_ == Stage::kFreePawn) return FreePawn();
    if (stage_ == Stage::kPromote && Push()) return true;
    const Bitboard others = pos_.Occupied() ^ Bit(queen_);
    const Bitboard pieces = pos_.Men(winner_) & ~pos_.Men(kPawn) & others;
    if (!pos_.Attackers(post_, winner_, others) && BringGuard(pieces, others)) return true;
    const Bitboard keep_empty = Bit(edge_) | Bit(post_) | path_;
    if (const Bitboard in_the_way =
            pieces & (keep_empty | pos_.Attackers(edge_, winner_, others))) {
      if (MoveAside(First(in_the_way), keep_empty, edge_)) return true;
    }
    if (stage_ == Stage::kPromote) return pieces && MoveAside(rng_.Pick(pieces), keep_empty, edge_);
    // She waits, if need be, from one such square to another.
    const Bitboard ready = PostsFor(kQueen, others);
    if (!walk_.Approach(kQueen, queen_, ready & ~Bit(queen_), ~pos_.Occupied()) &&
        !walk_.Step(kQueen, queen_, walk_.QuietTargets(kQueen, queen_))) {
      return false;
    }
    queen_ = walk_.moves().back().to;
    return true;
  }

  // Where a piece attacks the post, and leaves the king its square.
  Bitboard PostsFor(Role role, Bitboard occupied) const {
    occupied &= ~pos_.Men(loser_, kKing);
    return Attacks(role, winner_, post_, occupied | Bit(edge_)) & ~pos_.Men(winner_) & ~Bit(edge_) &
           ~Attacks(role, winner_, edge_, occupied) & ~path_;
  }

  bool BringGuard(Bitboard pieces, Bitboard occupied) {
    const Bitboard useful = pieces & ~(pos_.Men(kBishop) & ~SameShade(post_));
    for (Square from : Squares(useful)) {
      const Role role = pos_.RoleAt(from);
      const Bitboard posts = PostsFor(role, occupied ^ Bit(from));
      if (walk_.Step(role, from, posts & walk_.QuietTargets(role, from))) return true;
    }
    for (Role role : {kQueen, kRook, kKnight, kBishop, kKing}) {
      if (!(useful & pos_.Men(role))) continue;
      const Square from = rng_.Pick(useful & pos_.Men(role));
      const Bitboard open = role == kKing ? ~pos_.Men(winner_) : ~pos_.Occupied();
      if (walk_.Approach(role, from, PostsFor(role, occupied ^ Bit(from)), open)) return true;
    }
    return false;
  }

  bool Push() {
    const Bitboard steps =
        PawnPushes(winner_, Bit(queen_), ~pos_.Occupied(), RelativeRankMask(winner_, 1));
    if (!walk_.Step(kPawn, queen_, steps & ~Behind(steps))) return false;
    queen_ = walk_.moves().back().to;
    path_ = Ahead(Bit(queen_));
    if (!path_) stage_ = Stage::kMate;
    return true;
  }

  // A pawn takes its way past, or a piece takes a pawn that stands in front of one.
  bool FreePawn() {
    const int plan_ends = std::exchange(plan_ends_, 0);
    const Bitboard pawns = pos_.Men(winner_, kPawn);
    const Bitboard gates = PawnSetAttacks(winner_, pawns) & pos_.Men(loser_);
    if (gates) {
      const Square from = First(PawnSetAttacks(loser_, gates) & pawns);
      if (walk_.Step(kPawn, from, PawnAttacks(winner_, from) & gates)) return true;
    }
    for (Role role : {kRook, kKnight, kBishop, kKing}) {
      for (Square from : Squares(pos_.Men(winner_, role))) {
        Bitboard prey = prey_;
        if (role == kKing) prey &= ~PawnSetAttacks(loser_, pos_.Men(loser_, kPawn));
        if (role == kBishop) prey &= SameShade(from);
        if (!walk_.Step(role, from, Attacks(role, winner_, from, pos_.Occupied()) & prey) &&
            !walk_.Approach(role, from, prey, ~pos_.Men(winner_))) {
          continue;
        }
        if (!FollowsIrreversibleMove(pos_)) plan_ends_ = plan_ends;
        return true;
      }
    }
    return false;
  }

  // If it can, the piece takes nothing from the winner, does not attack `spared`, and stays off
  // `keep_empty`.
  bool MoveAside(Square from, Bitboard keep_empty, Square spared) {
    const Role role = pos_.RoleAt(from);
    Bitboard targets = walk_.QuietTargets(role, from) & ~Bit(queen_);
    const Bitboard threatening = Attacks(role, pos_.turn, spared, pos_.Occupied() ^ Bit(from));
    for (Bitboard worse : {pos_.Men(winner_), threatening, keep_empty}) {
      if (targets & ~worse) targets &= ~worse;
    }
    return walk_.Step(role, from, targets);
  }

  // The loser clears the pawn's path, brings its king, leaves the post unguarded, and waits.
  bool GiveWay() {
    const Square king = pos_.King(loser_);
    const Bitboard pieces = pos_.Men(loser_) & ~pos_.Men(kPawn) & ~Bit(king);
    if (stage_ == Stage::kFreePawn) {
      const Square prey = First(prey_);
      return MoveAside(pieces ? rng_.Pick(pieces) : king, 0, prey);
    }
    const Bitboard others = pos_.Occupied() ^ Bit(queen_);
    const Bitboard keep_empty = path_ | QueenAttacks(post_, others);
    if (pieces & path_ && MoveAside(First(pieces & path_), keep_empty, post_)) return true;
    const Bitboard goal = Bit(edge_) & ~Bit(king) & ~Bit(queen_);
    if (goal && walk_.Approach(kKing, king, goal, ~pos_.Occupied() & ~path_)) return true;
    const Bitboard in_the_way =
        pieces & (Bit(edge_) | pos_.NonKingAttackers(post_, loser_, others));
    if (in_the_way && MoveAside(rng_.Pick(in_the_way), keep_empty, post_)) return true;
    if (Has(path_, king) && MoveAside(king, path_, post_)) return true;

    const Bitboard pushes = Forward(loser_, pos_.Men(loser_, kPawn)) & ~pos_.Occupied() &
                            ~kBackRanks & ~keep_empty & ~PawnAttacks(winner_, pos_.King(winner_));
    if (pushes) {
      const Square to = rng_.Pick(pushes);
      if (walk_.Step(kPawn, Shifted(to, ForwardStep(winner_)), Bit(to))) return true;
    }
    if (pieces && MoveAside(rng_.Pick(pieces), keep_empty, post_)) return true;
    return StepAside(king);
  }

  bool StepAside(Square king) {
    return walk_.Step(kKing, king, walk_.QuietTargets(kKing, king) & ~pos_.Occupied());
  }

  Walk walk_;
  const Position& pos_;
  const Goal& goal_;
  const Color winner_;
  const Color loser_;
  Rng& rng_;

  int plan_ends_ = 0;
  Stage stage_ = Stage::kFreePawn;
  Bitboard prey_ = 0;        // Pawns that keep the winner's from promoting.
  Square queen_ = kA1;       // The queen, or the pawn that is to become one.
  Bitboard path_ = 0;        // What that pawn has yet to cross.
  Square edge_ = kNoSquare;  // For the loser's king.
  Square post_ = kNoSquare;  // Where the queen mates.
  Bitboard tried_ = 0;       // Earlier values of `edge_`.
};

}  // namespace

bool FindQueenMate(const Position& pos, const Goal& goal, Rng& rng, Budget& budget,
                   std::vector<Move>& line) {
  if (!kStandardChess.Has(pos.variant) || budget.IsUsedUp()) return false;
  constexpr int kPliesPerNode = 2;
  QueenMate search(pos, goal, rng);
  const bool mates = search.Run();
  budget.Spend((search.walk().length() + 1) / kPliesPerNode);
  if (!mates || budget.IsUsedUp()) return false;
  line.assign(search.walk().moves().begin(), search.walk().moves().end());
  return true;
}

}  // namespace flagfall
