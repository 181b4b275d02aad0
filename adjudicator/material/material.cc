#include "adjudicator/material/material.h"

#include "absl/strings/str_replace.h"
#include "adjudicator/board/board.h"
#include "adjudicator/material/antichess_stalemate.h"
#include "adjudicator/material/horde/table.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

using enum MaterialRule;

Bitboard MenBesidesKing(const Position& pos, Color color) {
  return pos.Men(color) & ~pos.Men(kKing);
}

// `men` must not be empty.
bool AreBishopsOfOneShade(const Position& pos, Bitboard men) {
  return !(men & ~(pos.Men(kBishop) & SameShade(First(men))));
}

// A queen next to her king can always take the checking knight, and a rook or queen beside him can
// always step into a bishop's check.
MaterialRule StandardRule(const Position& pos, Color winner) {
  const Bitboard own = MenBesidesKing(pos, winner);
  if (!own) return kBareKing;
  const Bitboard blockers = MenBesidesKing(pos, Opponent(winner)) & ~pos.Men(kQueen);
  if (!blockers && !Several(own) && (own & pos.Men(kKnight))) return kLoneKnight;
  if (!AreBishopsOfOneShade(pos, own | (blockers & ~pos.Men(kRook)))) return kNone;
  return Several(own) ? kBishopsOfOneShade : kLoneBishop;
}

// Kings never capture, so the winner's king is no help, and a bare king cannot be blown up.
MaterialRule AtomicMenRule(const Position& pos, Color winner) {
  const Bitboard own = MenBesidesKing(pos, winner);
  if (!own) return kBareKing;
  const Bitboard other = MenBesidesKing(pos, Opponent(winner));
  if (AreBishopsOfOneShade(pos, own)) {
    if (!other) return kAtomicTooFewToMate;
    // Two such bishops can wall their own king in: kbK5/b7/B7/8/8/8/8/8 w, 1. Bb7#.
    const bool apart = !Several(other) && (other & pos.Men(kBishop) & ~SameShade(First(own)));
    return apart ? kAtomicBishopsNeverMeet : kNone;
  }
  if (other) return kNone;
  const bool too_few =
      own == pos.Men(kKnight) ? Count(own) <= 2 : !Several(own) && own == pos.Men(kRook);
  return too_few ? kAtomicTooFewToMate : kNone;
}

// A composed position may leave the king itself to be taken.
MaterialRule AtomicRule(const Position& pos, Color winner) {
  const MaterialRule rule = AtomicMenRule(pos, winner);
  return rule != kNone && pos.turn == winner && Checkers(pos, Opponent(winner)) ? kNone : rule;
}

MaterialRule AntichessRule(const Position& pos, Color winner) {
  const Bitboard own = pos.Men(winner);
  const Bitboard other = pos.Men(Opponent(winner));
  if (!own || !other) return kNone;
  const Bitboard their_shade = SameShade(First(other));
  if ((own | other) == pos.Men(kKnight) && !Several(own) && !Several(other)) {
    // A knight attacks the other shade, so the same side is always the one that can capture.
    const Color captor = own & their_shade ? Opponent(pos.turn) : pos.turn;
    return captor == winner ? kAntichessKnightParity : kNone;
  }
  if (!HasUntouchableBishop(pos, winner)) return kNone;
  return MayBeStalematedByBishops(pos, winner) ? kNone : kAntichessUntouchableBishop;
}

// Any man may change hands, and a promoted one goes back to being a pawn.
MaterialRule CrazyhouseRule(const Position& pos) {
  const Bitboard men = pos.Occupied() & ~pos.Men(kKing);
  if (Several(men) || (men & (pos.promoted | ~(pos.Men(kKnight) | pos.Men(kBishop))))) return kNone;
  int minors = Count(men);
  for (const auto& pocket : pos.pockets) {
    if (pocket[kPawn] || pocket[kRook] || pocket[kQueen]) return kNone;
    minors += pocket[kKnight] + pocket[kBishop];
  }
  if (minors == 0) return kBareKing;
  return minors == 1 ? kCrazyhouseLoneMinor : kNone;
}

struct RuleText {
  const char* key;
  const char* clause;
};

RuleText TextOf(MaterialRule rule) {
  switch (rule) {
    case kNone:
      break;
    case kBareKing:
      return {"bare_king", "$W has only a king"};
    case kLoneKnight:
      return {"lone_knight",
              "$W has only a knight, and $L has no piece that could hem its own king in"};
    case kLoneBishop:
      return {"bishops_of_one_shade",
              "$W has only a bishop, and $L has no piece that could hem its own king in"};
    case kBishopsOfOneShade:
      return {
          "bishops_of_one_shade",
          "$W has only bishops of one colour, and $L has no piece that could hem its own king in"};
    case kNoHordePattern:
      return {"no_horde_pattern", "no checkmate can be set up with the pieces that are left"};
    case kAtomicTooFewToMate:
      return {"atomic_too_few_to_mate",
              "$L's bare king cannot be blown up, and $W has too little to checkmate it"};
    case kAtomicBishopsNeverMeet:
      return {"atomic_bishops_never_meet",
              "the bishops are on opposite colours, so $W can neither capture nor checkmate"};
    case kAntichessKnightParity:
      return {"antichess_knight_parity", "$L's knight can never capture $W's"};
    case kAntichessUntouchableBishop:
      return {"antichess_untouchable_bishop",
              "$W has a bishop that can never be captured, and will always have a move"};
    case kCrazyhouseLoneMinor:
      return {"crazyhouse_lone_minor",
              "one minor piece is all that is left, on the board or in hand"};
  }
  return {"none", "$W has enough material"};
}

}  // namespace

// Each variant has rules of its own, or none.
MaterialRule FindMaterialRule(const Position& pos, Color winner) {
  switch (pos.variant) {
    case Variant::kStandard:
    case Variant::kChess960:
    case Variant::kFromPosition:
      return StandardRule(pos, winner);
    case Variant::kThreeCheck:
      return MenBesidesKing(pos, winner) ? kNone : kBareKing;
    case Variant::kAtomic:
      return AtomicRule(pos, winner);
    case Variant::kAntichess:
      return AntichessRule(pos, winner);
    case Variant::kHorde:
      return winner == kBlack || HordeCanMate(pos) ? kNone : kNoHordePattern;
    case Variant::kCrazyhouse:
      return CrazyhouseRule(pos);
    case Variant::kKingOfTheHill:  // A bare king can walk to its goal.
    case Variant::kRacingKings:
      break;
  }
  return kNone;
}

std::string MaterialRuleKey(MaterialRule rule) { return TextOf(rule).key; }

std::string ExplainMaterialRule(MaterialRule rule, Color winner) {
  return absl::StrReplaceAll(TextOf(rule).clause,
                             {{"$W", ColorName(winner)}, {"$L", ColorName(Opponent(winner))}});
}

}  // namespace flagfall
