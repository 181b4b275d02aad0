#include "adjudicator/prover/proofs/relaxed_search.h"

#include <algorithm>
#include <cassert>

#include "adjudicator/board/board.h"
#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/cloud_mate.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

// In place of a cloud's index, when that is not known.
constexpr uint32_t kNewCloud = ~uint32_t{0};

// Antichess is missing because a piece of the cloud could force a capture, or be forced to one.
constexpr VariantSet kRelaxingIsSoundIn =
    kStandardChess.With({Variant::kKingOfTheHill, Variant::kThreeCheck, Variant::kHorde,
                         Variant::kAtomic, Variant::kCrazyhouse});

// Whether taking a piece does more than moving to its square would, had it not been there.
bool CapturesHaveSideEffects(const Position& pos) {
  return pos.traits().explosions || pos.traits().drops;
}

// Unlike Played(), it counts no checks.
Position Moved(const Position& pos, Move move) {
  if (pos.traits().explosions) return After<Atomic>(pos, move);
  return pos.traits().drops ? After<Crazyhouse>(pos, move) : After<Standard>(pos, move);
}

// The moves of `movers` to `targets`, with no regard for checks.
void ListMoves(const Position& pos, Bitboard movers, Bitboard targets, MoveList& moves) {
  // The horde's pawns move as any others do, and from the first rank too.
  EmitMoves<Horde>(pos, movers, targets, moves);
  if (pos.traits().explosions) targets &= ~pos.Occupied();
  for (Square king : Squares(movers & pos.Men(kKing))) {
    moves.Add(kKing, king, KingAttacks(king) & targets);
  }
}

// Pieces whose squares matter now: those that may castle or shield a king, and all during a check.
Bitboard EngagedPieces(const Position& pos) {
  Bitboard engaged = pos.CastlingRooks(pos.turn);
  for (Square king : Squares(pos.Men(kKing))) {
    const Color enemy = Opponent(pos.ColorAt(king));
    if (pos.NonKingAttackers(king, enemy, pos.Occupied())) return kAllSquares;
    engaged |= pos.Shields(king, enemy);
  }
  return engaged;
}

// The pawns of the side to move that have a free file and no capture en passant.
Bitboard Runners(const Position& pos) {
  if (pos.en_passant != kNoSquare) return 0;
  const Color them = Opponent(pos.turn);
  return ~FileAhead(them, pos.Occupied());
}

// Whether any piece has a move, so that a cloud may come about at once.
bool HasMobilePiece(const Position& pos) {
  return ContactAttacks(pos, kWhite, pos.Occupied() & ~pos.Men(kPawn) & ~pos.Men(kKing)) &
         ~pos.Occupied();
}

}  // namespace

void RelaxedSearch::Start(const Position& root, Color winner) {
  root_ = root;
  winner_ = winner;
  // Only a composed Atomic position leaves a king to be taken.
  const bool applies = kRelaxingIsSoundIn.Has(root.variant) && !Checkers(root, Opponent(root.turn));
  Begin(applies && HasMobilePiece(root) ? Stage::kBothSides : Stage::kGivenUp);
}

void RelaxedSearch::Begin(Stage stage) {
  // A wild swarm does not know what it captures with, or what is taken from it.
  stage_ = stage == Stage::kWildLoser && CapturesHaveSideEffects(root_) ? Stage::kLoserOnly : stage;
  if (stage == Stage::kGivenUp) return;
  table_.Reset(false);
  clouds_.Reset();
  cloud_ids_.clear();
  pending_ = PositionTable::kNone;
}

RelaxedSearch::Outcome RelaxedSearch::Resume(uint64_t until, Budget& budget) {
  budget_ = &budget;
  while (stage_ != Stage::kGivenUp) {
    const bool is_fresh = table_.size() == 0;
    if (!is_fresh && pending_ == PositionTable::kNone) return Outcome::kProven;
    if (budget.spent() >= until || budget.IsUsedUp()) return Outcome::kPaused;
    if (is_fresh) {
      if (Store(root_, Cloud(), kNewCloud)) continue;
    } else {
      const PositionTable::Node& node = table_[pending_];
      pending_ = node.parent;
      if (Expand(node.pos, node.tag)) continue;
    }
    Begin(static_cast<Stage>(static_cast<int>(stage_) + 1));
  }
  return Outcome::kFailed;
}

void RelaxedSearch::ForEachState(
    absl::FunctionRef<void(const Position&, const Cloud&)> visit) const {
  for (uint32_t index = 0; index < table_.size(); ++index) {
    visit(table_[index].pos, clouds_[table_[index].tag]);
  }
}

