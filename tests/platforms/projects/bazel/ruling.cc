#include <iostream>

#include "adjudicator/engine/engine.h"
#include "adjudicator/notation/fen.h"

int main() {
  flagfall::Engine engine;
  flagfall::Inquiry inquiry(engine, *flagfall::ParseFen("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w",
                                                        flagfall::Variant::kStandard));
  const flagfall::Incident flag = {.game = flagfall::GameState::At(inquiry.position())};
  std::cout << inquiry.Rule(flagfall::RuleBook::kFide, flag, {})->ruling.Result() << '\n';
}
