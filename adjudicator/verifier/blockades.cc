#include "adjudicator/verifier/blockades.h"

#include <algorithm>
#include <string>

#include "adjudicator/base/status.h"
#include "adjudicator/verifier/fen.h"
#include "adjudicator/verifier/placement.h"

namespace flagfall::verifier {
namespace {

struct Piece {
  Squares start;
  Color color;
  std::array<Squares, 6> range{};
  Squares attacks = 0;  // Where it might take something, from anywhere in its range.
  Squares exposed = 0;  // Where it might be taken.
};

absl::Status PieceFault(const Piece& piece, const char* fault) {
  const std::string file(1, 'a' + FileOf(piece.start));
  return Invalid("the piece on ", file, RankOf(piece.start) + 1, " ", fault);
}

// A sliding move is a row of single steps over squares that no frozen piece holds. So a range that
// no step leaves is left by no move, and attacks nothing that it does not attack by a step. The
// same goes for a pawn's double step, and so its range holds the square of a capture en passant.
class Invariant {
 public:
  Invariant(const Position& start, const v1::Invariant& claim)
      : start_(start),
        claim_(claim),
        frozen_(claim.frozen()),
        atomic_(start.variant == Variant::kAtomic) {}

  absl::Status Check(Color winner, Meter& meter) {
    RETURN_IF_ERROR(ReadRanges());
    FindCaptures();
    for (Squares rook : Each{start_.castling}) {
      if (!CastlesInRange(rook)) return PieceFault(PieceOn(rook), "can castle out of range");
    }
    for (const Piece& piece : pieces_) {
      if (!StaysInRange(piece)) return PieceFault(piece, "can leave its range");
      if ((piece.start & frozen_) && MayVanish(piece)) return PieceFault(piece, "can be taken");
    }
    return MayWin(winner, meter) ? Invalid("a win is within the ranges") : absl::OkStatus();
  }

  const std::vector<Piece>& pieces() const { return pieces_; }

 private:
  const Piece& PieceOn(Squares start) const {
    return pieces_[Count(start_.Occupied() & (start - 1))];
  }

  absl::Status ReadRanges() {
    if (!Within(frozen_ | claim_.kept() | claim_.lost(), start_.Occupied())) {
      return Invalid("an empty square is frozen, kept or lost");
    }
    if (claim_.ranges_size() != Count(start_.Occupied() & ~frozen_)) {
      return Invalid("each piece that is not frozen needs one range");
    }
    auto given = claim_.ranges().begin();
    for (Squares square : Each{start_.Occupied()}) {
      Piece& piece = pieces_.emplace_back(Piece{square, start_.ColorOn(square)});
      const Role role = start_.RoleOn(square);
      if (square & frozen_) {
        piece.range[role] = square;
        if (!atomic_ || role != kKing) guarded_[piece.color] |= Steps(piece.color, role, square);
      } else {
        piece.range = {given->pawn(), given->knight(), given->bishop(),
                       given->rook(), given->queen(),  given->king()};
        ++given;
      }
      if (!(piece.range[role] & square)) return PieceFault(piece, "starts outside its range");
      for (Role other : kRoles) {
        const bool promotes = role == kPawn && other <= Promotions(start_.variant).back();
        if (piece.range[other] && other != role && !promotes) {
          return PieceFault(piece, "has a range for a role that it cannot have");
        }
      }
      if (square & start_.Royals()) king_range_[piece.color] = piece.range[kKing];
    }
    return absl::OkStatus();
  }

  // No king moves next to a frozen enemy that attacks it there, unless in Atomic the kings touch.
  Squares BarredToKing(Color color) const {
    return guarded_[Other(color)] & ~(atomic_ ? Around(king_range_[Other(color)]) : 0);
  }

  Squares StepsOf(const Piece& piece, Role role) const {
    if (!piece.range[role]) return 0;
    if (!(piece.start & start_.Royals())) return Steps(piece.color, role, piece.range[role]);
    const Squares game_over = start_.variant == Variant::kKingOfTheHill ? kHill : 0;
    return Around(piece.range[role] & ~game_over) & ~BarredToKing(piece.color);
  }

  void FindCaptures() {
    for (Piece& piece : pieces_) {
      const bool royal = piece.start & start_.Royals();
      for (Role role : kRoles) {
        if (!(royal && atomic_)) piece.attacks |= StepsOf(piece, role);
        piece.exposed |= piece.range[role];
      }
      piece.exposed |= EnPassantSquareOf(piece);
      if (royal || (piece.start & claim_.kept())) piece.exposed = 0;
      attacked_by_[piece.color] |= piece.attacks;
      prey_of_[Other(piece.color)] |= piece.exposed;
    }
  }

