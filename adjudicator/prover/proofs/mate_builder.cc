#include "adjudicator/prover/proofs/mate_builder.h"

#include <cassert>
#include <limits>

#include "adjudicator/board/variants/atomic.h"

namespace flagfall {

// Of the moves that answer the check, finds the one that the spare pieces can stop in fewest ways.
class MateBuilder::Defences {
 public:
  // `room` is where the spare pieces may be put.
  Defences(const Position& board, Square checker, const SquaresByColor& room)
      : board_(board),
        room_(room),
        loser_(board.turn),
        winner_(Opponent(loser_)),
        king_(board.King(loser_)),
        checker_(checker),
        explosions_(board.traits().explosions) {
    WeighKingSteps();
    if (fewest_ways_ > 0) WeighOtherMoves();
  }

  bool Exist() const { return fewest_ways_ != kNoDefence; }
  // Where a piece would stop the hardest defence.
  const SquaresByColor& remedies() const { return remedies_; }
  // The flight squares that no spare piece can attack.
  Bitboard flights_to_fill() const { return flights_to_fill_; }

 private:
  static constexpr int kNoDefence = std::numeric_limits<int>::max();

  void WeighKingSteps() {
    const Bitboard occupied = board_.Occupied() ^ Bit(king_);
    const Bitboard beside_rival = KingSetAttacks(board_.Men(winner_, kKing));
    const Bitboard barred = explosions_ ? occupied : board_.Men(loser_) | beside_rival;
    for (Square to : Squares(KingAttacks(king_) & ~barred)) {
      Regions posts{};
      if (!Has(beside_rival, to)) {
        if (board_.NonKingAttackers(to, winner_, occupied)) continue;
        posts = PostsAgainst(to, occupied);
      }
      if (!Anywhere(posts)) flights_to_fill_ |= Bit(to);
      Weigh(posts, Bit(to), explosions_ ? Bit(to) : 0);
      if (fewest_ways_ == 0) return;
    }
  }

  void WeighOtherMoves() {
    const Bitboard victims = explosions_ ? board_.Men(winner_) : Bit(checker_);
    MoveList moves;
    EmitMoves<Standard>(board_, board_.Men(loser_), Between(king_, checker_) | victims, moves);
    for (Move move : moves) {
      const Bitboard path = Between(move.from, move.to);
      const Bitboard blast = explosions_ && Has(victims, move.to) ? Atomic::Blast(board_, move) : 0;
      if (Has(blast, king_)) continue;
      if (blast & board_.Men(kKing)) {
        Weigh({}, path, path);
        continue;
      }
      const Bitboard occupied = ((board_.Occupied() ^ Bit(move.from)) | Bit(move.to)) & ~blast;
      if (board_.NonKingAttackers(king_, winner_, occupied) & ~Bit(move.to)) continue;
      Regions posts = PostsAgainst(king_, occupied);
      // No move gives a double check with two bishops, so a second one can only pin.
      if (!explosions_ && Has(board_.Men(kBishop), checker_)) {
        posts[kBishop] &= ~BishopAttacks(king_, board_.Occupied());
      }
      Weigh(posts, path, path);
    }
  }

  Regions PostsAgainst(Square target, Bitboard occupied) const {
    Regions posts{};
    for (Role role : kRoles) {
      const Bitboard room = role == kKing && explosions_ ? 0 : room_[winner_][role];
      if (room) posts[role] = room & Attacks(role, loser_, target, occupied);
    }
    return posts;
  }

  // A defence is stopped by an attacker on one of `posts`, or by a piece in its way.
  void Weigh(const Regions& posts, Bitboard losers_obstacles, Bitboard winners_obstacles) {
    SquaresByColor remedies;
    int ways = 0;
    for (Role role : kRoles) {
      remedies[winner_][role] = posts[role] | (winners_obstacles & room_[winner_][role]);
      remedies[loser_][role] = losers_obstacles & room_[loser_][role];
      ways += Count(remedies[winner_][role]) + Count(remedies[loser_][role]);
    }
    if (ways >= fewest_ways_) return;
    fewest_ways_ = ways;
    remedies_ = remedies;
  }

