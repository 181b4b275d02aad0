#include "adjudicator/check/against.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "adjudicator/check/child.h"
#include "adjudicator/check/comparison.h"
#include "adjudicator/check/questions.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr std::array kDifferenceNames = {"false draw", "missed draw", "unproven draw"};

std::string Counted(size_t count, const char* noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

absl::StatusOr<std::vector<Variant>> VariantsToAsk(const AgainstOptions& options) {
  Referee referee(options.rules);
  std::vector<Variant> variants;
  for (Variant variant : kVariants) {
    const bool named = std::ranges::count(options.variants, variant) > 0;
    const absl::Status covered = referee.DecideByMaterial({StartPosition(variant)}).status();
    if (named && !covered.ok()) return covered;
    if (named || (options.variants.empty() && covered.ok())) variants.push_back(variant);
  }
  return variants;
}

void AddDifference(const Difference& difference, RuleBook book, AgainstReport& report) {
  const auto& [pos, side] = difference.smallest.question;
  const Verdict verdict = difference.smallest.decision.verdict;
  const std::string name =
      absl::StrCat(kDifferenceNames[difference.type], " (", difference.kind, ")");
  const bool fails = difference.type == Difference::kFalseDraw || book != RuleBook::kFide;
  report.outcomes.push_back(
      {fails ? Grade::kDisagreement : Grade::kWarning, 0,
       absl::StrCat(VariantKey(pos.variant), ": ", name),
       absl::StrCat(VariantKey(pos.variant), ": ", name, ", ",
                    Counted(difference.count, "position"), ": ",
                    verdict == Verdict::kUndetermined
                        ? absl::StrCat("no line was found for ", ColorName(side), ", and no proof")
                        : StateVerdict(book, side, verdict)),
       std::make_shared<CheckEvidence>(difference.smallest)});
  if (verdict == Verdict::kUndetermined) return;
  report.fixtures += WritePositionRow(
      pos, side, verdict == Verdict::kWinnable,
      book == RuleBook::kFide ? name : absl::StrCat(name, " under --rules ", RuleBookKey(book)));
}

}  // namespace

absl::StatusOr<AgainstReport> CheckAgainst(const AgainstOptions& options) {
  const absl::StatusOr<std::vector<Variant>> variants = VariantsToAsk(options);
  if (!variants.ok()) return variants.status();
  Child child(options.command, options.patience);  // It starts up while the questions are made.
  const std::vector<Question> questions = GenerateQuestions(*variants, options.seed, options.count);
  const absl::StatusOr<Comparison> comparison = Compare(
      questions, [&](std::span<const Question> some) { return child.Ask(some); }, options.rules);
  if (!comparison.ok()) return comparison.status();
  if (absl::Status status = child.Finish(); !status.ok()) return status;
  if (comparison->answered.empty()) {
    return absl::InvalidArgumentError("the child skipped every question, so nothing was checked");
  }

  AgainstReport report;
  std::array<size_t, kDifferenceNames.size()> totals{};
  std::vector<Variant> flawless = comparison->answered;
  for (const Difference& difference : comparison->differences) {
    AddDifference(difference, options.rules, report);
    totals[difference.type] += difference.count;
    std::erase(flawless, difference.smallest.question.pos.variant);
  }
  for (Variant variant : flawless) report.outcomes.push_back({.name = VariantKey(variant)});
  report.summary =
      absl::StrCat(Counted(questions.size(), "question"), ", ", comparison->skipped, " skipped: ");
  for (size_t type = 0; type < totals.size(); ++type) {
    if (type == Difference::kUnprovenDraw && totals[type] == 0) continue;
    absl::StrAppend(&report.summary, type > 0 ? ", " : "",
                    Counted(totals[type], kDifferenceNames[type]));
  }
  return report;
}

}  // namespace flagfall