bool RelaxedSearch::Expand(const Position& pos, uint32_t cloud_id) {
  budget_->Spend();
  const Cloud& cloud = clouds_[cloud_id];
  if (!MoveKnownPieces(pos, cloud_id) || !CaptureFromCloud(pos, cloud)) return false;
  // A move within the cloud changes nothing that is known.
  return !cloud.Region(pos.turn) ||
         (CaptureByCloud(pos, cloud) && Enter(AfterPassing(pos), cloud, cloud_id, kAllSquares));
}

bool RelaxedSearch::MoveKnownPieces(const Position& pos, uint32_t cloud_id) {
  const Color us = pos.turn;
  const Cloud& cloud = clouds_[cloud_id];
  // A piece that is dropped may go anywhere, so there is little hope of a proof.
  for (Square square : Squares(pos.HasPocket(us) ? ~pos.Occupied() : 0)) {
    Position dropped = pos;
    dropped.Put(us, kKnight, square);  // Any role will do for a shield.
    if (!IsSurelyInCheck(dropped, cloud, us)) return false;
  }
  MoveList moves;
  ListMoves(pos, pos.Men(us), ~pos.Men(us) & ~pos.Men(kKing), moves);
  EmitEnPassant(pos, moves, [](Move /*move*/) { return true; });
  if (pos.castling_files[us]) EmitCastling(pos, pos.King(us), kAllSquares, moves);
  return std::ranges::all_of(moves, [&](Move move) { return Make(pos, move, cloud, cloud_id); });
}

bool RelaxedSearch::CaptureFromCloud(const Position& pos, const Cloud& cloud) {
  const Color us = pos.turn;
  // Where captures have no side effects, only a pawn's differs from a move to an empty square.
  const Bitboard captors = CapturesHaveSideEffects(pos) ? pos.Men(us) : pos.Men(us, kPawn);
  const Bitboard attacked = CapturesHaveSideEffects(pos) ? pos.AttackMap(us, pos.Occupied())
                                                         : PawnSetAttacks(us, captors);
  for (const Swarm& swarm : cloud.swarms()) {
    const Bitboard prey = swarm.region & ~pos.Occupied() & attacked;
    if (swarm.color == us || !prey) continue;
    const Cloud rest = cloud.WithoutOneOf(swarm);
    for (Square square : Squares(prey)) {
      Position placed = pos;
      placed.Put(swarm.color, swarm.IsWild() ? kKnight : swarm.role, square);
      MoveList moves;
      ListMoves(placed, captors, Bit(square), moves);
      for (Move move : moves) {
        if (!Make(placed, move, rest, kNewCloud)) return false;
      }
    }
  }
  return true;
}

bool RelaxedSearch::CaptureByCloud(const Position& pos, const Cloud& cloud) {
  const Color them = Opponent(pos.turn);
  for (const Swarm& swarm : cloud.swarms()) {
    if (swarm.color == them) continue;
    // A wild swarm's sideways steps also stand for its pawns' captures en passant.
    const Bitboard attacked = swarm.StepsFrom(swarm.region & ~pos.Occupied());
    for (Square square : Squares(attacked & pos.Men(them) & ~pos.Men(kKing))) {
      if (!CaptureBySwarm(pos, cloud, swarm, square)) return false;
    }
    if (!CapturesHaveSideEffects(pos)) continue;
    for (const Swarm& victims : cloud.swarms()) {
      if (victims.color != them) continue;
      for (Square square : Squares(attacked & victims.region & ~pos.Occupied())) {
        Position placed = pos;
        placed.Put(them, victims.role, square);
        if (!CaptureBySwarm(placed, cloud.WithoutOneOf(victims), swarm, square)) return false;
      }
    }
  }
  return true;
}

bool RelaxedSearch::CaptureBySwarm(const Position& pos, const Cloud& cloud, const Swarm& swarm,
                                   Square square) {
  if (swarm.IsWild()) {
    Position next = AfterPassing(pos);
    next.Remove(Bit(square));
    return Enter(next, cloud.WithWildOn(swarm, square), kNewCloud, kAllSquares);
  }
  // It makes no difference where the captor comes from.
  const Square from = First(swarm.StepsFrom(Bit(square)) & swarm.region & ~pos.Occupied());
  Position placed = pos;
  placed.Put(swarm.color, swarm.role, from);
  return Enter(Moved(placed, {from, square, swarm.role, MoveKind::kNormal}),
               cloud.WithoutOneOf(swarm), kNewCloud, kAllSquares);
}

