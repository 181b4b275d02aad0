#include "adjudicator/check/forces.h"

namespace flagfall {

Forces Forces::Of(const Question& question) {
  const auto army_of = [&pos = question.pos](Color color) {
    Army army = Army::Of(pos, color);
    for (Army::Kind kind : Army::kKinds) {
      if (kind != Army::kDarkBishops) army.counts[kind] += pos.pockets[color][Army::RoleOf(kind)];
    }
    const int kings = pos.traits().HasRoyalKings() ? 0 : Count(pos.Men(color, kKing));
    return army.With(Army::kQueens, kings);
  };
  return {army_of(question.side), army_of(Opponent(question.side))};
}

bool Forces::Include(const Forces& fewer) const {
  const auto can_form = [&](const Forces& forces) {
    return forces.own.CanForm(fewer.own) && forces.other.CanForm(fewer.other);
  };
  return can_form(*this) || can_form(WithShadesSwapped());
}

}  // namespace flagfall