  Squares EnPassantSquareOf(const Piece& piece) const {
    return piece.color == start_.turn ? 0 : start_.en_passant & Ahead(start_.turn, piece.start);
  }
  Squares CapturesBy(Color color) const { return attacked_by_[color] & prey_of_[color]; }
  Squares PawnCaptures(const Piece& pawn) const {
    return StepsOf(pawn, kPawn) & prey_of_[pawn.color];
  }

  // By being taken, or in Atomic by taking or by standing near a capture.
  bool MayVanish(const Piece& piece) const {
    if (piece.exposed & attacked_by_[Other(piece.color)]) return true;
    if (!atomic_ || (piece.start & claim_.kept())) return false;
    Squares as_piece = 0;
    for (Role role : Promotions(start_.variant)) as_piece |= piece.range[role];
    return (piece.attacks & prey_of_[piece.color]) ||
           ((as_piece | piece.range[kKing]) & Around(CapturesBy(kWhite) | CapturesBy(kBlack)));
  }

  // Two pawns that face each other on a file cannot pass while both keep to it. So a pawn never
  // advances onto the starting square of such an opponent if the opponent, while a pawn, neither
  // takes nor is taken, and if the pawn itself never comes back to that stretch of file by a
  // capture.
  Squares BarriersTo(const Piece& pawn) const {
    const Color them = Other(pawn.color);
    Squares barriers = 0;
    for (Squares square :
         Each{Ray(kLines[pawn.color], pawn.start, 0) & start_.Pieces(them, kPawn)}) {
      const Piece& opponent = PieceOn(square);
      const Squares as_pawn = opponent.range[kPawn] | EnPassantSquareOf(opponent);
      if (PawnCaptures(opponent) || (as_pawn & opponent.exposed & attacked_by_[pawn.color]))
        continue;
      if (atomic_ || !(PawnCaptures(pawn) & Between(pawn.start, square))) barriers |= square;
    }
    return barriers;
  }

  bool StaysInRange(const Piece& piece) const {
    Squares landings = 0;
    if (piece.range[kPawn]) {
      landings = Ahead(piece.color, piece.range[kPawn]) & ~frozen_ & ~BarriersTo(piece);
      if (!atomic_) landings |= PawnCaptures(piece);
    }
    const Squares promotions = landings & Rank(piece.color, 7);
    for (Role role : Promotions(start_.variant)) {
      if (!Within(promotions, piece.range[role])) return false;
    }
    for (Role role : kRoles) {
      const Squares targets =
          role == kPawn ? landings & ~promotions : StepsOf(piece, role) & ~frozen_;
      if (!Within(targets, piece.range[role])) return false;
    }
    return true;
  }

  bool CastlesInRange(Squares rook) const {
    const Color color = start_.ColorOn(rook);
    const Castling castling = CastlingOf(start_.King(color), rook);
    if ((castling.path & frozen_) || (castling.king_to & BarredToKing(color))) return true;
    return (castling.king_to & king_range_[color]) &&
           (castling.rook_to & PieceOn(rook).range[kRook]);
  }

  bool MayWin(Color winner, Meter& meter) const {
    const Color loser = Other(winner);
    Position fixed = start_;
    fixed.Remove(~frozen_);
    std::vector<Spare> spares;
    Squares may_check = 0;
    bool loser_has_survivor = false;
    // No winning check finds the king where a frozen piece attacks it, as it could not have stayed
    // there. In Atomic it could, beside the other king. But if that one steps away, the square
    // that it left is a safe flight. Only castling takes it further.
    const bool may_part = atomic_ && (start_.castling & start_.colors[winner]);
    const Squares king_at_end = king_range_[loser] & ~(may_part ? 0 : guarded_[winner]);
    for (const Piece& piece : pieces_) {
      if (piece.start & claim_.lost()) continue;
      const bool survives = !MayVanish(piece);
      loser_has_survivor |= piece.color == loser && survives;
      if (piece.color == winner && !(piece.start & start_.Royals())) may_check |= piece.attacks;
      if (piece.start & frozen_) continue;
      spares.push_back({.color = piece.color, .range = piece.range, .survives = survives});
      if (piece.start & start_.King(loser)) spares.back().range[kKing] = king_at_end;
    }
    switch (start_.variant) {
      case Variant::kStandard:
        break;
      case Variant::kKingOfTheHill:
        if (king_range_[winner] & kHill) return true;
        break;
      case Variant::kThreeCheck:
        return may_check & king_at_end;
      case Variant::kAntichess:
        return MayHaveNoMove(fixed, spares, winner, meter);
      case Variant::kAtomic:
        if (Around(CapturesBy(winner)) & king_range_[loser]) return true;
        break;
      case Variant::kHorde:
        if (winner == kBlack) return !loser_has_survivor;
        break;
      case Variant::kRacingKings:
        return true;
      case Variant::kCrazyhouse:  // The ranges do not allow for drops.
        if (start_.pockets != Position().pockets || CapturesBy(kWhite) || CapturesBy(kBlack)) {
          return true;
        }
        break;
    }
    return (may_check & king_at_end) && MayMate(fixed, spares, winner, kEverywhere, meter);
  }