bool RelaxedSearch::Make(const Position& pos, Move move, const Cloud& cloud, uint32_t cloud_id) {
  const Position next = Moved(pos, move);
  return Enter(next, cloud, cloud_id,
               OpensAnyLine(pos, move) ? kAllSquares : pos.Occupied() & ~next.Occupied());
}

bool RelaxedSearch::Enter(Position pos, const Cloud& cloud, uint32_t cloud_id, Bitboard vacated) {
  const Color mover = Opponent(pos.turn);
  if (pos.traits().explosions) {
    if (!pos.Men(mover, kKing)) return true;  // No move may blow up the mover's own king.
    if (!pos.Men(pos.turn, kKing)) return mover != winner_;
  }
  if (IsSurelyInCheck(pos, cloud, mover)) return true;
  if (mover == winner_ && MayHaveWon(pos, cloud, vacated)) return false;
  if (IsLost(pos, cloud)) return true;
  for (Color color : kColors) {
    pos.castling_files[color] &= pos.Men(color, kRook) >> (56 * color);
  }
  return Store(pos, cloud, cloud_id);
}

bool RelaxedSearch::MayHaveWon(Position& pos, const Cloud& cloud, Bitboard vacated) const {
  switch (pos.WayOf(winner_)) {
    case WayToWin::kMate:
    case WayToWin::kMateOrExplosion:
      return CloudMayMate(pos, cloud, vacated);
    case WayToWin::kMateOrHill:
      return KingOfTheHill::SuddenEnding(pos).IsOver() || CloudMayMate(pos, cloud, vacated);
    case WayToWin::kMateOrChecks:
      return CloudMayCheck(pos, cloud, vacated) &&
             (--pos.checks_needed[winner_] == 0 || CloudMayMate(pos, cloud, vacated));
    case WayToWin::kCaptureAll:
      assert(!cloud.Region(pos.turn));
      return !pos.Men(pos.turn);
    case WayToWin::kRunOutOfMoves:
    case WayToWin::kRace:
      break;
  }
  return true;
}

bool RelaxedSearch::IsLost(const Position& pos, const Cloud& cloud) const {
  switch (pos.WayOf(winner_)) {
    case WayToWin::kMate:
    case WayToWin::kMateOrExplosion:
    case WayToWin::kMateOrChecks:
      return !(pos.Men(winner_) & ~pos.Men(kKing)) && !cloud.Region(winner_) && !pos.traits().drops;
    case WayToWin::kMateOrHill:
      return KingOfTheHill::SuddenEnding(pos).IsOver();
    case WayToWin::kCaptureAll:
    case WayToWin::kRunOutOfMoves:
    case WayToWin::kRace:
      break;
  }
  return false;
}

Bitboard RelaxedSearch::LoosePieces(const Position& pos) const {
  const Color us = pos.turn;
  const bool is_followed = us == winner_
                               ? stage_ == Stage::kWildLoser || stage_ == Stage::kLoserOnly
                               // Every piece of a horde has to be accounted for.
                               : stage_ == Stage::kWinnerOnly || pos.traits().IsHorde(us);
  if (is_followed) return 0;
  // A promoted piece goes back to being a pawn when it is taken.
  Bitboard pieces = pos.Men(us) & ~pos.Men(kKing) & ~pos.promoted;
  pieces &= ~pos.Men(kPawn) | (stage_ == Stage::kWildLoser ? Runners(pos) : 0);
  return pieces ? pieces & ~EngagedPieces(pos) : 0;
}

bool RelaxedSearch::Store(Position pos, Cloud cloud, uint32_t cloud_id) {
  if (cloud.Absorb(pos, LoosePieces(pos), stage_ == Stage::kWildLoser) || cloud_id == kNewCloud) {
    if (!clouds_.MakeRoom(1, *budget_)) return false;
    const auto known = cloud_ids_.find(cloud);
    cloud_id = known != cloud_ids_.end() ? known->second : clouds_.Add(cloud);
    if (known == cloud_ids_.end()) cloud_ids_.emplace(clouds_[cloud_id], cloud_id);
  }
  if (!table_.MakeRoom(1, *budget_)) return false;
  const uint32_t index = table_.Add(pos, pending_, {}, cloud_id);
  if (index == PositionTable::kNone) return true;
  budget_->Spend();
  pending_ = index;
  return true;
}

}  // namespace flagfall
