// Steers the pieces of a plan to their squares, and the others out of the way.
#pragma once

#include <array>
#include <bit>
#include <optional>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/wins/guided/guide.h"
#include "adjudicator/prover/wins/guided/plan.h"
#include "adjudicator/prover/wins/guided/travel.h"
#include "adjudicator/prover/wins/guided/weights.h"

namespace flagfall {

class PlanGuide : public Guide {
 public:
  PlanGuide(const Position& pos, const Plan& plan, Color winner, int attempt, Rng& rng)
      : plan_(plan), winner_(winner), breadth_(attempt == 0 ? kHasty : kThorough), rng_(rng) {
    for (int index = 0; index < plan.size; ++index) {
      const Task& task = plan.tasks[index];
      first_note_ |= uint64_t{task.from} << 8 * index;
      tasks_of_[task.color] |= 1U << index;
      if (task.role == kPawn) continue;
      const Bitboard open = OpenSquares(pos, plan.walls, task.color, task.role);
      const Bitboard from = task.from == kNoSquare ? 0 : Bit(task.from) & ~pos.Men(kPawn);
      travel_[index].Measure(task.role, task.goal, open | from, from ? from : kAllSquares);
    }
    for (Color color : kColors) {
      const Bitboard shunned = plan.keep_unattacked[color];
      for (Role role : {kKnight, kBishop, kRook, kQueen, kKing}) {
        const bool present = pos.Men(color, role);
        in_the_way_[color][role] =
            plan.keep_empty | (present ? SetAttacks(role, shunned, ~plan.walls) : 0);
      }
      in_the_way_[color][kPawn] = plan.keep_empty | PawnSetAttacks(Opponent(color), shunned);
    }
  }

  // The note on a position says where each piece with a task stands, a byte each.
  uint64_t FirstNote() const { return first_note_; }

  uint64_t NoteAfter(uint64_t note, const Position& pos, Move move) const {
    const int index = move.kind == MoveKind::kDrop ? PocketTask(note, pos.turn, move.role)
                                                   : TaskAt(note, move.from);
    if (index >= plan_.size) return note;
    return (note & ~(uint64_t{0xff} << 8 * index)) | uint64_t{move.to} << 8 * index;
  }

  bool IsDoneBy(const Position& pos, Move move) const {
    if (move.to != plan_.target || pos.turn != winner_ || !pos.IsCapture(move)) return false;
    return !plan_.strikes_king || (KingAttacks(move.to) & pos.Men(Opponent(winner_), kKing));
  }

  bool ExpectsMate(const Position& pos) const { return pos.turn == winner_; }

  // The first of these that there is: a step of a task, a piece out of the way, a waiting move.
  template <typename V>
  std::optional<Suggestion> FirstChoice(const Position& pos, uint64_t note) {
    if (!V::kTraits.checks || V::SuddenEnding(pos).IsOver()) return std::nullopt;
    const Color us = pos.turn;
    if (plan_.target != kNoSquare && us == winner_ && Has(pos.Men(Opponent(us)), plan_.target) &&
        pos.Attackers(plan_.target, us, pos.Occupied())) {
      return std::nullopt;
    }
    const Bitboard king = V::kTraits.royal_king[us] ? pos.Men(us, kKing) : 0;
    const KingThreats threats = king ? ThreatsTo(pos, First(king)) : KingThreats{};
    const Bitboard movable = threats.checkers ? king : pos.Men(us) & ~threats.pinned;
    const Bitboard busy = BusyPieces(note);
    // In Atomic a capture would not leave the piece on its square.
    const Bitboard open = ~(V::kTraits.explosions ? pos.Occupied() : pos.Men(us)) & ~busy;
    bool is_held_up = false;
    for (int index : Squares(tasks_of_[us])) {
      const auto from = static_cast<Square>(note >> 8 * index);
      if (from == kNoSquare) return std::nullopt;
      const Task& task = plan_.tasks[index];
      const bool is_pawn = Has(pos.Men(kPawn), from);
      if (Has(task.goal, from) && is_pawn == (task.role == kPawn)) continue;
      if (Has(movable, from)) {
        const std::optional<Move> step =
            is_pawn ? PawnStep<V>(pos, from, task) : PieceStep(pos, from, index, open);
        if (step) return Suggestion{*step, kWeights.progress};
      }
      is_held_up = true;
    }
    const Bitboard idle = movable & ~busy & ~pos.Men(kPawn);
    const Bitboard in_the_way = InTheWay(pos, idle);
    if (const std::optional<Move> move = IdleMove(pos, in_the_way, open)) {
      return Suggestion{*move, kWeights.clearing};
    }
    if (!threats.checkers && (in_the_way || is_held_up)) return std::nullopt;
    if (const std::optional<Move> move = IdleMove(pos, idle, open)) {
      return Suggestion{*move, kWeights.waiting};
    }
    // A king that has to leave its square can come back next time.
    if (king & busy) {
      const Square from = First(king);
      const Bitboard targets = KingAttacks(from) & open & ~plan_.walls;
      if (const std::optional<Move> move = MoveTo(pos, kKing, from, targets)) {
        return Suggestion{*move, kWeights.king_waiting};
      }
    }
    return std::nullopt;
  }

