#include "adjudicator/notation/refusal.h"

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/board/movegen.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

struct Obstacle {
  // In the order in which a move meets them.
  enum Stage : uint8_t { kNone, kPath, kTarget, kPromotion, kRules };

  Stage stage = kNone;
  std::string clause;
};

std::string ManOn(const Position& pos, Square square) {
  return absl::StrCat("the ", RoleName(pos.RoleAt(square)), " on ", SquareName(square));
}

std::string ExplainCastling(const Position& pos, bool king_side) {
  if (!pos.traits().castling) {
    return VariantTitle(pos.variant) + " has no castling";
  }
  const Bitboard kings = pos.Men(pos.turn, kKing);
  const Bitboard rooks = pos.CastlingRooks(pos.turn) & (king_side ? ~(kings - 1) : kings - 1);
  if (!rooks) {
    return absl::StrCat(ColorName(pos.turn), " has no right to castle on the ",
                        king_side ? "king's" : "queen's", " side");
  }
  const Square king = First(kings);
  const Square rook = First(rooks);
  const CastlingSquares to = CastlingTargets(king, rook);
  const Bitboard crossed = Between(king, to.king);
  if (const Bitboard blockers = (pos.Occupied() ^ kings ^ Bit(rook)) &
                                (crossed | Between(rook, to.rook) | Bit(to.king) | Bit(to.rook))) {
    return "castling is blocked by " + ManOn(pos, First(blockers));
  }
  if (const Bitboard checkers = Checkers(pos, pos.turn)) {
    return "the king cannot castle while in check from " + ManOn(pos, First(checkers));
  }
  for (Square square : Squares(crossed)) {
    Position passing = pos;
    passing.Remove(kings | Bit(square));
    passing.Put(pos.turn, kKing, square);
    if (const Bitboard checkers = Checkers(passing, pos.turn)) {
      return absl::StrCat("the king would castle through check on ", SquareName(square), " from ",
                          ManOn(pos, First(checkers)));
    }
  }
  const Position after = Played(pos, {king, rook, kKing, MoveKind::kCastling});
  if (const Bitboard checkers = Checkers(after, pos.turn)) {
    return "the king would castle into check from " + ManOn(after, First(checkers));
  }
  return "the king would castle through check";
}

// For a move that the man could make if only its own way mattered.
std::string ExplainBrokenRule(const Position& pos, Move move) {
  const Color us = pos.turn;
  if (pos.traits().compulsory_captures) {
    const Move capture = LegalMoves(pos)[0];
    return absl::StrCat("a capture is compulsory, and ", ManOn(pos, capture.from), " can take on ",
                        SquareName(capture.to));
  }
  const Position after = Played(pos, move);
  const bool king_moves = MoverOf(move) == kKing;
  if (pos.traits().explosions && !after.Men(us, kKing)) {
    return king_moves ? "a king cannot capture in Atomic"
                      : absl::StrCat("the explosion would destroy ", ColorName(us), "'s own king");
  }
  const Bitboard checkers = Checkers(after, us);
  if (!checkers) return "no move may give check in Racing Kings";
  if (const Bitboard standing = checkers & Checkers(pos, us); standing && !king_moves) {
    return "the king is left in check from " + ManOn(pos, First(standing));
  }
  const std::string checker = ManOn(after, First(checkers));
  if (king_moves) return "the king would move into check from " + checker;
  if ((Between(pos.King(us), First(checkers)) & pos.Occupied()) == Bit(move.from)) {
    return absl::StrCat(ManOn(pos, move.from), " is pinned by ", checker);
  }
  return "the capture would expose the king to " + checker;
}

std::string ExplainDrop(const Position& pos, const MoveText& text) {
  if (!pos.traits().drops) return "pieces are dropped only in Crazyhouse";
  if (text.role == kKing || pos.pockets[pos.turn][text.role] == 0) {
    return absl::StrCat(ColorName(pos.turn), " has no ", RoleName(text.role), " in the pocket");
  }
  if (text.role == kPawn && Has(kBackRanks, text.to)) {
    return "a pawn cannot be dropped on the first or last rank";
  }
  if (Has(pos.Occupied(), text.to)) return "the drop is blocked by " + ManOn(pos, text.to);
  return ExplainBrokenRule(pos, {text.to, text.to, text.role, MoveKind::kDrop});
}

std::string ExplainMissingMan(const Position& pos, const MoveText& text) {
  const Square square = First(text.from);
  const std::string side = ColorName(pos.turn);
  if (!Several(text.from)) {
    if (!Has(pos.Occupied(), square)) return "there is no piece on " + SquareName(square);
    if (pos.ColorAt(square) == pos.turn) {
      return absl::StrCat(ManOn(pos, square), " is not a ", RoleName(text.role));
    }
    return absl::StrCat(ManOn(pos, square), " is ", ColorName(Opponent(pos.turn)), "'s, and ", side,
                        " is to move");
  }
  std::string place;
  if (text.from == FileMask(FileOf(square))) {
    place = absl::StrCat(" on the ", SquareName(square).substr(0, 1), "-file");
  } else if (text.from != kAllSquares) {
    place = absl::StrCat(" on rank ", RankOf(square) + 1);
  }
  return absl::StrCat(side, " has no ", RoleName(text.role), place);
}

