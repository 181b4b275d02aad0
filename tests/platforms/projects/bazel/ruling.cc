#include <iostream>

#include "adjudicator/engine/engine.h"
#include "adjudicator/notation/fen.h"

int main() {
  using namespace flagfall;
  Engine engine;
  Inquiry inquiry(engine, *ParseFen("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", Variant::kStandard));
  const Incident flag = {.game = GameState::At(inquiry.position())};
  std::cout << inquiry.Rule(RuleBook::kFide, flag, {})->ruling.Result() << '\n';
}
