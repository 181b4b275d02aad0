#include "adjudicator/prover/proofs/reach.h"

#include <cassert>

#include "adjudicator/board/movegen.h"
#include "adjudicator/board/variants/king_of_the_hill.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

class ReachFinder {
 public:
  ReachFinder(const Position& pos, Bitboard kept)
      : pos_(pos),
        kept_(kept),
        atomic_(pos.traits().explosions),
        royal_(pos.traits().HasRoyalKings() ? pos.Men(kKing) : 0) {
    reach_.never_moves = pos.Occupied();
    reach_.never_strays = pos.Men(kPawn);
    for (Color color : kColors) {
      for (Role role : kRoles) reach_.sides[color].may_stand[role] = pos.Men(color, role);
    }
    AllowEnPassant();
  }

  Reach Run() {
    do {
      while (ReleaseMovers<kWhite>() + ReleaseMovers<kBlack>() > 0) {
      }
      grew_ = false;
      Spread<kWhite>();
      Spread<kBlack>();
      AllowCaptures<kWhite>();
      AllowCaptures<kBlack>();
    } while (grew_);
    return reach_;
  }

 private:
  void Add(Bitboard& set, Bitboard squares) {
    grew_ |= (squares & ~set) != 0;
    set |= squares;
  }
  void Drop(Bitboard& set, Bitboard squares) {
    grew_ |= (squares & set) != 0;
    set &= ~squares;
  }

  // The pawn that has just passed counts as standing on the square that it crossed, too.
  void AllowEnPassant() {
    if (pos_.en_passant == kNoSquare) return;
    const Color passer = Opponent(pos_.turn);
    const Bitboard victim = Forward(passer, Bit(pos_.en_passant));
    reach_.sides[passer].may_stray |= Bit(pos_.en_passant);
    reach_.never_moves &= ~victim;
    reach_.never_strays &= ~victim;
  }

  template <Color Us>
  Bitboard ForbiddenToKing() const {
    if (!royal_) return 0;
    const Reach::Side& theirs = reach_.sides[Opponent(Us)];
    if (!atomic_) return theirs.always_attacks;
    // Next to the other king nothing gives check, and no man can be taken by a king.
    return reach_.never_moves | (theirs.always_attacks & ~KingSetAttacks(theirs.may_stand[kKing]));
  }

  template <Color Us>
  Bitboard OpenToHomePawns() const {
    // Two pawns on one file cannot pass each other while both keep to it.
    return ~reach_.never_moves & ~(reach_.never_strays & pos_.Men(Opponent(Us)));
  }

  // Releases the men that have a first step to make. Returns how many.
  template <Color Us>
  int ReleaseMovers() {
    constexpr Color kThem = Opponent(Us);
    const Bitboard still = reach_.never_moves & pos_.Men(Us);
    const Bitboard enemies = reach_.never_moves & pos_.Men(kThem);
    reach_.sides[kThem].always_attacks =
        ContactAttacks(pos_, kThem, atomic_ ? enemies & ~royal_ : enemies);
    Bitboard movers = Forward(kThem, OpenToHomePawns<Us>()) & pos_.Men(kPawn);
    if (still & pos_.Men(kKing)) {
      movers |= KingSetAttacks(~still & ~ForbiddenToKing<Us>()) & pos_.Men(kKing);
    }
    if (still & ~pos_.Men(kPawn) & ~pos_.Men(kKing)) {
      movers |= (KnightSetAttacks(~still) & pos_.Men(kKnight)) |
                (DiagonalSteps(~still) & pos_.DiagonalSliders()) |
                (StraightSteps(~still) & pos_.StraightSliders());
    }
    Drop(reach_.never_moves, movers & still);
    return Count(movers & still);
  }

  template <Color Us>
  void AllowCastling() {
    const Square king = pos_.King(Us);
    for (Square rook : Squares(pos_.CastlingRooks(Us))) {
      const CastlingSquares to = CastlingTargets(king, rook);
      const Bitboard pair = Bit(king) | Bit(rook);
      const Bitboard path =
          Between(king, to.king) | Between(rook, to.rook) | Bit(to.king) | Bit(to.rook);
      if (path & reach_.never_moves & ~pair) continue;
      if (Has(ForbiddenToKing<Us>() & ~pair, to.king)) continue;
      Drop(reach_.never_moves, pair);
      Add(reach_.sides[Us].may_stand[kKing], Bit(to.king));
      Add(reach_.sides[Us].may_stand[kRook], Bit(to.rook));
    }
  }

