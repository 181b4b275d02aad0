#include "adjudicator/check/against.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/check/comparison.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// "1500 questions", where Counted() would put a comma.
std::string PlainlyCounted(size_t count, const char* noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string TitleOf(const Difference& difference) {
  return absl::StrCat(VariantKey(difference.question().pos.variant), ": ", difference.Name());
}

// Whether the reply is what the row says, so that checking the row has checked the reply.
bool RowBearsOut(const Fixture& row, Reply reply, bool both_sides) {
  if (reply == Reply::kWinnable) return row.expected == Expectation::kWinnable;
  return row.expected == Expectation::kUnwinnable && !both_sides;
}

std::string Summarize(const Comparison& comparison, size_t questions, bool has_baseline) {
  std::array<size_t, Difference::kTypeNames.size()> totals{};
  for (const DifferenceKind& kind : comparison.kinds) totals[kind.smallest.type] += kind.count;
  std::string text =
      absl::StrCat(PlainlyCounted(questions, "question"), ", ", comparison.skipped, " skipped: ");
  for (size_t type = 0; type < totals.size(); ++type) {
    if (type == Difference::kUnprovenDraw && totals[type] == 0) continue;
    absl::StrAppend(&text, type > 0 ? ", " : "",
                    PlainlyCounted(totals[type], Difference::kTypeNames[type]));
  }
  if (has_baseline) absl::StrAppend(&text, ", besides ", comparison.accepted, " in the baseline");
  return text;
}

}  // namespace

Against::Against(AgainstOptions options)
    : options_(std::move(options)),
      referee_(options_.rules),
      child_(options_.command, options_.patience),
      status_(Prepare()) {}

absl::Status Against::Prepare() {
  const std::vector<Variant> named = std::exchange(options_.questions.variants, {});
  for (Variant variant : kVariants) {
    const bool is_named = std::ranges::count(named, variant) > 0;
    absl::Status covered = referee_.DecideByMaterial({StartPosition(variant)}).status();
    if (is_named && !covered.ok()) return covered;
    if (is_named || (named.empty() && covered.ok())) options_.questions.variants.push_back(variant);
  }
  if (options_.baseline.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(baseline_,
                   Baseline::Read(options_.baseline, options_.questions.both_sides, referee_));
  return absl::OkStatus();
}

Outcome Against::OutcomeOf(const Difference& difference, const std::string& heading) const {
  const bool fails = difference.type == Difference::kFalseDraw || options_.rules != RuleBook::kFide;
  return {.grade = fails ? Grade::kDisagreement : Grade::kWarning,
          .name = TitleOf(difference),
          .message = absl::StrCat(heading, StateVerdict(options_.rules, difference.evidence)),
          .evidence = std::make_shared<CheckEvidence>(difference.evidence)};
}

std::vector<Outcome> Against::AskRows(std::span<const Fixture> rows, uint64_t max_nodes) {
  if (!status_.ok()) return {};
  const bool both_sides = options_.questions.both_sides;
  std::vector<const Fixture*> asked;
  std::vector<Question> questions;
  for (const Fixture& row : rows) {
    const bool is_repeat = both_sides && !asked.empty() && asked.back()->line == row.line;
    // The child is promised a game that is not over.
    if (is_repeat || EndingOf(row.pos).IsOver()) continue;
    asked.push_back(&row);
    questions.push_back({row.pos, row.side, both_sides});
  }
  const absl::StatusOr<std::vector<Reply>> replies = child_.Ask(questions);
  status_ = replies.status();
  std::vector<Outcome> outcomes;
  for (size_t index = 0; status_.ok() && index < asked.size(); ++index) {
    const Fixture& row = *asked[index];
    const Reply reply = (*replies)[index];
    if (reply == Reply::kSkip) continue;
    has_answered_a_row_ = true;
    Outcome& outcome = outcomes.emplace_back();
    std::optional<Difference> difference;
    if (!RowBearsOut(row, reply, both_sides)) {
      difference = Examine(referee_, questions[index], reply, max_nodes);
    }
    if (difference && !baseline_.Accept(*difference)) {
      outcome = OutcomeOf(
          *difference, absl::StrCat(Difference::kTypeNames[difference->type], ": the child says ",
                                    reply == Reply::kWinnable ? "" : "un", "winnable, but "));
    }
    outcome.line = row.line;
    outcome.name = absl::StrCat(both_sides ? "both" : ColorName(row.side), ", put to the child");
  }
  return outcomes;
}

absl::StatusOr<AgainstReport> Against::Finish() {
  RETURN_IF_ERROR(status_);
  const std::vector<Question> questions = GenerateQuestions(options_.questions);
  const Subject child = [&](std::span<const Question> some) { return child_.Ask(some); };
  ASSIGN_OR_RETURN(const Comparison comparison,
                   Compare(questions, child, referee_, baseline_, options_.will_save));
  RETURN_IF_ERROR(child_.Finish());
  if (comparison.answered.empty() && !has_answered_a_row_) {
    return Invalid("the child skipped every question, so nothing was checked");
  }

  AgainstReport report;
  report.summary = Summarize(comparison, questions.size(), !options_.baseline.empty());
  for (int64_t line : baseline_.unfit_lines) {
    report.remarks.push_back(
        {.line = line, .message = "ignored: not a mistake under these --rules and --question"});
  }
  for (const KnownKind& known : baseline_.kinds) {
    if (std::ranges::count(comparison.fixed, &known) == 0) {
      report.fixtures += WriteBaselineRow(known.example, known.extent, options_.rules);
    } else {
      report.remarks.push_back(
          {.line = known.line,
           .message = "fixed: " + TitleOf(known.example) + "; delete the row to keep it so"});
    }
  }
  std::vector<Variant> flawless = comparison.answered;
  for (const auto& [smallest, extent, count] : comparison.kinds) {
    report.outcomes.push_back(OutcomeOf(
        smallest, absl::StrCat(TitleOf(smallest), ", ", PlainlyCounted(count, "position"), ": ")));
    report.fixtures += WriteBaselineRow(smallest, extent, options_.rules);
    std::erase(flawless, smallest.question().pos.variant);
  }
  for (Variant variant : flawless) report.outcomes.push_back({.name = VariantKey(variant)});
  return report;
}

}  // namespace flagfall