  template <typename V, typename Offer>
  void Suggest(const Position& pos, uint64_t note, Offer offer) {
    Chooser<Offer> chooser(*this, pos, note, offer);
    GenerateMoves<V>(pos, chooser);
  }

 private:
  static constexpr int kPlannedCapture = -40;

  // How many moves of each kind to offer. The first attempt nearly always works with few.
  struct Breadth {
    int per_task;  // Of each cost.
    int idle_pieces;
    int idle_pawns;
  };
  static constexpr Breadth kHasty = {1, 1, 1};
  static constexpr Breadth kThorough = {2, 64, 64};

  static int TaskAt(uint64_t note, Square square) {
    const uint64_t differences = note ^ (kFileA * square);
    return std::countr_zero((differences - kFileA) & ~differences & kFileH) / 8;
  }

  int PocketTask(uint64_t note, Color color, Role role) const {
    int index = 0;
    for (; index < plan_.size; ++index) {
      const Task& task = plan_.tasks[index];
      if ((note >> 8 * index & 0xff) == kNoSquare && task.color == color && task.role == role)
        break;
    }
    return index;
  }

  Bitboard BusyPieces(uint64_t note) const {
    Bitboard busy = 0;
    for (int index = 0; index < plan_.size; ++index) {
      const auto square = static_cast<Square>(note >> 8 * index);
      if (square != kNoSquare) busy |= Bit(square);
    }
    return busy;
  }

  // A legal move to one of `targets`, for a piece that is not pinned, and is the king if that is in
  // check. A check would upset the plan, so it comes last.
  std::optional<Move> MoveTo(const Position& pos, Role role, Square from, Bitboard targets) {
    const Color them = Opponent(pos.turn);
    const Bitboard occupied = pos.Occupied() ^ Bit(from);
    targets &= ~pos.Men(kKing);
    if (role == kKing) {
      while (targets) {
        const Square to = rng_.Pick(targets);
        if (!pos.Attackers(to, them, occupied)) return Move{from, to, role, MoveKind::kNormal};
        targets ^= Bit(to);
      }
    }
    if (!targets) return std::nullopt;
    if (const Bitboard rival = pos.Men(them, kKing)) {
      const Bitboard quiet = targets & ~Attacks(role, them, First(rival), occupied);
      if (quiet) targets = quiet;
    }
    const Bitboard captures = pos.turn == winner_ ? targets & occupied : targets & ~occupied;
    return Move{from, rng_.Pick(captures ? captures : targets), role, MoveKind::kNormal};
  }

  std::optional<Move> PieceStep(const Position& pos, Square from, int index, Bitboard open) {
    const Role role = plan_.tasks[index].role;
    const Travel& travel = travel_[index];
    const Bitboard closer = travel.Within(travel.MovesTo(Bit(from)) - 1);
    return MoveTo(pos, role, from, Attacks(role, pos.turn, from, pos.Occupied()) & open & closer);
  }

  template <typename V>
  static std::optional<Move> PawnStep(const Position& pos, Square from, const Task& task) {
    Bitboard steps = PawnPushes(pos.turn, Bit(from), ~pos.Occupied(), V::DoubleStepRanks(pos));
    if (task.role == kPawn) steps &= FloodForward(Opponent(pos.turn), task.goal, kAllSquares);
    if (!steps) return std::nullopt;
    const Square to = pos.turn == kWhite ? Last(steps) : First(steps);
    if (Has(kBackRanks, to)) return Move{from, to, task.role, MoveKind::kPromotion};
    return Move{from, to, kPawn, MoveKind::kNormal};
  }

