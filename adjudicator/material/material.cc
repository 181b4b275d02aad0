#include "adjudicator/material/material.h"

#include <array>

#include "adjudicator/notation/names.h"

namespace flagfall {

MaterialRule InsufficientMaterial(const Position& pos, Color winner) {
  if (!HasStandardRules(pos.variant)) return MaterialRule::kNone;
  const Bitboard own = pos.Men(winner) & ~pos.Men(kKing);
  const Bitboard other = pos.Men(Opponent(winner)) & ~pos.Men(kKing);
  const Bitboard bishops = pos.Men(kBishop);
  if (!own) return MaterialRule::kBareKing;
  if (!Several(own) && (own & pos.Men(kKnight)) && !(other & ~pos.Men(kQueen))) {
    return MaterialRule::kLoneKnight;
  }
  if (!(own & ~bishops) && !(bishops & ~SameShade(First(own))) &&
      !(pos.Men(kKnight) | pos.Men(kPawn))) {
    return MaterialRule::kBishopsOfOneShade;
  }
  return MaterialRule::kNone;
}

std::string MaterialRuleKey(MaterialRule rule) {
  return std::array{"none", "bare_king", "lone_knight",
                    "bishops_of_one_shade"}[static_cast<int>(rule)];
}

std::string ExplainMaterialRule(MaterialRule rule, Color winner) {
  constexpr std::array kClauses = {" has enough material", " has only a king", " has only a knight",
                                   " has only bishops of one colour"};
  return ColorName(winner) + kClauses[static_cast<int>(rule)];
}

}  // namespace flagfall