  const Position& start_;
  const v1::Invariant& claim_;
  const Squares frozen_;
  const bool atomic_;
  std::vector<Piece> pieces_;  // In the order of the board.
  // All by colour.
  std::array<Squares, 2> guarded_{};  // Attacked by a frozen piece, whatever else happens.
  std::array<Squares, 2> king_range_{};
  std::array<Squares, 2> attacked_by_{};
  std::array<Squares, 2> prey_of_{};
};

// Each piece of `start` in turn is matched with the first piece of `pos` that can stand for it.
bool IsRearrangement(const Position& pos, const Position& start,
                     const std::vector<Squares>& may_start) {
  if (pos.castling != start.castling || pos.en_passant != start.en_passant ||
      pos.pockets != start.pockets) {
    return false;
  }
  Squares unmatched = pos.Occupied();
  auto squares = may_start.begin();
  for (Squares piece : Each{start.Occupied()}) {
    const Squares like = pos.Pieces(start.ColorOn(piece), start.RoleOn(piece));
    const Squares match = Lowest(like & unmatched & *squares++);
    if (!match) return false;
    unmatched ^= match;
  }
  return !unmatched;
}

}  // namespace

absl::Status Blockades::Add(const v1::Blockade& blockade) {
  constexpr int kStepsPerInvariant = 200;
  ASSIGN_OR_RETURN(const Setup setup, ReadFen(blockade.fen(), variant_));
  const Position& start = setup.pos;
  Checked checked{start, {}};
  const Squares anchored =
      start.roles[kPawn] | (start.castling ? start.castling | start.Royals() : 0);
  for (Squares square : Each{start.Occupied()}) {
    const Squares same_material = square & start.roles[kBishop] ? ShadeOf(square) : kEverywhere;
    checked.may_start.push_back(square & anchored ? square : same_material);
  }
  for (const v1::Invariant& claim : blockade.invariants()) {
    if (!meter_.Spend(kStepsPerInvariant)) return meter_.status();
    Invariant invariant(start, claim);
    RETURN_IF_ERROR(invariant.Check(winner_, meter_));
    auto squares = checked.may_start.begin();
    for (const Piece& piece : invariant.pieces())
      *squares++ &= piece.range[start.RoleOn(piece.start)];
  }
  RETURN_IF_ERROR(CheckEveryLossIsCovered(start, blockade));
  meter_.Spend(kStepsPerInvariant, 2 * sizeof(Checked) + 64 * sizeof(Squares));
  by_pawns_[start.roles[kPawn]].push_back(std::move(checked));
  return meter_.status();
}

// Of the pieces that the invariants name, any subset may be gone at the end of a game.
absl::Status Blockades::CheckEveryLossIsCovered(const Position& start,
                                                const v1::Blockade& blockade) {
  // In these variants the winning move leaves the winner's pieces on the board, and the lemmas ask
  // only which pieces there are. They still hold after further captures and promotions.
  const bool material_counts = variant_ == Variant::kStandard || variant_ == Variant::kHorde ||
                               variant_ == Variant::kThreeCheck;
  Squares named = 0;
  for (const v1::Invariant& claim : blockade.invariants()) named |= claim.kept() | claim.lost();
  Position rest;
  const bool covered = ForAllSubsets(named, [&](Squares gone) {
    const auto speaks_of_it = [&](const v1::Invariant& claim) {
      return !(claim.kept() & gone) && Within(claim.lost(), gone);
    };
    rest = start;
    rest.Remove(gone);
    return meter_.Spend(1 + blockade.invariants_size()) &&
           (std::ranges::any_of(blockade.invariants(), speaks_of_it) ||
            (material_counts && material_.Cover(rest)));
  });
  return covered ? absl::OkStatus()
                 : Invalid("nothing covers the games that end with the pieces of ", Describe(rest));
}

bool Blockades::Cover(const Position& pos) {
  const auto found = by_pawns_.find(pos.roles[kPawn]);
  // The invariants do not allow for taking a king, which a composed Atomic position may offer.
  if (found == by_pawns_.end() || InCheck(pos, Other(pos.turn))) return false;
  return std::ranges::any_of(found->second, [&](const Checked& checked) {
    return meter_.Spend(1) && IsRearrangement(pos, checked.start, checked.may_start);
  });
}

}  // namespace flagfall::verifier