  // Whether a piece without a task is in the way on `square`, as the others now stand.
  bool IsInTheWay(Role role, Color color, Square square, Bitboard occupied) const {
    return (Bit(square) & plan_.keep_empty) |
           (Attacks(role, color, square, occupied) & plan_.keep_unattacked[color]);
  }

  // One of `pieces`, of the side to move and without a task, that is in the way. Else none.
  Bitboard InTheWay(const Position& pos, Bitboard pieces) const {
    const std::array<Bitboard, 6>& shunned = in_the_way_[pos.turn];
    Bitboard suspects = 0;
    for (Role role : {kKnight, kBishop, kRook, kQueen, kKing}) {
      suspects |= pos.Men(role) & shunned[role] & pieces;
    }
    for (Square square : Squares(suspects)) {
      if (IsInTheWay(RoleOfPiece(pos, square), pos.turn, square, pos.Occupied()))
        return Bit(square);
    }
    return 0;
  }

  // As Position::RoleAt(), without a branch, for a piece that is not a pawn.
  static Role RoleOfPiece(const Position& pos, Square square) {
    return static_cast<Role>(Has(pos.Men(kKnight) | pos.Men(kRook) | pos.Men(kKing), square) +
                             2 * Has(pos.Men(kBishop) | pos.Men(kRook), square) +
                             4 * Has(pos.Men(kQueen) | pos.Men(kKing), square));
  }

  // One of `pieces`, which have no task, goes where it is not in the way.
  std::optional<Move> IdleMove(const Position& pos, Bitboard pieces, Bitboard open) {
    while (pieces) {
      const Square from = rng_.Pick(pieces);
      const Role role = RoleOfPiece(pos, from);
      const Bitboard targets = Attacks(role, pos.turn, from, pos.Occupied()) & open & ~plan_.walls;
      // Best is a square that stays out of the way wherever the others go.
      Bitboard clear = targets & ~in_the_way_[pos.turn][role];
      for (Square to : Squares(clear || Several(pieces) ? 0 : targets & ~plan_.keep_empty)) {
        if (!IsInTheWay(role, pos.turn, to, pos.Occupied() ^ Bit(from))) clear |= Bit(to);
      }
      if (const std::optional<Move> move = MoveTo(pos, role, from, clear)) return move;
      pieces ^= Bit(from);
    }
    return std::nullopt;
  }

  template <typename Offer>
  class Chooser : public MoveSink {
   public:
    Chooser(PlanGuide& guide, const Position& pos, uint64_t note, Offer& offer)
        : guide_(guide),
          pos_(pos),
          note_(note),
          offer_(offer),
          enemies_(pos.Men(Opponent(pos.turn))),
          busy_(guide.BusyPieces(note)) {
      if (pos.turn == guide.winner_ && guide.plan_.target != kNoSquare) {
        prize_ = Bit(guide.plan_.target) & enemies_;
      }
    }

    // Castling, en passant and explosions, of which only the planned one is wanted.
    void Add(Move move) {
      if (guide_.IsDoneBy(pos_, move)) offer_(move, kPlannedCapture);
    }

    void Add(Role role, Square from, Bitboard targets) {
      if (!targets) return;
      const Move move{from, from, role, MoveKind::kNormal};
      if (targets & prize_) offer_(Aimed(move, First(prize_)), kPlannedCapture);
      targets &= ~busy_;
      if (Has(busy_, from)) {
        const Travel& travel = guide_.travel_[TaskAt(note_, from)];
        const int left = travel.MovesTo(Bit(from));
        const Bitboard closer = targets & travel.Within(left - 1);
        const Bitboard level = targets & travel.Within(left) & ~closer;
        OfferSome(move, closer, kWeights.progress, left_.per_task + 1);
        OfferSome(move, level, kWeights.sidestep, left_.per_task);
        OfferSome(move, targets & ~closer & ~level, kWeights.setback, left_.per_task);
        return;
      }
      const Bitboard in_the_way = guide_.in_the_way_[pos_.turn][role];
      const Bitboard clear = targets & ~in_the_way & ~guide_.plan_.walls;
      if (Has(in_the_way, from)) {
        OfferSome(move, clear, kWeights.clearing, 1);
        if (!clear) OfferSome(move, targets, kWeights.waiting, 1);
      } else if (clear) {
        OfferSome(move, clear & enemies_,
                  pos_.turn == guide_.winner_ ? kWeights.taking_defender : kWeights.taking_spare,
                  1);
        if (left_.idle_pieces-- > 0) OfferSome(move, clear & ~enemies_, kWeights.waiting, 1);
      } else {
        OfferSome(move, targets, kWeights.obstruction, 1);
      }
    }