  template <Color Us>
  void Spread() {
    constexpr Bitboard kLastRank = RelativeRankMask(Us, 7);
    Reach::Side& ours = reach_.sides[Us];
    if (pos_.castling_files[Us]) AllowCastling<Us>();
    const Bitboard open = ~reach_.never_moves;

    // A pawn that has changed file may have landed behind an opponent, so only walls stop it.
    if (ours.may_stray) ours.may_stray = FloodForward(Us, ours.may_stray, open);
    const Bitboard pawns =
        FloodForward(Us, pos_.Men(Us, kPawn), OpenToHomePawns<Us>()) | ours.may_stray;
    ours.may_stand[kPawn] = pawns & ~kLastRank;
    ours.may_stand[kQueen] |= pawns & kLastRank;
    ours.may_stand[kKnight] |= pawns & kLastRank;
    ours.may_attack = PawnSetAttacks(Us, pawns);
    SpreadPieces<kKnight>(ours, open);
    SpreadPieces<kBishop>(ours, open);
    SpreadPieces<kRook>(ours, open);
    SpreadPieces<kQueen>(ours, open);

    Bitboard& king = ours.may_stand[kKing];
    if (!royal_) {
      SpreadPieces<kKing>(ours, open);
    } else if (pos_.WayOf(Us) == WayToWin::kMateOrHill) {
      // The game ends on the hill, so no king walks across it.
      const Bitboard allowed = open & ~ForbiddenToKing<Us>();
      king = Flood(kKing, king, allowed & ~KingOfTheHill::kHill);
      king |= KingSetAttacks(king) & allowed;
    } else if (atomic_) {
      Add(king, Flood(kKing, king, ~ForbiddenToKing<Us>()));
    } else {
      king = Flood(kKing, king, open & ~ForbiddenToKing<Us>());
    }
  }

  template <Role Piece>
  static void SpreadPieces(Reach::Side& side, Bitboard open) {
    Bitboard& region = side.may_stand[Piece];
    if (!region) return;
    region = Flood(Piece, region, open);
    side.may_attack |= Steps(Piece, region);
  }

  // Where a piece of `color` may be taken.
  Bitboard Prey(Color color) const {
    const Reach::Side& side = reach_.sides[color];
    if (!(kept_ & pos_.Men(color))) {
      return side.MayStandBesidesKing() | (royal_ ? 0 : side.may_stand[kKing]);
    }
    Bitboard prey = 0;
    for (Square square : Squares(pos_.Men(color) & ~kept_ & ~royal_)) {
      prey |= Anywhere(reach_.RegionsOf(pos_, square));
      if (pos_.en_passant != kNoSquare && Has(Forward(color, Bit(pos_.en_passant)), square)) {
        prey |= Bit(pos_.en_passant);
      }
    }
    return prey;
  }

  template <Color Us>
  void AllowCaptures() {
    constexpr Color kThem = Opponent(Us);
    Reach::Side& ours = reach_.sides[Us];
    const Reach::Side& theirs = reach_.sides[kThem];
    const Bitboard prey = Prey(kThem);
    Bitboard threats = ours.may_attack;
    if (royal_ && !atomic_)
      threats |= KingSetAttacks(ours.may_stand[kKing]) & ~theirs.always_attacks;
    ours.may_capture_on = threats & prey;
    if (!ours.may_capture_on) return;

    Drop(reach_.never_moves, ours.may_capture_on);
    ReleaseFiles<kThem>(ours.may_capture_on);
    const Bitboard captors = PawnSetAttacks(kThem, prey) & ours.may_stand[kPawn];
    Drop(reach_.never_moves, captors);
    ReleaseFiles<Us>(captors);
    if (atomic_) {
      Drop(reach_.never_moves, KingSetAttacks(ours.may_capture_on) & ~pos_.Men(kPawn));
    } else {
      Add(ours.may_stray, PawnSetAttacks(Us, captors) & prey);
    }
  }

  // The pawns that may come to `exits` may leave their files there.
  template <Color Us>
  void ReleaseFiles(Bitboard exits) {
    const Bitboard paths = reach_.sides[Us].may_stand[kPawn];
    Drop(reach_.never_strays, FloodForward(Opponent(Us), exits & paths, paths) & pos_.Men(Us));
  }

