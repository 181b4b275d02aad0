#include "adjudicator/check/baseline.h"

#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/formats/tables/position_file.h"

namespace flagfall {
namespace {

constexpr size_t kMostBaselineBytes = 16 << 20;

bool BelongsTo(const Difference& difference, const KnownKind& kind) {
  const Difference& example = kind.example;
  const Question& question = difference.question();
  if (difference.type == Difference::kMissedDraw) {
    return difference.IsLike(example) && (!kind.extent || kind.extent->Covers(question));
  }
  // That no line was found this time does not make a known false draw a new mistake.
  if (example.type != Difference::kFalseDraw && example.type != difference.type) return false;
  return kind.extent.value_or(Extent::Presumed(example.question())).Covers(question);
}

// Draws by position are so rare in some variants that the run which was saved may have met none.
bool IsExpectedBeside(const Difference& difference, const KnownKind& kind) {
  const DrawCause& known = kind.example.cause;
  switch (difference.cause.basis) {
    case DrawCause::kMaterial:
      return false;
    case DrawCause::kPosition:
      return known.name == difference.cause.name;
    case DrawCause::kSearch:
      return known.basis != DrawCause::kMaterial;
  }
  return false;
}

}  // namespace

absl::StatusOr<Baseline> Baseline::Read(const std::string& path, bool both_sides,
                                        Referee& referee) {
  ASSIGN_OR_RETURN(const std::string text, At(path, ReadTextFile(path, kMostBaselineBytes)));
  const auto place = [&](int64_t line) { return absl::StrCat(path, ":", line); };
  const PositionFile file = ParsePositionFile(text);
  if (!file.faults.empty())
    return Invalid(place(file.faults[0].line), ": ", file.faults[0].message);
  const std::vector<std::string> lines = absl::StrSplit(text, '\n');
  Baseline baseline;
  for (const Fixture& row : file.fixtures) {
    const Reply wrong =
        row.expected == Expectation::kUnwinnable ? Reply::kWinnable : Reply::kUnwinnable;
    const Question question = {row.pos, row.side, both_sides};
    std::optional<Difference> example = Examine(referee, question, wrong, kRulingNodes);
    if (!example) {
      baseline.unfit_lines.push_back(row.line);
      continue;
    }
    if (row.expected == Expectation::kWinnable) example->type = Difference::kFalseDraw;
    ASSIGN_OR_RETURN(const auto extent,
                     At(place(row.line), Extent::Parse(question, lines[row.line - 1])));
    baseline.kinds.push_back({*std::move(example), extent, row.line});
  }
  return baseline;
}

bool Baseline::Accept(const Difference& difference) {
  bool is_known = false;
  for (KnownKind& kind : kinds) {
    const bool belongs = BelongsTo(difference, kind);
    kind.is_met |= belongs;
    is_known |= belongs || IsExpectedBeside(difference, kind);
  }
  return is_known;
}

std::string WriteBaselineRow(const Difference& example, const std::optional<Extent>& extent,
                             RuleBook book) {
  const Question& question = example.question();
  constexpr std::array kAnswerByType = {"winnable", "unwinnable", "?"};
  std::string row = absl::StrCat(WriteQuestion(question.pos, question.side), "\t",
                                 kAnswerByType[example.type], "\t", example.Name());
  if (book != RuleBook::kFide) absl::StrAppend(&row, " under --rules ", RuleBookKey(book));
  if (question.both_sides) row += " with --question dead";
  if (extent) row += " " + extent->Text();
  return row + "\n";
}

}  // namespace flagfall
