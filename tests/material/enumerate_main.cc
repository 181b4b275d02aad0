// enumerate [VARIANT...]: checks the material rules on every placement of four men.
#include <iostream>
#include <vector>

#include "adjudicator/notation/names.h"
#include "tests/material/enumeration.h"

int main(int argc, char** argv) {
  std::vector<std::string> names(argv + 1, argv + argc);
  if (names.empty()) {
    names = {"horde",      "atomic",     "antichess",     "standard",
             "threeCheck", "crazyhouse", "kingOfTheHill", "racingKings"};
  }
  for (const std::string& name : names) {
    const auto variant = flagfall::ParseVariant(name);
    if (!variant.ok()) {
      std::cerr << variant.status().message() << '\n';
      return 2;
    }
    const flagfall::Enumeration result = flagfall::EnumeratePlacements(*variant, 4);
    std::cout << name << ": " << result.classes << " classes, " << result.positions
              << " positions, "
              << (result.failure.empty() ? "no win" : "FAILED at " + result.failure) << std::endl;
    if (!result.failure.empty()) return 1;
  }
  return 0;
}
