#include "adjudicator/cli/check_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/wording/evidence_text.h"
#include "adjudicator/wording/text.h"

namespace flagfall {

std::string EvidenceDescriber::DescribeSide(const Position& pos, Color side,
                                            const Evidence* known) {
  // Shortening a line takes some 20 ms, and nobody reads a thousand of them.
  constexpr int kMostShortened = 30;
  const Wanted wanted{++described_ <= kMostShortened ? Wanted::kShortest : Wanted::kAsFound};
  const bool is_final = known && (wanted.lines == Wanted::kAsFound || known->nodes > kRulingNodes ||
                                  known->verdict == Verdict::kUndetermined);
  Evidence evidence = is_final ? *known : Inquiry(engine_, pos).Explain({side}, wanted);
  evidence.mating_pattern.reset();
  return DescribeEvidence(evidence);
}

std::string EvidenceDescriber::Describe(const CheckEvidence& evidence) {
  const auto& [pos, side, both_sides] = evidence.question;
  std::string text =
      absl::StrCat(VariantKey(pos.variant), " ", WriteFen(pos), "\n", DrawBoard(pos, {}, 0));
  if (!evidence.ruling.empty()) text += Wrapped(evidence.ruling, 2);
  const std::vector<Evidence>& known = evidence.sides;
  const bool is_dead = both_sides && evidence.verdict == Verdict::kUnwinnable;
  for (Color each : {side, Opponent(side)}) {
    if (evidence.board_only || (each != side && !is_dead)) break;
    const auto found = std::ranges::find(known, each, &Evidence::side);
    text += DescribeSide(pos, each, found == known.end() ? nullptr : &*found);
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
