#include "adjudicator/notation/fen.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/board/setup.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// With every man on the board captured as well, a count still fits its byte.
constexpr size_t kLargestPocket = 128;
// Leaves the longest accepted game room to count on.
constexpr uint64_t kLargestCounter = 50000;

Color ColorOfLetter(char letter) { return absl::ascii_isupper(letter) ? kWhite : kBlack; }

std::string_view TakeField(std::string_view& text) {
  while (!text.empty() && absl::ascii_isspace(text.front())) text.remove_prefix(1);
  size_t length = 0;
  while (length < text.size() && !absl::ascii_isspace(text[length])) ++length;
  const std::string_view field = text.substr(0, length);
  text.remove_prefix(length);
  return field;
}

absl::Status ReadPockets(std::string_view text, Position& setup) {
  if (!setup.traits().drops) {
    return Invalid("the board has a pocket or a ninth rank, which only Crazyhouse allows");
  }
  if (text == "-") return absl::OkStatus();
  if (text.size() > kLargestPocket) {
    return Invalid("the pockets hold more than ", kLargestPocket, " pieces");
  }
  for (const char& letter : text) {
    const Role role = RoleOfLetter(letter);
    if (role >= kKing) return Invalid("a pocket cannot hold ", Quoted({&letter, 1}));
    ++setup.pockets[ColorOfLetter(letter)][role];
  }
  return absl::OkStatus();
}

// Returns the number of squares that the text describes.
absl::StatusOr<int> ReadRank(std::string_view text, int rank, Position& setup) {
  int file = 0;
  bool after_man = false;
  for (const char& letter : text) {
    const Role role = RoleOfLetter(letter);
    if (letter >= '1' && letter <= '8') {
      file += letter - '0';
    } else if (letter == '~' && after_man) {
      setup.promoted |= Bit(SquareAt(file - 1, rank));
    } else if (role == kNoRole) {
      return Invalid("rank ", rank + 1, " has ", Quoted({&letter, 1}), ", which is not a piece");
    } else if (++file <= 8) {
      setup.Put(ColorOfLetter(letter), role, SquareAt(file - 1, rank));
    }
    if (file > 8) return Invalid("rank ", rank + 1, " has more than 8 squares");
    after_man = role != kNoRole;
  }
  return file;
}

absl::Status ReadBoard(std::string_view text, BoardSize size, Position& setup) {
  std::optional<std::string_view> pockets;
  if (const size_t open = text.find('['); open != text.npos && text.back() == ']') {
    pockets = text.substr(open + 1, text.size() - open - 2);
    text = text.substr(0, open);
  } else if (std::ranges::count(text, '/') == 8) {
    pockets = text.substr(text.rfind('/') + 1);
    text = text.substr(0, text.rfind('/'));
  }
  if (pockets) {
    RETURN_IF_ERROR(ReadPockets(*pockets, setup));
  }
  const bool may_be_small = size == BoardSize::kFromFen && HasStandardRules(setup.variant);
  const auto ranks = std::ranges::count(text, '/') + 1;
  if (ranks > 8 || ranks < (may_be_small ? 2 : 8)) {
    return Invalid("the board needs ", may_be_small ? "2 to 8" : "8", " ranks but has ", ranks);
  }
  setup.ranks = ranks;
  for (int rank = setup.ranks - 1; rank >= 0; --rank) {
    const std::string_view row = text.substr(0, text.find('/'));
    text.remove_prefix(std::min(text.size(), row.size() + 1));
    ASSIGN_OR_RETURN(const int files, ReadRank(row, rank, setup));
    if (may_be_small && rank == setup.ranks - 1 && files > 0) setup.files = files;
    if (files != setup.files) {
      return Invalid("rank ", rank + 1, " has ", files, " squares, not ", int{setup.files});
    }
  }
  setup.promoted &= setup.traits().drops ? ~setup.Men(kKing) & ~setup.Men(kPawn) : 0;
  return absl::OkStatus();
}

