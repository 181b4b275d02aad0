#include "adjudicator/notation/moves.h"

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/board/movegen.h"
#include "adjudicator/notation/move_text.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/notation/refusal.h"

namespace flagfall {
namespace {

struct Matches {
  Bitboard origins = 0;
  Move last{};

  bool IsUnique() const { return origins && !Several(origins); }
};

// What UCI leaves unsaid. As on Lichess, "a7a8" promotes to a queen. Castling is a move of the
// king: onto its own rook, or two steps from the e-file.
MoveText AsMeant(const Position& pos, MoveText text) {
  if (text.role != kNoRole || text.promotion != kNoRole) return text;
  if ((text.from & pos.Men(pos.turn, kPawn)) &&
      Has(RankMask(pos.turn == kWhite ? pos.ranks - 1 : 0), text.to)) {
    text.promotion = kQueen;
    return text;
  }
  const Bitboard home = RelativeRankMask(pos.turn, 0);
  const Bitboard king = text.from & pos.Men(pos.turn, kKing) & home;
  if (!king || !Has(home, text.to)) return text;
  const bool two_steps = (king & FileMask(4)) && std::abs(text.to - First(king)) == 2;
  if (!two_steps && !Has(pos.CastlingRooks(pos.turn), text.to)) return text;
  return {text.to > First(king) ? MoveText::kShortCastling : MoveText::kLongCastling, kKing};
}

Matches MatchCastling(const Position& pos, bool king_side) {
  MaskedMoveList moves(pos.Men(kKing), pos.CastlingRooks(pos.turn));
  FindLegalMoves(pos, moves);
  for (Move move : moves) {
    if (move.kind == MoveKind::kCastling && (move.to > move.from) == king_side) {
      return {Bit(move.from), move};
    }
  }
  return {};
}

Matches Match(const Position& pos, const MoveText& text) {
  if (text.form == MoveText::kShortCastling || text.form == MoveText::kLongCastling) {
    return MatchCastling(pos, text.form == MoveText::kShortCastling);
  }
  const bool drop = text.form == MoveText::kDrop;
  const Bitboard movers = text.from & (text.role == kNoRole ? kAllSquares : pos.Men(text.role));
  MaskedMoveList moves(drop ? 0 : movers, Bit(text.to));
  FindLegalMoves(pos, moves);
  Matches matches;
  for (Move move : moves) {
    const Role promotion = move.kind == MoveKind::kPromotion ? move.role : kNoRole;
    if ((move.kind == MoveKind::kDrop) != drop || promotion != text.promotion) continue;
    if (move.kind == MoveKind::kCastling || (drop && move.role != text.role)) continue;
    matches = {matches.origins | Bit(move.from), move};
  }
  return matches;
}

// As much of the starting square as tells the move from its rivals.
std::string Disambiguation(const Position& pos, Move move) {
  MaskedMoveList moves(pos.Men(move.role) ^ Bit(move.from), Bit(move.to));
  FindLegalMoves(pos, moves);
  Bitboard rivals = 0;
  for (Move rival : moves) {
    if (rival.kind == MoveKind::kNormal) rivals |= Bit(rival.from);
  }
  if (!rivals) return "";
  std::string from = SquareName(move.from);
  if (!(rivals & FileMask(FileOf(move.from)))) return from.substr(0, 1);
  if (!(rivals & RankMask(RankOf(move.from)))) return from.substr(1);
  return from;
}

std::string SanWithoutMark(const Position& pos, Move move) {
  if (move.kind == MoveKind::kCastling) return move.to > move.from ? "O-O" : "O-O-O";
  if (move.kind == MoveKind::kDrop) return WriteUci(pos.variant, move);
  const std::string letter(1, ManLetter(kWhite, move.role));
  const bool capture = pos.IsCapture(move);
  if (MoverOf(move) != kPawn) {
    return absl::StrCat(letter, Disambiguation(pos, move), capture ? "x" : "", SquareName(move.to));
  }
  return absl::StrCat(capture ? SquareName(move.from).substr(0, 1) + "x" : "", SquareName(move.to),
                      move.kind == MoveKind::kPromotion ? "=" + letter : "");
}

}  // namespace

std::optional<Move> FindMove(const Position& pos, std::string_view text) {
  const std::optional<MoveText> written = ReadMoveText(text);
  if (!written) return std::nullopt;
  const Matches matches = Match(pos, AsMeant(pos, *written));
  if (!matches.IsUnique()) return std::nullopt;
  return matches.last;
}

absl::StatusOr<Move> ParseMove(const Position& pos, std::string_view text) {
  const std::optional<MoveText> written = ReadMoveText(text);
  if (!written) return Invalid(Quoted(text), " is not a move in SAN or UCI");
  const MoveText meant = AsMeant(pos, *written);
  const Matches matches = Match(pos, meant);
  if (matches.IsUnique()) return matches.last;
  if (matches.origins) {
    return Invalid(Quoted(text), " is ambiguous: it may start from ",
                   SquareNames(matches.origins, " or "));
  }
  return Invalid(Quoted(text), " is illegal: ", ExplainRefusal(pos, meant));
}

absl::Status PlayedMoves::Play(std::string_view text) {
  ASSIGN_OR_RETURN(const Move move, ParseMove(positions.back(), text));
  moves.push_back(move);
  positions.push_back(Played(positions.back(), move));
  return absl::OkStatus();
}

std::string WriteUci(Variant variant, Move move) {
  if (move.kind == MoveKind::kDrop) {
    return std::string{ManLetter(kWhite, move.role), '@'} + SquareName(move.to);
  }
  if (move.kind == MoveKind::kCastling && variant != Variant::kChess960 && FileOf(move.from) == 4 &&
      Has(kCorners, move.to)) {
    move.to = CastlingTargets(move.from, move.to).king;
  }
  std::string uci = SquareName(move.from) + SquareName(move.to);
  if (move.kind == MoveKind::kPromotion) uci += ManLetter(kBlack, move.role);
  return uci;
}

std::string WriteSan(const Position& pos, Move move) {
  const Position next = Played(pos, move);
  const char* check = InCheck(next) ? "+" : "";
  return SanWithoutMark(pos, move) + (EndingOf(next).IsDecisive() ? "#" : check);
}

std::string WriteSanLine(Position pos, std::span<const Move> line) {
  std::string text;
  for (Move move : line) {
    const bool first = text.empty();
    if (!first) text += ' ';
    if (first || pos.turn == kWhite) {
      absl::StrAppend(&text, pos.move_number, pos.turn == kWhite ? ". " : "... ");
    }
    text += WriteSan(pos, move);
    Play(pos, move);
  }
  return text;
}

}  // namespace flagfall
