#include "adjudicator/verifier/material.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "adjudicator/base/status.h"

namespace flagfall::verifier {
namespace {

constexpr int kStepsPerCensus = 20;

bool AreBishopsOfOneShade(const Position& pos, Squares pieces) {
  return Within(pieces, pos.roles[kBishop] & ShadeOf(Lowest(pieces)));
}

bool IsOne(const Position& pos, Role role, Squares pieces) {
  return Count(pieces) == 1 && (pieces & pos.roles[role]);
}

// Whether `color` has the pieces of `letters`, once pawns have promoted as needed. L is a bishop on
// `shade`, and D one on the other.
bool CanField(const Position& pos, Color color, std::string_view letters, Squares shade) {
  const auto lacks = [&](char letter, Role role, Squares squares) {
    const int wanted = std::ranges::count(letters, letter);
    return std::max(0, wanted - Count(pos.Pieces(color, role) & squares));
  };
  return lacks('Q', kQueen, kEverywhere) + lacks('R', kRook, kEverywhere) +
             lacks('N', kKnight, kEverywhere) + lacks('L', kBishop, shade) +
             lacks('D', kBishop, ~shade) <=
         Count(pos.Pieces(color, kPawn));
}

// Where the piece on `square` may end up, for AntichessUntouchableBishop().
Spare AntichessBounds(const Position& pos, Squares square, Squares safe_shade, Squares unmoved) {
  const Role role = pos.RoleOn(square);
  const bool untouchable = role == kBishop && (square & safe_shade);
  Spare spare{.color = pos.ColorOn(square), .survives = untouchable || (square & unmoved)};
  if (square & unmoved) {
    spare.range[kPawn] = square;
  } else if (role == kBishop) {
    for (Squares fresh = square; fresh;) {
      spare.range[kBishop] |= fresh;
      fresh = Steps(spare.color, kBishop, fresh) & ~unmoved & ~spare.range[kBishop];
    }
  } else if (role == kPawn) {
    for (Role promotion : Promotions(pos.variant)) spare.range[promotion] = kEverywhere;
    int captures = Count(pos.colors[Other(spare.color)]) - 1;
    for (Squares row = square; row & ~kEndRanks; --captures) {
      spare.range[kPawn] |= row;
      row = Ahead(spare.color, row) | (captures > 0 ? Steps(spare.color, kPawn, row) : 0);
    }
  } else {
    spare.range[role] = kEverywhere;
  }
  return spare;
}

}  // namespace

// Standard, Three-check, Atomic: the winner has only a king. Crazyhouse: so has the loser, and the
// pockets are empty.
// A king gives no check and in Atomic takes nothing, and the winner will never have another piece.
bool MaterialLemmas::BareKing(const Position& pos) {
  if (pos.variant == Variant::kCrazyhouse) {
    return !Own(pos) && !Theirs(pos) && pos.pockets == Position().pockets;
  }
  return !Own(pos) && (pos.variant == Variant::kStandard || pos.variant == Variant::kThreeCheck ||
                       pos.variant == Variant::kAtomic);
}

// Standard: the winner has one knight, and the loser nothing but queens.
// Of the two squares that lie between a knight and the king that it checks, the knight attacks
// neither, and a queen on either takes it: nothing can pin her. So the winner's king must guard
// both from beside the knight. That leaves open a square beside the checked king from which a queen
// reaches the knight too, along a line through one of those two empty squares.
bool MaterialLemmas::LoneKnight(const Position& pos) {
  return pos.variant == Variant::kStandard && IsOne(pos, kKnight, Own(pos)) &&
         Within(Theirs(pos), pos.roles[kQueen]);
}

// Standard: the winner has only bishops, the loser only bishops, rooks and queens, and all the
// bishops are on one shade.
// One bishop checks (never two: see placement.cc). Its line passes between two squares of the other
// shade beside the king, of which the winner's king guards at most one. The other is free or holds
// a rook or queen. No bishop pins on that shade, so that piece can step onto the line of the check.
bool MaterialLemmas::BishopsOfOneShade(const Position& pos) {
  const Squares heavy = Theirs(pos) & (pos.roles[kRook] | pos.roles[kQueen]);
  return pos.variant == Variant::kStandard &&
         AreBishopsOfOneShade(pos, (Own(pos) | Theirs(pos)) & ~heavy);
}

// Horde, for White: the two sides cannot field the pieces of any row below, with either shade as L.
// The rows are the least material with which a mate can be set up (Papazis's table, with one row
// corrected). Captures and promotions never let a side field more. tests/verifier confirms by
// MayMate(), with every piece free to stand anywhere, that no row is missing.
bool MaterialLemmas::NoHordePattern(const Position& pos) {
  using Armies = std::vector<std::string_view>;
  static const auto& rows = *new std::vector<std::pair<Armies, Armies>>{
      // White has one of these, and Black one of those.
      {{"QQ", "QR", "QL", "QN", "RR", "RN", "RLL", "RLD", "LLD", "LLN", "LDN", "LNN", "NNN"}, {""}},
      {{"Q"}, {"R", "LL"}},
      {{"R"}, {"RN"}},
      {{"L"}, {"DD"}},
      {{"N"}, {"QRL", "QRN", "QLN", "QNN", "RRL", "RRN", "RLD", "RLN", "RNN", "LDN", "LNN", "NNN"}},
      {{"RL"}, {"Q", "R", "D", "N"}},
      {{"LL"}, {"DN", "NN"}},
      {{"LD"}, {"L", "QN", "RN"}},
      {{"LN"}, {"D", "QQ", "QR", "QN", "RR", "RN", "NN"}},
      {{"NN"}, {"L", "N"}},
  };
  if (pos.variant != Variant::kHorde || winner_ != kWhite) return false;
  std::array<uint8_t, 12> census{};  // The kings' places count the dark-squared bishops.
  for (Color color : kColors) {
    for (Role role : kRoles) census[6 * color + role] = Count(pos.Pieces(color, role));
    census[6 * color + kKing] = Count(pos.Pieces(color, kBishop) & kDark);
  }
  const auto [entry, is_new] = no_horde_pattern_.try_emplace(census, true);
  if (!is_new) return entry->second;
  meter_.Spend(kStepsPerCensus, 2 * sizeof(*entry));
  for (Squares shade : {kDark, ~kDark}) {
    const auto fields_one = [&](Color color, const Armies& armies) {
      return std::ranges::any_of(
          armies, [&](std::string_view army) { return CanField(pos, color, army, shade); });
    };
    for (const auto& [white, black] : rows) {
      if (fields_one(kWhite, white) && fields_one(kBlack, black)) entry->second = false;
    }
  }
  return entry->second;
}

// Atomic: the loser has only a king, and the winner one rook, one or two knights, or bishops of one
// shade.
// There is nothing to take, so nothing explodes, and the winner's king closes no flight. Bishops
// close none of the other shade. A rook closes none at right angles to its check. A checking knight
// leaves three flights open on its own side, of both shades; the other knight closes the one on
// which it stands, or those of one shade.
bool MaterialLemmas::AtomicTooFewToMate(const Position& pos) {
  const Squares own = Own(pos);
  return pos.variant == Variant::kAtomic && !Theirs(pos) &&
         (IsOne(pos, kRook, own) || (Within(own, pos.roles[kKnight]) && Count(own) <= 2) ||
          AreBishopsOfOneShade(pos, own));
}

// Atomic: the winner has bishops of one shade, and the loser one bishop of the other.
// Nothing can ever be taken. A checked king has two flights or more on the loser's bishop's shade,
// and only that bishop can close one.
bool MaterialLemmas::AtomicBishopsNeverMeet(const Position& pos) {
  return pos.variant == Variant::kAtomic && IsOne(pos, kBishop, Theirs(pos)) &&
         Within(Own(pos), pos.roles[kBishop] & ~ShadeOf(Theirs(pos)));
}

// Antichess: each side has one knight, and they stand on one shade when it is the loser's turn.
// A knight changes shade with each move, so that stays so, and the loser never takes the winner's
// knight. A knight with no friends always has a move.
bool MaterialLemmas::AntichessKnightParity(const Position& pos) {
  const bool same_shade = Own(pos) & ShadeOf(Theirs(pos));
  return pos.variant == Variant::kAntichess && IsOne(pos, kKnight, Own(pos)) &&
         IsOne(pos, kKnight, Theirs(pos)) && same_shade == (pos.turn != winner_);
}

// Antichess: the loser has only bishops of one shade, the winner has a bishop on the other, and the
// winner has a move however the pieces are placed within the following bounds.
// The winner's bishops on that other shade are never taken, and keep to it. A pawn may promote to
// anything and go anywhere, but as a pawn it changes file only by taking a bishop, and to take the
// last one is to lose. A pawn that ends where it stands now has never moved, so no bishop has
// crossed its square; each set of such pawns is tried in turn.
bool MaterialLemmas::AntichessUntouchableBishop(const Position& pos) {
  if (pos.variant != Variant::kAntichess || !Theirs(pos)) return false;
  const Squares safe_shade = ~ShadeOf(Lowest(Theirs(pos)));
  if (!(pos.Pieces(winner_, kBishop) & safe_shade) || !AreBishopsOfOneShade(pos, Theirs(pos))) {
    return false;
  }
  const auto always_has_move = [&](Squares may_stay, Squares unmoved) {
    std::vector<Spare> spares;
    for (Squares square : Each{pos.Occupied()}) {
      spares.push_back(AntichessBounds(pos, square, safe_shade, unmoved));
      if (square & may_stay & ~unmoved) spares.back().range[kPawn] &= ~square;
    }
    std::ranges::sort(spares);
    if (!meter_.Spend(spares.size())) return false;
    const auto [entry, is_new] = may_have_no_move_.try_emplace(spares);
    if (is_new) {
      meter_.Spend(0, 2 * spares.size() * sizeof(Spare));
      entry->second = MayHaveNoMove({.variant = pos.variant}, spares, winner_, meter_);
    }
    return !entry->second;
  };
  // The first try, which leaves it open which pawns move, is as a rule enough.
  if (always_has_move(0, 0)) return true;
  const Squares in_the_way = pos.roles[kPawn] & safe_shade;
  return ForAllSubsets(in_the_way,
                       [&](Squares unmoved) { return always_has_move(in_the_way, unmoved); });
}

// Crazyhouse: besides the kings there is one knight or bishop, not promoted, on the board or in a
// pocket.
// It may change hands, but stays what it is. A king and one such piece cannot mate a bare king, as
// the two lemmas for standard chess show.
bool MaterialLemmas::CrazyhouseLoneMinor(const Position& pos) {
  int pieces = Count(Own(pos) | Theirs(pos));
  int minors = Count((pos.roles[kKnight] | pos.roles[kBishop]) & ~pos.promoted);
  for (const auto& pocket : pos.pockets) {
    for (int count : pocket) pieces += count;
    minors += pocket[kKnight] + pocket[kBishop];
  }
  return pos.variant == Variant::kCrazyhouse && pieces == 1 && minors == 1;
}

absl::Status MaterialLemmas::Cite(const std::string& name) {
  const std::initializer_list<std::pair<std::string_view, Lemma>> lemmas = {
      {"bare_king", &MaterialLemmas::BareKing},
      {"lone_knight", &MaterialLemmas::LoneKnight},
      {"bishops_of_one_shade", &MaterialLemmas::BishopsOfOneShade},
      {"no_horde_pattern", &MaterialLemmas::NoHordePattern},
      {"atomic_too_few_to_mate", &MaterialLemmas::AtomicTooFewToMate},
      {"atomic_bishops_never_meet", &MaterialLemmas::AtomicBishopsNeverMeet},
      {"antichess_knight_parity", &MaterialLemmas::AntichessKnightParity},
      {"antichess_untouchable_bishop", &MaterialLemmas::AntichessUntouchableBishop},
      {"crazyhouse_lone_minor", &MaterialLemmas::CrazyhouseLoneMinor},
  };
  for (const auto& [key, lemma] : lemmas) {
    if (key != name) continue;
    if (std::ranges::count(cited_, lemma) == 0) cited_.push_back(lemma);
    return absl::OkStatus();
  }
  return Invalid("there is no such lemma");
}

bool MaterialLemmas::Cover(const Position& pos) {
  // No lemma speaks of a composed Atomic position in which the king itself can be taken.
  const bool can_take_king =
      pos.variant == Variant::kAtomic && pos.turn == winner_ && InCheck(pos, Other(winner_));
  return !can_take_king &&
         std::ranges::any_of(cited_, [&](Lemma lemma) { return (this->*lemma)(pos); });
}

}  // namespace flagfall::verifier