// The rook that "K" or "Q" stands for, if there is one.
Bitboard OutermostRook(const Position& pos, Color color, bool king_side) {
  const Bitboard home = pos.Men(color) & RelativeRankMask(color, 0);
  const Bitboard king = home & pos.Men(kKing);
  const Bitboard rooks = home & pos.Men(kRook) & (king_side ? ~(king - 1) : king - 1);
  if (!king || !rooks) return 0;
  return Bit(king_side ? Last(rooks) : First(rooks));
}

absl::Status ReadCastling(std::string_view text, Position& setup) {
  if (text == "-") return absl::OkStatus();
  for (char letter : text) {
    const Color color = ColorOfLetter(letter);
    const char lower = absl::ascii_tolower(letter);
    if (lower == 'k' || lower == 'q') {
      setup.castling_files[color] |= OutermostRook(setup, color, lower == 'k') >> (56 * color);
    } else if (lower >= 'a' && lower <= 'h') {
      setup.castling_files[color] |= 1 << (lower - 'a');
    } else {
      return Invalid("the castling rights ", Quoted(text), " are not \"-\", KQkq or rook files");
    }
  }
  return absl::OkStatus();
}

absl::Status ReadChecks(std::string_view field, Position& setup) {
  const bool counts_given = field.front() == '+';
  const std::string_view text = field.substr(counts_given);
  const auto is_count = [](char digit) { return digit >= '0' && digit <= '3'; };
  if (text.size() != 3 || !is_count(text[0]) || text[1] != '+' || !is_count(text[2])) {
    return Invalid("the check counts ", Quoted(field), " are not like \"+1+0\" or \"2+3\"");
  }
  if (!setup.traits().CountsChecks()) return absl::OkStatus();
  for (Color color : kColors) {
    const int count = text[2 * color] - '0';
    setup.checks_needed[color] = counts_given ? 3 - count : count;
  }
  return absl::OkStatus();
}

absl::Status ReadCounters(std::string_view text, Position& setup) {
  int counters = 0;
  for (std::string_view field; !(field = TakeField(text)).empty();) {
    if (field.find('+') != field.npos) {
      RETURN_IF_ERROR(ReadChecks(field, setup));
      continue;
    }
    if (counters == 2) return Invalid(Quoted(field), " follows the last field");
    uint64_t value = kLargestCounter;
    const char* const end = field.data() + field.size();
    if (std::from_chars(field.data(), end, value).ptr != end) {
      return Invalid(counters == 0 ? "the half-move clock " : "the move number ", Quoted(field),
                     " is not a number");
    }
    if (counters++ == 0) {
      setup.halfmove_clock = std::min(value, kLargestCounter);
    } else {
      setup.move_number = std::clamp<uint64_t>(value, 1, kLargestCounter);
    }
  }
  return absl::OkStatus();
}

const char* StartFen(Variant variant) {
  switch (variant) {
    case Variant::kHorde:
      return "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq";
    case Variant::kRacingKings:
      return "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w";
    case Variant::kStandard:
    case Variant::kChess960:
    case Variant::kFromPosition:
    case Variant::kKingOfTheHill:
    case Variant::kThreeCheck:
    case Variant::kAntichess:
    case Variant::kAtomic:
    case Variant::kCrazyhouse:
      break;
  }
  return "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
}

void WriteBoard(const Position& pos, std::string& fen) {
  for (int rank = pos.ranks - 1; rank >= 0; --rank) {
    for (int file = 0; file < pos.files; ++file) {
      const Square square = SquareAt(file, rank);
      if (Has(pos.Occupied(), square)) {
        fen += ManLetter(pos.ColorAt(square), pos.RoleAt(square));
        if (Has(pos.promoted, square)) fen += '~';
      } else if (file > 0 && absl::ascii_isdigit(fen.back())) {
        ++fen.back();
      } else {
        fen += '1';
      }
    }
    if (rank > 0) fen += '/';
  }
  if (!pos.traits().drops) return;
  fen += '/';
  for (Color color : kColors) {
    for (Role role : kPocketRoles) fen.append(pos.pockets[color][role], ManLetter(color, role));
  }
}

