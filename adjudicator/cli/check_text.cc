#include "adjudicator/cli/check_text.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "adjudicator/audit/report/wording.h"
#include "adjudicator/cli/judge_text.h"
#include "adjudicator/engine/evidence.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/notation/wrapped.h"

namespace flagfall {

std::string EvidenceDescriber::DescribeAnalysis(const Position& pos, const Analysis& analysis,
                                                Color side) {
  // Shortening a line takes some 20 ms, and nobody reads a thousand of them.
  constexpr int kMostShortened = 30;
  v1::Analysis message;
  ToProtoWithEvidence(analysis, pos, {side}, {.for_people = ++described_ <= kMostShortened},
                      prover_, message);
  message.clear_mating_pattern();
  return DescribeEvidence(pos, message);
}

std::string EvidenceDescriber::Describe(const CheckEvidence& evidence) {
  const auto& [pos, side, both_sides] = evidence.question;
  std::string text =
      absl::StrCat(VariantKey(pos.variant), " ", WriteFen(pos), "\n", DrawBoard(pos, {}, 0));
  if (!evidence.decision.ruling.empty()) text += Wrapped(evidence.decision.ruling, 2);
  if (!evidence.board_only) text += DescribeAnalysis(pos, evidence.decision.analysis, side);
  if (const std::optional<Analysis>& other = evidence.decision.opponents_analysis) {
    text += DescribeAnalysis(pos, *other, Opponent(side));
  }
  std::string indented;
  for (absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    absl::StrAppend(&indented, "    ", line, "\n");
  }
  return indented;
}

std::string DescribeOutcome(const std::string& name, const Outcome& outcome) {
  std::string text = Printable(name);
  if (outcome.line > 0) absl::StrAppend(&text, ":", outcome.line);
  return absl::StrCat(text, ": ", outcome.grade == Grade::kWarning ? "warning: " : "",
                      outcome.message, "\n");
}

}  // namespace flagfall
