#include "adjudicator/cli/judge_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/wording/text.h"

namespace flagfall {

std::string DescribePosition(const Position& pos) {
  return absl::StrCat(VariantTitle(pos.variant), ", ", ColorName(pos.turn),
                      " to move: ", WriteFen(pos), "\n\n", DrawBoard(pos), "\n");
}

std::string DescribeUnjudgedResult(const Position& pos, GameResult result) {
  const Ending ending = EndingOf(pos);
  const char* remark = ", and its record speaks of no flag. Had one fallen here:";
  if (ending.IsOver()) {
    const bool agrees = ending.IsDecisive() == (result != GameResult::kDraw);
    remark = agrees ? ", which was right: it ended on the board."
                    : ", which is not how it ended on the board.";
  }
  return absl::StrCat("The game was scored ", std::string(GameResultText(result)), remark, "\n\n");
}

std::string DescribeRulings(const std::vector<BookRuling>& rulings, Variant variant) {
  int width = 9;
  for (const BookRuling& row : rulings)
    width = std::max<int>(width, RuleBookTitle(row.book).size());
  std::string text;
  for (const auto& [book, decision] : rulings) {
    std::string row = absl::StrFormat("%-*s  %-8s ", width, RuleBookTitle(book),
                                      decision.ok() ? decision->ruling.Result() : "-");
    const size_t indent = row.size();
    if (decision.ok()) {
      const Ruling& ruling = decision->ruling;
      absl::StrAppend(&row, ruling.explanation, " [", GameStatusKey(ruling.status), "]");
      if (!ruling.article.empty()) absl::StrAppend(&row, " (", std::string(ruling.article), ")");
    } else {
      absl::StrAppend(&row, "Does not cover ",
                      DescriptorOf(book).covers(variant) ? "this event" : VariantTitle(variant),
                      ".");
    }
    text += Wrapped(row, indent);
  }
  return text;
}

}  // namespace flagfall