// Where the man could go if nothing stood in its way and there were something to take.
Bitboard MovesOfItsKind(const Position& pos, Square from) {
  const Role role = pos.RoleAt(from);
  const Bitboard attacks = Attacks(role, pos.turn, from, 0);
  if (role != kPawn) return attacks;
  const Bitboard step = Forward(pos.turn, Bit(from));
  const bool at_home = pos.turn == kWhite ? RankOf(from) <= 1 : RankOf(from) == pos.ranks - 2;
  const Bitboard far_ranks = kRank1 | RankMask(pos.ranks - 1);
  return attacks | step | (at_home ? Forward(pos.turn, step) & ~far_ranks : 0);
}

Obstacle FindPawnObstacle(const Position& pos, Move& move, Role promotion) {
  const bool occupied = Has(pos.Occupied(), move.to);
  if (FileOf(move.from) == FileOf(move.to)) {
    if (occupied) {
      return {Obstacle::kTarget,
              absl::StrCat(ManOn(pos, move.from), " is blocked by ", ManOn(pos, move.to))};
    }
  } else if (move.to == pos.en_passant) {
    move.kind = MoveKind::kEnPassant;
  } else if (!occupied) {
    const Square victim = EnPassantVictim(move);
    if (RankOf(move.to) == (pos.turn == kWhite ? pos.ranks - 3 : 2) &&
        Has(pos.Men(Opponent(pos.turn), kPawn), victim)) {
      return {Obstacle::kTarget, absl::StrCat("en passant has lapsed: ", ManOn(pos, victim),
                                              " did not make a double step on the last move")};
    }
    return {Obstacle::kTarget, absl::StrCat(ManOn(pos, move.from), " has nothing to capture on ",
                                            SquareName(move.to))};
  }
  if (RankOf(move.to) != (pos.turn == kWhite ? pos.ranks - 1 : 0)) {
    if (promotion == kNoRole) return {};
    return {Obstacle::kPromotion, "a pawn promotes only on the last rank"};
  }
  if (promotion == kNoRole) {
    return {Obstacle::kPromotion, "a pawn that reaches the last rank must name its promotion"};
  }
  if (promotion == kPawn || (promotion == kKing && pos.traits().HasRoyalKings())) {
    return {Obstacle::kPromotion, "a pawn cannot promote to a " + RoleName(promotion)};
  }
  move = {move.from, move.to, promotion, MoveKind::kPromotion};
  return {};
}

Obstacle FindObstacle(const Position& pos, Square from, const MoveText& text) {
  const Bitboard in_between = Between(from, text.to) & pos.Occupied();
  if (in_between || Has(pos.Men(pos.turn), text.to)) {
    const Square blocker = !in_between      ? text.to
                           : from < text.to ? First(in_between)
                                            : Last(in_between);
    return {in_between ? Obstacle::kPath : Obstacle::kTarget,
            absl::StrCat(ManOn(pos, from), " is blocked by ", ManOn(pos, blocker))};
  }
  Move move{from, text.to, pos.RoleAt(from), MoveKind::kNormal};
  if (move.role == kPawn) {
    Obstacle obstacle = FindPawnObstacle(pos, move, text.promotion);
    if (obstacle.stage != Obstacle::kNone) return obstacle;
  } else if (text.promotion != kNoRole) {
    return {Obstacle::kPromotion, absl::StrCat("a ", RoleName(move.role), " cannot promote")};
  }
  return {Obstacle::kRules, ExplainBrokenRule(pos, move)};
}

}  // namespace

std::string ExplainRefusal(const Position& pos, const MoveText& text) {
  if (EndingOf(pos).IsOver()) return "the game is already over";
  if (text.form == MoveText::kDrop) return ExplainDrop(pos, text);
  if (text.form != MoveText::kBoardMove) {
    return ExplainCastling(pos, text.form == MoveText::kShortCastling);
  }
  if (!Has(pos.Playable(), text.to)) return SquareName(text.to) + " is not on the board";
  const Bitboard men =
      text.from & (text.role == kNoRole ? pos.Men(pos.turn) : pos.Men(pos.turn, text.role));
  if (!men) return ExplainMissingMan(pos, text);
  Obstacle furthest;
  for (Square from : Squares(men)) {
    if (!Has(MovesOfItsKind(pos, from), text.to)) continue;
    Obstacle obstacle = FindObstacle(pos, from, text);
    if (obstacle.stage > furthest.stage) furthest = std::move(obstacle);
  }
  if (furthest.stage != Obstacle::kNone) return furthest.clause;
  return absl::StrCat("a ", RoleName(pos.RoleAt(First(men))), " cannot move from ",
                      SquareNames(men, " or "), " to ", SquareName(text.to));
}

}  // namespace flagfall