  const Position& pos_;
  const Bitboard kept_;
  const bool atomic_;
  const Bitboard royal_;  // The kings that cannot be taken.
  Reach reach_;
  bool grew_ = false;
};

// Includes the last rank.
Bitboard PawnPath(const Reach& reach, const Position& pos, Square square) {
  const Color color = pos.ColorAt(square);
  const Bitboard facing = reach.never_strays & pos.Men(Opponent(color));
  Bitboard path = FloodForward(color, Bit(square), ~reach.never_moves & ~facing);
  if (Has(reach.never_strays, square)) return path;
  for (Bitboard before = 0; path != before && reach.sides[color].may_stray;) {
    before = path;
    path |= FloodForward(color, PawnSetAttacks(color, path) & reach.sides[color].may_stray,
                         ~reach.never_moves);
  }
  return path;
}

}  // namespace

Regions Reach::RegionsOf(const Position& pos, Square square) const {
  const Color color = pos.ColorAt(square);
  const Role role = pos.RoleAt(square);
  Regions regions{};
  if (Has(never_moves, square)) {
    regions[role] = Bit(square);
  } else if (role == kPawn) {
    const Bitboard path = PawnPath(*this, pos, square);
    const Bitboard promotions = path & RelativeRankMask(color, 7);
    regions[kPawn] = path & ~promotions;
    for (Role piece : {kKnight, kBishop, kRook, kQueen}) {
      regions[piece] = Flood(piece, promotions, ~never_moves);
    }
  } else if (Has(pos.CastlingRooks(color), square) || !Several(pos.Men(color, role))) {
    regions[role] = sides[color].may_stand[role];
  } else {
    regions[role] = Flood(role, Bit(square), ~never_moves);
  }
  return regions;
}

std::optional<Reach> FindPawnWall(const Position& pos) {
  const Bitboard pawns = pos.Men(kPawn);
  const Bitboard white = pos.Men(kWhite, kPawn);
  const Bitboard black = pos.Men(kBlack, kPawn);
  const std::array guarded = {PawnSetAttacks(kWhite, white), PawnSetAttacks(kBlack, black)};
  const Bitboard loose = (pos.Occupied() ^ pawns ^ pos.Men(kKing)) |
                         ((Forward(kWhite, white) | Forward(kBlack, black)) & ~pawns) |
                         (guarded[kWhite] & pos.Men(kBlack)) | (guarded[kBlack] & pos.Men(kWhite));
  if (loose || pos.en_passant != kNoSquare || !kStandardChess.Has(pos.variant)) return std::nullopt;

  const BitboardPair open = {~white & ~guarded[kBlack], ~black & ~guarded[kWhite]};
  BitboardPair kings = {pos.Men(kWhite, kKing), pos.Men(kBlack, kKing)};
  const auto step = [&](BitboardPair set) {
    const BitboardPair row = set | Sideways(set);
    return (row | row << 8 | row >> 8) & open;
  };
  // Most kings need all of the first six steps, and the end of a loop is hard to predict.
  for (int steps = 6;; steps = 2) {
    while (steps-- > 0) kings = step(kings);
    const BitboardPair gained = step(kings) ^ kings;
    if ((kings[0] | kings[1]) & pawns) return std::nullopt;
    if (!(gained[0] | gained[1])) break;
  }
  Reach reach{.never_moves = pawns, .never_strays = pawns, .sides = {}};
  for (Color color : kColors) {
    const Bitboard region = kings[int{color}];
    if (!Several(region)) return std::nullopt;
    reach.sides[color].may_stand[kPawn] = pos.Men(color, kPawn);
    reach.sides[color].may_stand[kKing] = region;
    reach.sides[color].may_attack = reach.sides[color].always_attacks = guarded[color];
  }
  return reach;
}

Reach FindReach(const Position& pos, Bitboard kept) {
  assert(kReachIsSoundIn.Has(pos.variant));
  const Reach reach = ReachFinder(pos, kept).Run();
  assert(!(reach.never_moves & ~pos.Occupied()) && !(reach.never_strays & ~pos.Men(kPawn)));
  assert(!(reach.never_moves &
           (reach.sides[kWhite].may_capture_on | reach.sides[kBlack].may_capture_on)));
  return reach;
}

}  // namespace flagfall
