// What `flagfall judge` shows a person.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/rules/rule_book.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

struct BookRuling {
  RuleBook book;
  std::optional<v1::Ruling> ruling;  // None if the book does not cover the variant.
};

// The board, then a row for each book.
std::string DescribeRulings(const Position& pos, const std::vector<BookRuling>& rulings);

// Whether the side can still win, with the winning line, the forced moves or the blockade.
std::string DescribeEvidence(const Position& pos, const v1::Analysis& analysis);

}  // namespace flagfall
