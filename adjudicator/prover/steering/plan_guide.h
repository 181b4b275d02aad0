// Steers the men of a plan to their squares, and the others out of the way.
#pragma once

#include <array>
#include <bit>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/steering/guide.h"
#include "adjudicator/prover/steering/plan.h"
#include "adjudicator/prover/steering/travel.h"

namespace flagfall {

class PlanGuide : public Guide {
 public:
  PlanGuide(const Position& pos, const Plan& plan, Color winner, int boldness, Rng& rng)
      : plan_(plan), winner_(winner), breadth_(boldness == 0 ? kHasty : kThorough), rng_(rng) {
    for (int index = 0; index < plan.size; ++index) {
      const Errand& errand = plan.errands[index];
      first_note_ |= uint64_t{errand.from} << 8 * index;
      if (errand.role == kPawn) continue;
      const Bitboard open = OpenSquares(pos, plan.walls, errand.color, errand.role);
      const Bitboard from = errand.from == kNoSquare ? 0 : Bit(errand.from) & ~pos.Men(kPawn);
      travel_[index].Measure(errand.role, errand.goal, open | from, from ? from : kAllSquares);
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

  // The note on a position says where each man with an errand stands, a byte each.
  uint64_t FirstNote() const { return first_note_; }

  uint64_t NoteAfter(uint64_t note, const Position& pos, Move move) const {
    const int index = move.kind == MoveKind::kDrop ? PocketErrand(note, pos.turn, move.role)
                                                   : ErrandAt(note, move.from);
    if (index >= plan_.size) return note;
    return (note & ~(uint64_t{0xff} << 8 * index)) | uint64_t{move.to} << 8 * index;
  }

  bool IsDoneBy(const Position& pos, Move move) const {
    if (move.to != plan_.scene || pos.turn != winner_ || !pos.IsCapture(move)) return false;
    return !plan_.strikes_king || (KingAttacks(move.to) & pos.Men(Opponent(winner_), kKing));
  }

  template <typename V, typename Offer>
  void Suggest(const Position& pos, uint64_t note, Offer offer) {
    Chooser<V, Offer> chooser(*this, pos, note, offer);
    GenerateMoves<V>(pos, chooser);
  }

 private:
  // Costs, tuned on real timeouts.
  static constexpr int kProgress = -9;
  static constexpr int kClearing = -8;
  static constexpr int kTakingDefender = -6;
  static constexpr int kTakingSpare = -2;
  static constexpr int kWaiting = 1;
  static constexpr int kSidestep = 3;
  static constexpr int kSetback = 7;
  static constexpr int kLikelyWin = -40;

  // How many moves of each kind to offer. The first attempt nearly always works with few.
  struct Breadth {
    int per_errand;  // Of each cost.
    int idle_pieces;
    int idle_pawns;
  };
  static constexpr Breadth kHasty = {1, 1, 1};
  static constexpr Breadth kThorough = {2, 64, 64};

  static int ErrandAt(uint64_t note, Square square) {
    const uint64_t differences = note ^ (kFileA * square);
    return std::countr_zero((differences - kFileA) & ~differences & kFileH) / 8;
  }

  int PocketErrand(uint64_t note, Color color, Role role) const {
    int index = 0;
    for (; index < plan_.size; ++index) {
      const Errand& errand = plan_.errands[index];
      if ((note >> 8 * index & 0xff) == kNoSquare && errand.color == color && errand.role == role)
        break;
    }
    return index;
  }

  template <typename V, typename Offer>
  class Chooser : public MoveSink {
   public:
    Chooser(PlanGuide& guide, const Position& pos, uint64_t note, Offer& offer)
        : guide_(guide),
          pos_(pos),
          note_(note),
          offer_(offer),
          enemies_(pos.Men(Opponent(pos.turn))) {
      for (int index = 0; index < guide.plan_.size; ++index) {
        const auto square = static_cast<Square>(note >> 8 * index);
        if (square != kNoSquare) on_errands_ |= Bit(square);
      }
      if (pos.turn == guide.winner_ && !kIsOneOf<V, RacingKings>) {
        if (guide.plan_.scene != kNoSquare) prize_ = Bit(guide.plan_.scene) & enemies_;
        FindChecks();
      }
    }

    // Castling, en passant and explosions, of which only the planned one is wanted.
    void Add(Move move) {
      if (guide_.IsDoneBy(pos_, move)) offer_(move, kLikelyWin);
    }

    void Add(Role role, Square from, Bitboard targets) {
      if (!targets) return;
      const Move move{from, from, role, MoveKind::kNormal};
      OfferMates(move, targets);
      if (targets & prize_) offer_(Aimed(move, First(prize_)), kLikelyWin);
      targets &= ~on_errands_;
      if (Has(on_errands_, from)) {
        const Travel& travel = guide_.travel_[ErrandAt(note_, from)];
        const int left = travel.MovesTo(Bit(from));
        const Bitboard closer = targets & travel.Within(left - 1);
        const Bitboard level = targets & travel.Within(left) & ~closer;
        OfferSome(move, closer, kProgress, left_.per_errand + 1);
        OfferSome(move, level, kSidestep, left_.per_errand);
        OfferSome(move, targets & ~closer & ~level, kSetback, left_.per_errand);
        return;
      }
      const Bitboard in_the_way = guide_.in_the_way_[pos_.turn][role];
      const Bitboard clear = targets & ~in_the_way & ~guide_.plan_.walls;
      if (Has(in_the_way, from)) {
        OfferSome(move, clear, kClearing, 1);
        if (!clear) OfferSome(move, targets, kWaiting, 1);
      } else if (clear) {
        OfferSome(move, clear & enemies_,
                  pos_.turn == guide_.winner_ ? kTakingDefender : kTakingSpare, 1);
        if (left_.idle_pieces-- > 0) OfferSome(move, clear & ~enemies_, kWaiting, 1);
      } else {
        OfferSome(move, targets, kWaiting - kClearing, 1);
      }
    }

    void AddPawns(Bitboard targets, int step) {
      if (!targets) return;
      const Bitboard notable = checks_[kPawn] | prize_ | std::rotl(on_errands_, step);
      for (Square to : Squares(targets & notable))
        AddPawn({Shifted(to, -step), to, kPawn, MoveKind::kNormal});
      Bitboard idle = targets & ~notable & ~on_errands_;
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
      OfferMates(move, targets);
      const int index = guide_.PocketErrand(note_, pos_.turn, role);
      if (index < guide_.plan_.size) {
        OfferSome(move, targets & guide_.plan_.errands[index].goal, kProgress, 1);
      } else {
        OfferSome(move, targets & ~guide_.in_the_way_[pos_.turn][role], kWaiting + 1, 1);
      }
    }

   private:
    static Move Aimed(Move move, Square to) {
      move.to = to;
      if (move.kind == MoveKind::kDrop) move.from = to;
      return move;
    }

    void FindChecks() {
      const Color us = pos_.turn;
      king_ = pos_.King(Opponent(us));
      const Bitboard occupied = pos_.Occupied();
      if (guide_.plan_.discovers_check) shields_ = pos_.Shields(king_, us);
      open_flights_ = KingAttacks(king_) & ~enemies_ & ~pos_.AttackMap(us, occupied ^ Bit(king_));
      // One move closes only so many flights.
      const int open = shields_ ? 0 : Count(open_flights_);
      if (open > 5) return;
      const Bitboard diagonals = BishopAttacks(king_, occupied);
      const Bitboard straights = RookAttacks(king_, occupied);
      checks_[kQueen] = diagonals | straights;
      if (open > 3) return;
      checks_[kPawn] = PawnAttacks(Opponent(us), king_);
      checks_[kKnight] = KnightAttacks(king_);
      checks_[kBishop] = diagonals;
      checks_[kRook] = straights;
    }

    [[gnu::always_inline]] void OfferSome(Move move, Bitboard targets, int cost, int most) {
      for (; targets && most > 0; --most) {
        const Square to = guide_.rng_.Pick(targets);
        targets ^= Bit(to);
        offer_(Aimed(move, to), cost);
      }
    }

    // Checks that seem to leave the king no square are tried out.
    void OfferMates(Move move, Bitboard targets) {
      if (const Bitboard checks = targets & checks_[move.role]) TryChecks(move, checks);
    }

    [[gnu::noinline]] void TryChecks(Move move, Bitboard checks) {
      const Bitboard from = move.from == kNoSquare ? 0 : Bit(move.from);
      // What a discovered check will cover is not known yet.
      const Bitboard open = from & shields_ ? 0 : open_flights_;
      const Bitboard occupied = pos_.Occupied() & ~Bit(king_) & ~from;
      for (Square to : Squares(checks)) {
        if (open & ~Bit(to) & ~Attacks(move.role, pos_.turn, to, occupied)) continue;
        const bool is_taken = !kIsOneOf<V, Atomic, ThreeCheck> && Has(KingAttacks(king_), to) &&
                              !pos_.Attackers(to, pos_.turn, occupied & ~Bit(to));
        if (is_taken) continue;
        const Move check = Aimed(move, to);
        if (EndingUnder<V>(After<V>(pos_, check)).IsWonBy(pos_.turn)) offer_(check, kLikelyWin);
      }
    }

    void OfferIdlePawn(Move move) {
      const bool obstructs = Has(guide_.in_the_way_[pos_.turn][move.role], move.to);
      offer_(move, obstructs ? 2 * kSetback : kSetback);
    }

    void AddPawn(Move move) {
      OfferMates(move, Bit(move.to));
      if (Has(prize_, move.to) && (move.role == kPawn || move.role == kQueen))
        offer_(move, kLikelyWin);
      if (Has(on_errands_, move.to)) return;
      if (!Has(on_errands_, move.from)) {
        if (move.role == kPawn || move.role == kKnight) OfferIdlePawn(move);
        return;
      }
      const Errand& errand = guide_.plan_.errands[ErrandAt(note_, move.from)];
      if (move.kind == MoveKind::kPromotion) {
        if (move.role == errand.role) offer_(move, kProgress);
      } else if (FileOf(move.to) == FileOf(move.from) &&
                 (errand.role != kPawn || RelativeRank(pos_.turn, move.to) <=
                                              RelativeRank(pos_.turn, First(errand.goal)))) {
        offer_(move, kProgress - (Distance(move.from, move.to) - 1));
      }
    }

    PlanGuide& guide_;
    const Position& pos_;
    const uint64_t note_;
    Offer& offer_;
    const Bitboard enemies_;
    Breadth left_ = guide_.breadth_;
    Bitboard on_errands_ = 0;
    Bitboard prize_ = 0;       // The man to be captured, once it stands ready.
    Square king_ = kNoSquare;  // The loser's, on the winner's turn.
    Bitboard open_flights_ = 0;
    Bitboard shields_ = 0;
    std::array<Bitboard, 6> checks_{};  // By role, where a check might be mate.
  };

  const Plan& plan_;
  const Color winner_;
  const Breadth breadth_;
  Rng& rng_;
  uint64_t first_note_ = 0;
  std::array<Travel, Plan::kMostErrands> travel_;
  std::array<std::array<Bitboard, 6>, 2> in_the_way_;
};

}  // namespace flagfall
