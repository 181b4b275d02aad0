#include "adjudicator/verifier/fen.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "adjudicator/base/status.h"

namespace flagfall::verifier {
namespace {

constexpr std::string_view kLetters = "PNBRQKpnbrqk";
constexpr size_t kLongestFen = 400;
// With the whole board captured too, a pocket's count still fits its byte.
constexpr size_t kMostInPockets = 128;

bool ReadRank(const std::string& text, int rank, Position& pos) {
  int file = 0;
  Squares last_piece = 0;
  for (char letter : text) {
    const size_t index = kLetters.find(letter);
    if (index != kLetters.npos && file < 8) {
      last_piece = At(file++, rank);
      pos.Put(kColors[index / 6], kRoles[index % 6], last_piece);
    } else if (letter == '~' && pos.variant == Variant::kCrazyhouse) {
      pos.promoted |= last_piece;
    } else if (letter >= '1' && letter <= '8') {
      file += letter - '0';
    } else {
      return false;
    }
  }
  return file == 8;
}

// Crazyhouse's pockets are a ninth rank.
bool ReadBoard(const std::string& text, Position& pos) {
  const std::vector<std::string> ranks = absl::StrSplit(text, '/');
  if (ranks.size() == 9 && pos.variant == Variant::kCrazyhouse) {
    for (char letter : ranks[8]) {
      const size_t index = kLetters.find(letter);
      if (index == kLetters.npos || index % 6 == kKing) return false;
      ++pos.pockets[index / 6][index % 6];
    }
    if (ranks[8].size() > kMostInPockets) return false;
  } else if (ranks.size() != 8) {
    return false;
  }
  for (int rank = 0; rank < 8; ++rank) {
    if (!ReadRank(ranks[7 - rank], rank, pos)) return false;
  }
  return true;
}

bool HasRightPieces(const Position& pos) {
  const bool horde = pos.variant == Variant::kHorde;
  const Squares barred = pos.variant == Variant::kRacingKings ? kEverywhere : kEndRanks;
  const Squares excused = horde ? pos.colors[kWhite] & Rank(kWhite, 0) : 0;
  if (pos.roles[kPawn] & barred & ~excused) return false;
  const int white = Count(pos.King(kWhite));
  const int black = Count(pos.King(kBlack));
  if (pos.variant == Variant::kAtomic) return white <= 1 && black <= 1 && white + black > 0;
  return pos.variant == Variant::kAntichess || (white == (horde ? 0 : 1) && black == 1);
}

// K and Q are the outermost rook on that side of the king. A to H are a rook's file.
bool ReadCastling(const std::string& text, Position& pos) {
  if (text == "-") return true;
  for (char letter : text) {
    const Color color = letter >= 'a' ? kBlack : kWhite;
    const int name = color == kBlack ? letter - 'a' + 'A' : letter;
    const Squares king = pos.King(color) & Rank(color, 0);
    const Squares rooks = pos.Pieces(color, kRook) & Rank(color, 0);
    Squares rook = 0;
    if (name == 'K') rook = std::bit_floor(rooks & ~(king - 1));
    if (name == 'Q') rook = Lowest(rooks & (king - 1));
    if (name >= 'A' && name <= 'H') rook = rooks & File(name - 'A');
    if (!king || !rook || pos.variant == Variant::kRacingKings) return false;
    pos.castling |= rook;
  }
  return true;
}

bool ReadEnPassant(const std::string& text, Position& pos) {
  if (text == "-") return true;
  const Color us = pos.turn;
  if (text.size() != 2 || text[0] < 'a' || text[0] > 'h') return false;
  const Squares passed = File(text[0] - 'a') & Rank(us, 5);
  if (text[1] != '1' + RankOf(passed) || ((passed | Ahead(us, passed)) & pos.Occupied()) ||
      !(Ahead(Other(us), passed) & pos.Pieces(Other(us), kPawn))) {
    return false;
  }
  pos.en_passant = passed & Steps(us, kPawn, pos.Pieces(us, kPawn));
  return true;
}

// The checks that White and Black have given, as in "+2+0".
bool ReadChecks(const std::string& text, Position& pos) {
  if (text.size() != 4 || text[2] != '+' || pos.variant != Variant::kThreeCheck) return false;
  for (Color color : kColors) {
    const int given = text[1 + 2 * color] - '0';
    if (given < 0 || given > 3) return false;
    pos.checks_to_give[color] = 3 - given;
  }
  return true;
}

std::string StartOf(Variant variant) {
  if (variant == Variant::kRacingKings) return "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w";
  return variant == Variant::kHorde
             ? "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq"
             : "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
}

// The fields after the fourth: the clock, the move number, and anywhere among them check counts.
bool ReadGivenCounts(std::span<const std::string> fields, Setup& setup) {
  bool has_clock = false;
  for (const std::string& field : fields) {
    if (field.find('+') == field.npos) {
      if (!std::ranges::all_of(field, absl::ascii_isdigit)) return false;
      if (!std::exchange(has_clock, true) && !absl::SimpleAtoi(field, &setup.clock)) {
        setup.clock = UINT32_MAX;
      }
    } else if (setup.pos.variant == Variant::kThreeCheck) {
      // "2+3" counts the checks that are still to be given.
      const bool counts_down = field.front() != '+';
      if (!ReadChecks(counts_down ? "+" + field : field, setup.pos)) return false;
      for (uint8_t& checks : setup.pos.checks_to_give) checks = counts_down ? 3 - checks : checks;
    }
  }
  return true;
}

}  // namespace

std::optional<Variant> ReadVariant(const std::string& key) {
  if (key == "standard" || key == "chess960" || key == "fromPosition") return Variant::kStandard;
  if (key == "kingOfTheHill") return Variant::kKingOfTheHill;
  if (key == "threeCheck") return Variant::kThreeCheck;
  if (key == "antichess") return Variant::kAntichess;
  if (key == "atomic") return Variant::kAtomic;
  if (key == "horde") return Variant::kHorde;
  if (key == "racingKings") return Variant::kRacingKings;
  if (key == "crazyhouse") return Variant::kCrazyhouse;
  return std::nullopt;
}

absl::StatusOr<Setup> ReadFen(const std::string& fen, Variant variant) {
  if (fen.size() > kLongestFen) return Invalid("the FEN is too long");
  std::vector<std::string> fields = absl::StrSplit(fen, ' ', absl::SkipEmpty());
  Setup setup;
  Position& pos = setup.pos;
  pos.variant = variant;
  if (!fields.empty() && fields.back().front() == '+') {
    if (!ReadChecks(fields.back(), pos)) return Invalid("the FEN has bad check counts");
    fields.pop_back();
  }
  if (fields.size() != 4 && fields.size() != 6) return Invalid("the FEN needs four or six fields");
  if (!ReadBoard(fields[0], pos)) return Invalid("the FEN has a bad board");
  if (!HasRightPieces(pos)) return Invalid("the FEN has the wrong kings, or a misplaced pawn");
  if (fields[1] != "w" && fields[1] != "b") return Invalid("the FEN has a bad side to move");
  pos.turn = fields[1] == "w" ? kWhite : kBlack;
  if (!ReadCastling(fields[2], pos)) return Invalid("the FEN has bad castling rights");
  if (!ReadEnPassant(fields[3], pos)) return Invalid("the FEN has a bad en passant square");
  if (uint32_t number = 0; fields.size() == 6 && !(absl::SimpleAtoi(fields[4], &setup.clock) &&
                                                   absl::SimpleAtoi(fields[5], &number))) {
    return Invalid("the FEN has bad counters");
  }
  return setup;
}

absl::StatusOr<Setup> ReadGivenFen(const std::string& fen, Variant variant) {
  std::vector<std::string> fields =
      absl::StrSplit(fen, absl::ByAnyChar(" \t\n\v\f\r"), absl::SkipEmpty());
  if (fields.empty() || (fields.size() == 1 && fields[0] == "startpos")) {
    return ReadGivenFen(StartOf(variant), variant);
  }
  fields.resize(std::max<size_t>(fields.size(), 4));
  Setup setup;
  Position& pos = setup.pos;
  pos.variant = variant;
  const std::string board = absl::StrReplaceAll(
      fields[0],
      {{"[", "/"}, {"]", ""}, {"-", ""}, {"~", variant == Variant::kCrazyhouse ? "~" : ""}});
  if (!ReadBoard(board, pos) || !HasRightPieces(pos)) return Invalid("the FEN has a bad board");
  // A pawn is pocketed as a pawn in any case, and a king never.
  pos.promoted &= ~pos.roles[kPawn] & ~pos.roles[kKing];
  const std::string turn = absl::AsciiStrToLower(fields[1]);
  if (!turn.empty() && turn != "w" && turn != "b") return Invalid("the FEN has a bad side to move");
  pos.turn = turn == "b" ? kBlack : kWhite;
  for (char right : fields[2]) ReadCastling({right}, pos);
  ReadEnPassant(fields[3], pos);
  if (!ReadGivenCounts(std::span(fields).subspan(4), setup)) {
    return Invalid("the FEN has bad counts");
  }
  return setup;
}

std::string Describe(const Position& pos) {
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    for (Squares square : Each{Rank(kWhite, rank)}) {
      if (pos.Occupied() & square) {
        text += kLetters[6 * pos.ColorOn(square) + pos.RoleOn(square)];
      } else if (!text.empty() && text.back() >= '1' && text.back() <= '7') {
        ++text.back();
      } else {
        text += '1';
      }
    }
    text += rank > 0 ? "/" : pos.turn == kWhite ? " w" : " b";
  }
  return text;
}

}  // namespace flagfall::verifier