  const Position& board_;
  const SquaresByColor& room_;
  const Color loser_;
  const Color winner_;
  const Square king_;
  const Square checker_;
  const bool explosions_;
  int fewest_ways_ = kNoDefence;
  SquaresByColor remedies_{};
  Bitboard flights_to_fill_ = 0;
};

void MateBuilder::Add(Color color, const Regions& regions) {
  overflowed_ |= piece_count_ == kMostPieces;
  if (!overflowed_) pieces_[piece_count_++] = {color, regions};
}

void MateBuilder::AddAnyNumber(Color color, const Regions& regions) {
  Add(color, regions);
  inexhaustible_ |= PieceSet{1} << (piece_count_ - 1);
}

template <typename GoOn>
bool MateBuilder::AnyPlacement(const Position& board, PieceSet spare, const SquaresByColor& squares,
                               GoOn go_on) const {
  // A defender closes a square at once, and has far fewer places to try.
  for (Color color : {board.turn, winner_}) {
    const Piece* last_tried = nullptr;
    for (Square index : Squares(spare)) {
      const Piece& piece = pieces_[index];
      if (piece.color != color || (last_tried && last_tried->regions == piece.regions)) continue;
      last_tried = &piece;
      for (Role role : kRoles) {
        for (Square square : Squares(piece.regions[role] & squares[color][role])) {
          Position fuller = board;
          fuller.Put(color, role, square);
          if (go_on(fuller, square, (spare & ~(PieceSet{1} << index)) | inexhaustible_))
            return true;
        }
      }
    }
  }
  return false;
}

bool MateBuilder::MayMate(Position fixed, Checks checks) {
  if (overflowed_) return true;
  fixed.turn = Opponent(winner_);
  fixed.promoted = 0;
  const Square king = fixed.King(fixed.turn);
  // Only in Atomic can the kings touch, and then there is no check.
  if (KingAttacks(king) & fixed.Men(kKing)) return false;
  const auto all = static_cast<PieceSet>((uint64_t{1} << piece_count_) - 1);
  if (checks.by_fixed_piece) {
    for (Square checker : Squares(fixed.NonKingAttackers(king, winner_, fixed.Occupied()))) {
      if (MayComplete(fixed, checker, all)) return true;
    }
  }
  SquaresByColor posts{};
  for (Role role : kPocketRoles) {
    posts[winner_][role] = CheckingPosts(fixed, fixed.turn, role, checks.through);
  }
  return AnyPlacement(fixed, all, posts, [this](const Position& board, Square post, PieceSet rest) {
    return MayComplete(board, post, rest);
  });
}

bool MateBuilder::MayComplete(const Position& board, Square checker, PieceSet spare) {
  assert(board.IsConsistent());
  if (++steps_ > most_steps_) return true;
  const Square king = board.King(board.turn);
  const Bitboard free = ~board.Occupied() & ~Between(king, checker);
  SquaresByColor room{};
  for (Square index : Squares(spare)) {
    const Piece& piece = pieces_[index];
    for (Role role : kRoles) room[piece.color][role] |= piece.regions[role] & free;
  }
  room[winner_][kKing] &= ~KingAttacks(king);

  const Defences defences(board, checker, room);
  if (!defences.Exist()) {
    mate_ = board;
    return true;
  }
  return MayFill(defences.flights_to_fill(), spare, board.traits().explosions) &&
         AnyPlacement(board, spare, defences.remedies(),
                      [&](const Position& fuller, Square /*square*/, PieceSet rest) {
                        return MayComplete(fuller, checker, rest);
                      });
}

// By counting, which spares trying every order of too few pieces.
bool MateBuilder::MayFill(Bitboard flights, PieceSet spare, bool by_either_side) const {
  for (Bitboard wanted : {flights, flights & kLightSquares, flights & kDarkSquares}) {
    int fillers = 0;
    for (Square index : Squares(wanted ? spare : 0)) {
      const Piece& piece = pieces_[index];
      if ((piece.color == winner_ && !by_either_side) || !(Anywhere(piece.regions) & wanted))
        continue;
      fillers += Has(inexhaustible_, index) ? Count(wanted) : 1;
    }
    if (fillers < Count(wanted)) return false;
  }
  return true;
}

}  // namespace flagfall