void WriteCastling(const Position& pos, std::string& fen) {
  for (Color color : kColors) {
    for (Bitboard rooks = pos.CastlingRooks(color); rooks; rooks ^= Bit(Last(rooks))) {
      const Square rook = Last(rooks);
      const bool king_side = rook > pos.King(color);
      if (Has(OutermostRook(pos, color, king_side), rook)) {
        fen += ManLetter(color, king_side ? kKing : kQueen);
      } else {
        fen += static_cast<char>((color == kWhite ? 'A' : 'a') + FileOf(rook));
      }
    }
  }
  if (fen.back() == ' ') fen += '-';
}

}  // namespace

absl::StatusOr<Position> ParseFen(std::string_view fen, Variant variant, BoardSize size) {
  const std::string_view board = TakeField(fen);
  if (board.empty() || (board == "startpos" && fen.find_first_not_of(" \t\r\n") == fen.npos)) {
    return StartPosition(variant);
  }
  Position setup;
  setup.variant = variant;
  RETURN_IF_ERROR(ReadBoard(board, size, setup));

  const std::string_view turn = TakeField(fen);
  if (turn == "b" || turn == "B") {
    setup.turn = kBlack;
  } else if (turn != "w" && turn != "W" && !turn.empty()) {
    return Invalid("the side to move is ", Quoted(turn), ", not \"w\" or \"b\"");
  }
  RETURN_IF_ERROR(ReadCastling(TakeField(fen), setup));
  if (const std::string_view passed = TakeField(fen); !passed.empty() && passed != "-") {
    setup.en_passant = ParseSquare(passed).value_or(kNoSquare);
    if (setup.en_passant == kNoSquare) {
      return Invalid("the en passant field ", Quoted(passed), " is not \"-\" or a square");
    }
  }
  RETURN_IF_ERROR(ReadCounters(fen, setup));
  return Validate(setup);
}

bool IsBoardAlone(std::string_view fen) {
  // From the end, where every request of a server is told apart in a few bytes.
  const absl::string_view text = absl::StripAsciiWhitespace({fen.data(), fen.size()});
  return std::none_of(text.rbegin(), text.rend(), absl::ascii_isspace) &&
         text.find('/') != text.npos;
}

std::optional<Variant> VariantShownBy(std::string_view fen) {
  const std::string_view board = TakeField(fen);
  if (board.ends_with(']') || std::ranges::count(board, '/') == 8) return Variant::kCrazyhouse;
  return fen.find('+') == fen.npos ? std::nullopt : std::optional(Variant::kThreeCheck);
}

std::string WriteFen(const Position& pos) {
  std::string fen;
  fen.reserve(96);
  WriteBoard(pos, fen);
  fen += pos.turn == kWhite ? " w " : " b ";
  WriteCastling(pos, fen);
  const Square passed = LegalEnPassant(pos);
  absl::StrAppend(&fen, " ", passed == kNoSquare ? "-" : SquareName(passed), " ",
                  pos.halfmove_clock, " ", pos.move_number);
  if (pos.traits().CountsChecks()) {
    absl::StrAppend(&fen, " +", 3 - pos.checks_needed[kWhite], "+", 3 - pos.checks_needed[kBlack]);
  }
  return fen;
}

const Position& StartPosition(Variant variant) {
  static const auto kStarts = [] {
    std::array<Position, kVariants.size()> starts;
    for (Variant each : kVariants) starts[static_cast<int>(each)] = *ParseFen(StartFen(each), each);
    return starts;
  }();
  return kStarts[static_cast<int>(variant)];
}

}  // namespace flagfall
