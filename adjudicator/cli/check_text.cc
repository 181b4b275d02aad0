#include "adjudicator/cli/check_text.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "adjudicator/audit/report/wording.h"
#include "adjudicator/cli/judge_text.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/notation/wrapped.h"

namespace flagfall {

std::string DescribeCheckEvidence(const CheckEvidence& evidence) {
  const auto& [pos, side, both_sides] = evidence.question;
  std::string text =
      absl::StrCat(VariantKey(pos.variant), " ", WriteFen(pos), "\n", DrawBoard(pos, {}, 0));
  if (!evidence.decision.ruling.empty()) text += Wrapped(evidence.decision.ruling, 2);
  if (!evidence.board_only) text += DescribeEvidence(pos, evidence.decision.analysis, side);
  if (const std::optional<Analysis>& other = evidence.decision.opponents_analysis) {
    text += DescribeEvidence(pos, *other, Opponent(side));
  }
  std::string indented;
  for (absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    absl::StrAppend(&indented, "    ", line, "\n");
  }
  return indented;
}

std::string DescribeOutcome(const std::string& name, const Outcome& outcome, bool brief) {
  std::string text = Printable(name);
  if (outcome.line > 0) absl::StrAppend(&text, ":", outcome.line);
  absl::StrAppend(&text, ": ", outcome.grade == Grade::kWarning ? "warning: " : "",
                  outcome.message);
  if (!outcome.evidence) return text + '\n';
  if (!brief) return text + '\n' + DescribeCheckEvidence(*outcome.evidence);
  return absl::StrCat(text, "\n    ", WriteFen(outcome.evidence->question.pos), "\n");
}

}  // namespace flagfall