    void AddPawns(Bitboard targets, int step) {
      if (!targets) return;
      const Bitboard notable = prize_ | std::rotl(busy_, step);
      for (Square to : Squares(targets & notable))
        AddPawn({Shifted(to, -step), to, kPawn, MoveKind::kNormal});
      Bitboard idle = targets & ~notable & ~busy_;
      for (; idle && left_.idle_pawns > 0; --left_.idle_pawns) {
        const Square to = guide_.rng_.Pick(idle);
        idle ^= Bit(to);
        OfferIdlePawn({Shifted(to, -step), to, kPawn, MoveKind::kNormal});
      }
    }
    void AddPromotions(Bitboard targets, int step, Role role) {
      for (Square to : Squares(targets))
        AddPawn({Shifted(to, -step), to, role, MoveKind::kPromotion});
    }

    void AddDrops(Role role, Bitboard targets) {
      const Move move{kNoSquare, kNoSquare, role, MoveKind::kDrop};
      const int index = guide_.PocketTask(note_, pos_.turn, role);
      if (index < guide_.plan_.size) {
        OfferSome(move, targets & guide_.plan_.tasks[index].goal, kWeights.progress, 1);
      } else {
        OfferSome(move, targets & ~guide_.in_the_way_[pos_.turn][role], kWeights.waiting + 1, 1);
      }
    }

   private:
    static Move Aimed(Move move, Square to) {
      move.to = to;
      if (move.kind == MoveKind::kDrop) move.from = to;
      return move;
    }

    [[gnu::always_inline]] void OfferSome(Move move, Bitboard targets, int cost, int most) {
      for (; targets && most > 0; --most) {
        const Square to = guide_.rng_.Pick(targets);
        targets ^= Bit(to);
        offer_(Aimed(move, to), cost);
      }
    }

    void OfferIdlePawn(Move move) {
      const bool obstructs = Has(guide_.in_the_way_[pos_.turn][move.role], move.to);
      offer_(move, obstructs ? kWeights.pawn_obstruction : kWeights.idle_pawn);
    }

    void AddPawn(Move move) {
      if (Has(prize_, move.to) && (move.role == kPawn || move.role == kQueen))
        offer_(move, kPlannedCapture);
      if (Has(busy_, move.to)) return;
      if (!Has(busy_, move.from)) {
        if (move.role == kPawn || move.role == kKnight) OfferIdlePawn(move);
        return;
      }
      const Task& task = guide_.plan_.tasks[TaskAt(note_, move.from)];
      if (move.kind == MoveKind::kPromotion) {
        if (move.role == task.role) offer_(move, kWeights.progress);
      } else if (FileOf(move.to) == FileOf(move.from) &&
                 (task.role != kPawn ||
                  RelativeRank(pos_.turn, move.to) <= RelativeRank(pos_.turn, First(task.goal)))) {
        offer_(move, kWeights.progress - (Distance(move.from, move.to) - 1));
      }
    }

    PlanGuide& guide_;
    const Position& pos_;
    const uint64_t note_;
    Offer& offer_;
    const Bitboard enemies_;
    const Bitboard busy_;
    Breadth left_ = guide_.breadth_;
    Bitboard prize_ = 0;  // The piece to be captured, once it stands ready.
  };

  const Plan& plan_;
  const Color winner_;
  const Breadth breadth_;
  Rng& rng_;
  uint64_t first_note_ = 0;
  std::array<uint8_t, 2> tasks_of_{};  // By colour, a bit for the index of each.
  std::array<Travel, Plan::kMostTasks> travel_;
  std::array<std::array<Bitboard, 6>, 2> in_the_way_;
};

}  // namespace flagfall
