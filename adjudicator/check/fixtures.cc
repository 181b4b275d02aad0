#include "adjudicator/check/fixtures.h"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <memory>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "adjudicator/check/games.h"
#include "adjudicator/formats/containers/text_stream.h"
#include "adjudicator/formats/tables/delimited.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr size_t kRowsPerTurn = 32;
// Until a file states an answer it may be unrelated, and its faults are held back.
constexpr size_t kMostHeldFaults = 1000;

bool IsPgn(std::string_view name, std::string_view head) {
  for (std::string_view packing : {".gz", ".zst", ".bz2", ".xz", ".zip"}) {
    if (name.ends_with(packing)) name.remove_suffix(packing.size());
  }
  if (name.size() >= 4 && SameLetters(name.substr(name.size() - 4), ".pgn")) return true;
  const std::string_view start = head.substr(SkipSpace(head, 0));
  const std::string_view first_line = TrimEnd(start.substr(0, start.find('\n')));
  return first_line.starts_with('[') && Mentions(first_line, "\"]");
}

Outcome CheckFixture(const Fixture& fixture, const FixtureOptions& options, Referee& referee) {
  Outcome outcome = {.line = fixture.line, .name = ColorName(fixture.side)};
  if (fixture.expected == Expectation::kNone) return outcome;
  const Question question = {fixture.pos, fixture.side};
  const bool about_material = fixture.expected == Expectation::kSufficientMaterial;
  const bool expects_draw = fixture.expected == Expectation::kUnwinnable;
  absl::StatusOr<CheckEvidence> evidence =
      about_material ? referee.DecideByMaterial(question)
                     : referee.Decide(question, options.max_nodes, options.effort);
  if (!evidence.ok()) {
    outcome.grade = Grade::kUnreadable;
    outcome.message = std::string(evidence.status().message());
    return outcome;
  }
  if (evidence->verdict == (expects_draw ? Verdict::kUnwinnable : Verdict::kWinnable))
    return outcome;
  const bool open = evidence->verdict == Verdict::kUndetermined;
  if (open && !expects_draw && options.effort != Effort::kFull) return outcome;

  outcome.grade = open ? Grade::kWarning : Grade::kDisagreement;
  outcome.message = absl::StrCat("expected ",
                                 about_material ? "sufficient material"
                                 : expects_draw ? "unwinnable"
                                                : "winnable",
                                 ", but ", StateVerdict(referee.book(), *evidence));
  if (evidence->ruling.empty() && evidence->verdict == Verdict::kUnwinnable &&
      evidence->sides.front().reason != Reason::kMaterial) {
    outcome.message += " (the material is sufficient, which is all that --effort material asks)";
  }
  outcome.evidence = std::make_shared<CheckEvidence>(*std::move(evidence));
  return outcome;
}

// Each thread has one of `referees`, which are kept for the next rows.
std::vector<Outcome> CheckRows(std::span<const Fixture> rows, const FixtureOptions& options,
                               std::vector<Referee>& referees) {
  std::vector<Outcome> outcomes(rows.size());
  std::atomic<size_t> next = 0;
  const auto work = [&](Referee& referee) {
    for (size_t begin = 0; (begin = next.fetch_add(kRowsPerTurn)) < rows.size();) {
      for (size_t index = begin; index < std::min(begin + kRowsPerTurn, rows.size()); ++index) {
        outcomes[index] = CheckFixture(rows[index], options, referee);
      }
    }
  };
  const size_t threads = std::min<size_t>(options.threads, 1 + rows.size() / kRowsPerTurn);
  while (referees.size() < threads) referees.emplace_back(options.book());
  std::vector<std::thread> helpers(threads - 1);
  for (size_t index = 0; index < helpers.size(); ++index) {
    helpers[index] = std::thread(work, std::ref(referees[index + 1]));
  }
  work(referees.front());
  for (std::thread& helper : helpers) helper.join();
  return outcomes;
}

// False if the file has no rows at all.
bool CheckPositions(TextStream& stream, const FixtureOptions& options, const OutcomeSink& sink) {
  std::vector<Referee> referees;
  std::vector<Outcome> held;
  PositionFileParser parser(options.variant);
  bool has_rows = false;
  while (stream.Next(EndOfWholeRows)) {
    const PositionFile part = parser.Parse(stream.text(), stream.line());
    std::vector<Outcome> outcomes = CheckRows(part.fixtures, options, referees);
    if (options.against) {
      std::ranges::move(options.against->AskRows(part.fixtures, options.max_nodes),
                        std::back_inserter(outcomes));
    }
    for (const LineFault& fault : part.faults) {
      outcomes.push_back({Grade::kUnreadable, fault.line, "row", fault.message});
    }
    if (stream.oversized()) {
      outcomes.push_back({Grade::kUnreadable, stream.line(), "row", "the row is too long"});
    }
    has_rows |= !outcomes.empty();
    if (!std::ranges::is_sorted(outcomes, {}, &Outcome::line)) {
      std::ranges::stable_sort(outcomes, {}, &Outcome::line);
    }
    if (part.states_answers || !options.skip_unrelated) {
      for (Outcome& fault : std::exchange(held, {})) sink(std::move(fault));
      for (Outcome& outcome : outcomes) sink(std::move(outcome));
    } else {
      outcomes.resize(std::min(outcomes.size(), kMostHeldFaults - held.size()));
      std::ranges::move(outcomes, std::back_inserter(held));
    }
  }
  return has_rows;
}

}  // namespace

void CheckFile(const std::string& path, const FixtureOptions& options, const OutcomeSink& sink) {
  TextStream stream(path);
  const auto check = IsPgn(path, stream.Peek()) ? CheckGames : CheckPositions;
  const bool has_cases = check(stream, options, sink);
  if (!stream.status().ok()) {
    sink({Grade::kUnreadable, 0, "file", std::string(stream.status().message())});
  } else if (!has_cases) {
    sink(
        {Grade::kWarning, 0, "file", "there is no position or game in it, so nothing was checked"});
  }
}

}  // namespace flagfall
