#include "adjudicator/check/fixtures.h"

#include <algorithm>
#include <atomic>
#include <thread>

#include "absl/strings/str_cat.h"
#include "adjudicator/check/games.h"
#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

bool IsPgn(std::string_view name, std::string_view text) {
  for (std::string_view packing : {".gz", ".zst", ".bz2"}) {
    if (name.ends_with(packing)) name.remove_suffix(packing.size());
  }
  if (name.size() >= 4 && SameLetters(name.substr(name.size() - 4), ".pgn")) return true;
  const std::string_view start = text.substr(SkipSpace(text, 0));
  const std::string_view first_line = TrimEnd(start.substr(0, start.find('\n')));
  return first_line.starts_with('[') && Mentions(first_line, "\"]");
}

Outcome CheckFixture(const Fixture& fixture, const FixtureOptions& options, Referee& referee) {
  Outcome outcome = {.line = fixture.line, .name = ColorName(fixture.side)};
  if (fixture.expected == Expectation::kNone) return outcome;
  const Question question = {fixture.pos, fixture.side};
  const bool about_material = fixture.expected == Expectation::kSufficientMaterial;
  const bool expects_draw = fixture.expected == Expectation::kUnwinnable;
  absl::StatusOr<Decision> decision =
      about_material ? referee.DecideByMaterial(question)
                     : referee.Decide(question, options.max_nodes, options.effort);
  if (!decision.ok()) {
    outcome.grade = Grade::kUnreadable;
    outcome.message = std::string(decision.status().message());
    return outcome;
  }
  const Verdict verdict = decision->verdict;
  if (verdict == (expects_draw ? Verdict::kUnwinnable : Verdict::kWinnable)) return outcome;
  const bool open = verdict == Verdict::kUndetermined;
  if (open && !expects_draw && options.effort != Effort::kFull) return outcome;

  outcome.grade = open ? Grade::kWarning : Grade::kDisagreement;
  outcome.message =
      absl::StrCat("expected ",
                   about_material ? "sufficient material"
                   : expects_draw ? "unwinnable"
                                  : "winnable",
                   ", but ",
                   open ? absl::StrCat("whether ", outcome.name, " can win is undetermined")
                        : StateVerdict(referee.book(), fixture.side, verdict));
  if (verdict == Verdict::kUnwinnable && referee.book() == RuleBook::kFide &&
      decision->analysis.reason() != Reason::kMaterial) {
    outcome.message += " (the material is sufficient, which is all that --effort material asks)";
  }
  outcome.evidence =
      std::make_shared<CheckEvidence>(referee.WithEvidence(question, *std::move(decision)));
  return outcome;
}

std::vector<Outcome> CheckPositions(std::string_view text, const FixtureOptions& options) {
  const PositionFile file = ParsePositionFile(text, options.variant);
  if (options.skip_unrelated && !file.states_answers) return {};
  std::vector<Outcome> outcomes(file.fixtures.size());
  constexpr size_t kBatch = 32;
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    Referee referee(options.rules.value_or(RuleBook::kFide));
    for (size_t begin = 0; (begin = next.fetch_add(kBatch)) < outcomes.size();) {
      for (size_t index = begin; index < std::min(begin + kBatch, outcomes.size()); ++index) {
        outcomes[index] = CheckFixture(file.fixtures[index], options, referee);
      }
    }
  };
  std::vector<std::thread> helpers(std::min<size_t>(options.threads - 1, outcomes.size() / kBatch));
  for (std::thread& helper : helpers) helper = std::thread(work);
  work();
  for (std::thread& helper : helpers) helper.join();

  for (const LineFault& fault : file.faults) {
    outcomes.push_back({Grade::kUnreadable, fault.line, "row", fault.message});
  }
  if (!file.faults.empty()) std::ranges::stable_sort(outcomes, {}, &Outcome::line);
  return outcomes;
}

}  // namespace

Suite CheckText(const std::string& name, std::string_view text, const FixtureOptions& options) {
  if (IsPgn(name, text)) {
    return {name, CheckGames(text, options.rules.value_or(RuleBook::kLichess), options.max_nodes)};
  }
  return {name, CheckPositions(text, options)};
}

Suite CheckFile(const std::string& path, const FixtureOptions& options) {
  const absl::StatusOr<std::string> text = ReadTextFile(path);
  if (text.ok()) return CheckText(path, *text, options);
  return {path, {{Grade::kUnreadable, 0, "file", std::string(text.status().message())}}};
}

}  // namespace flagfall
