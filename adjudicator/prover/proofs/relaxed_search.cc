#include "adjudicator/prover/proofs/relaxed_search.h"

#include <utility>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/cloud_mate.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

// In place of a cloud's index, when that is not known.
constexpr uint32_t kNewCloud = ~uint32_t{0};

// The variants in which men move and capture as in standard chess.
bool CanRelax(Variant variant) {
  return HasStandardRules(variant) || variant == Variant::kKingOfTheHill ||
         variant == Variant::kThreeCheck || variant == Variant::kHorde;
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
  return ~FloodForward(them, Forward(them, pos.Occupied()), kAllSquares);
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

  Begin(CanRelax(root.variant) && HasMobilePiece(root) ? Stage::kBothSides : Stage::kGivenUp);
}

void RelaxedSearch::Begin(Stage stage) {
  stage_ = stage;
  if (stage == Stage::kGivenUp) return;
  table_.Reset(false);
  pending_.clear();
  clouds_.clear();
  cloud_ids_.clear();
  Store(root_, Cloud(), kNewCloud);
}

RelaxedSearch::Outcome RelaxedSearch::Resume(uint64_t until, Budget& budget) {
  while (stage_ != Stage::kGivenUp) {
    if (pending_.empty()) return Outcome::kProven;
    if (budget.spent() >= until || budget.IsUsedUp()) return Outcome::kPaused;
    const PositionTable::Node& node = table_[pending_.back()];
    pending_.pop_back();
    if (Expand(node.pos, node.tag, budget)) continue;
    Begin(static_cast<Stage>(static_cast<int>(stage_) + 1));
  }
  return Outcome::kFailed;
}

bool RelaxedSearch::Expand(const Position& pos, uint32_t cloud_id, Budget& budget) {
  const Cloud cloud = clouds_[cloud_id];
  // Each swarm adds captures of its own, and captures of it by pawns.
  const size_t most_moves = MoveList::kCapacity + 200 * cloud.swarms().size();
  if (!table_.MakeRoom(most_moves, budget)) return false;
  const bool safe = ExpandKnownMen(pos, cloud, cloud_id) && ExpandCloud(pos, cloud, cloud_id);
  budget.Spend(std::exchange(entered_, 0));
  return safe;
}

bool RelaxedSearch::ExpandKnownMen(const Position& pos, const Cloud& cloud, uint32_t cloud_id) {
  const Color us = pos.turn;
  const Bitboard targets = ~pos.Men(us) & ~pos.Men(kKing);
  MoveList moves;
  // The horde's pawns move as any others do, and from the first rank too.
  EmitMoves<Horde>(pos, pos.Men(us), targets, moves);
  EmitEnPassant(pos, moves, [](Move /*move*/) { return true; });
  for (Square king : Squares(pos.Men(us, kKing))) {
    moves.Add(kKing, king, KingAttacks(king) & targets);
    EmitCastling(pos, king, kAllSquares, moves);
  }
  for (Move move : moves) {
    const Position next = After<Standard>(pos, move);
    if (!Enter(next, cloud, cloud_id, pos.Occupied() & ~next.Occupied())) return false;
  }
  // Only for a pawn is taking a piece of the cloud unlike moving to an empty square.
  for (const Swarm& swarm : cloud.swarms()) {
    const Bitboard prey = swarm.region & ~pos.Occupied() & PawnSetAttacks(us, pos.Men(us, kPawn));
    if (swarm.color == us || !prey) continue;
    const Cloud rest = cloud.WithoutOneOf(swarm);
    for (Square square : Squares(prey)) {
      Position placed = pos;
      placed.Put(swarm.color, kKnight, square);  // Any role will do for a victim.
      moves.clear();
      EmitPawnMoves<Standard>(placed, pos.Men(us, kPawn), Bit(square), moves);
      for (Move move : moves) {
        if (!Enter(After<Standard>(placed, move), rest, kNewCloud, Bit(move.from))) return false;
      }
    }
  }
  return true;
}

bool RelaxedSearch::ExpandCloud(const Position& pos, const Cloud& cloud, uint32_t cloud_id) {
  const Color us = pos.turn;
  if (!cloud.Region(us)) return true;
  for (const Swarm& swarm : cloud.swarms()) {
    if (swarm.color != us) continue;
    // A wild swarm's sideways steps also stand for its pawns' captures en passant.
    const Bitboard prey =
        swarm.StepsFrom(swarm.region & ~pos.Occupied()) & pos.Men(Opponent(us)) & ~pos.Men(kKing);
    for (Square square : Squares(prey)) {
      Position next = AfterPassing(pos);
      next.Remove(Bit(square));
      if (!swarm.IsWild()) next.Put(us, swarm.role, square);
      const Cloud rest =
          swarm.IsWild() ? cloud.WithWildOn(swarm, square) : cloud.WithoutOneOf(swarm);
      if (!Enter(next, rest, kNewCloud, kAllSquares)) return false;
    }
  }
  return Enter(AfterPassing(pos), cloud, cloud_id, kAllSquares);
}

bool RelaxedSearch::Enter(Position pos, const Cloud& cloud, uint32_t cloud_id, Bitboard vacated) {
  ++entered_;
  if (IsSurelyInCheck(pos, cloud, Opponent(pos.turn))) return true;
  if (pos.turn != winner_ && MayHaveWon(pos, cloud, vacated)) return false;
  if (pos.variant == Variant::kKingOfTheHill) {
    if (KingOfTheHill::SuddenEnding(pos).IsOver()) return true;
  } else if (!(pos.Men(winner_) & ~pos.Men(kKing)) && !cloud.Region(winner_) && !HuntsHorde()) {
    return true;
  }
  for (Color color : kColors) {
    pos.castling_files[color] &= pos.Men(color, kRook) >> (56 * color);
  }
  return Store(pos, cloud, cloud_id);
}

bool RelaxedSearch::MayHaveWon(const Position& pos, const Cloud& cloud, Bitboard vacated) const {
  if (HuntsHorde()) return !pos.Men(kWhite);
  if (pos.variant == Variant::kThreeCheck) return CloudMayCheck(pos, cloud, vacated);
  if (pos.variant == Variant::kKingOfTheHill && KingOfTheHill::SuddenEnding(pos).IsOver())
    return true;
  return CloudMayMate(pos, cloud, vacated);
}

bool RelaxedSearch::Store(Position pos, Cloud cloud, uint32_t cloud_id) {
  const Color us = pos.turn;
  const bool as_wild = stage_ == Stage::kWildLoser;
  Bitboard men = pos.Men(us) & ~pos.Men(kKing);
  if (us == winner_ ? stage_ != Stage::kBothSides : HuntsHorde()) men = 0;
  men &= ~pos.Men(kPawn) | (as_wild ? Runners(pos) : 0);
  if (men) men &= ~EngagedPieces(pos);
  if (cloud.Absorb(pos, men, as_wild) || cloud_id == kNewCloud) {
    if (clouds_.size() == kMostClouds) return false;
    const auto [entry, is_new] = cloud_ids_.try_emplace(cloud, clouds_.size());
    if (is_new) clouds_.push_back(cloud);
    cloud_id = entry->second;
  }
  const uint32_t index = table_.Add(pos, PositionTable::kNone, {}, cloud_id);
  if (index != PositionTable::kNone) pending_.push_back(index);
  return true;
}

}  // namespace flagfall
