// What `flagfall judge` shows a person.
#pragma once

#include <string>
#include <vector>

#include "adjudicator/engine/engine.h"
#include "adjudicator/formats/game_record.h"

namespace flagfall {

struct BookRuling {
  RuleBook book;
  absl::StatusOr<Decision> decision;
};

std::string DescribePosition(const Position& pos);
// For a game that was neither lost on time nor given up.
std::string DescribeUnjudgedResult(const Position& pos, GameResult result);
// A row for each book.
std::string DescribeRulings(const std::vector<BookRuling>& rulings, Variant variant);

}  // namespace flagfall
