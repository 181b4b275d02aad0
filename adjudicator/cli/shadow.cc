#include <algorithm>
#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adjudicator/base/output_guard.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/protocol/ruling_message.h"
#include "adjudicator/report/page_json.h"
#include "adjudicator/shadow/comparison.h"
#include "adjudicator/wording/evidence_text.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

struct ShadowArguments {
  std::vector<std::string> logs;
  std::string rules = RuleBookKey(RuleBook::kLichessExact);
  bool json = false;
  MemoryArgument memory;
};

std::string EventWords(v1::Event event) {
  return EnumWords(v1::Event_Name(event == v1::EVENT_UNSPECIFIED ? v1::EVENT_FLAG : event),
                   "EVENT_");
}

std::string OutcomeWords(v1::ShadowOutcome outcome) {
  return EnumWords(v1::ShadowOutcome_Name(outcome), "SHADOW_OUTCOME_");
}

std::string DescribeShadowTotals(const v1::ShadowReport& report, double games) {
  const std::string book = RuleBookKey(*FromProto(report.rules()));
  std::string text =
      report.rulings() == 0 ? "No ruling was compared.\n"
      : report.differences() == 0
          ? absl::StrCat(book, " would change none of ", Counted(report.rulings(), "ruling"), ".\n")
          : absl::StrCat(book, " would change ", report.differences(), " of ",
                         Counted(report.rulings(), "ruling"), ", in ", Counted(games, "game"),
                         ".\n");
  const auto caveat = [&](double count, const char* before, const char* noun, const char* after) {
    if (count != 0) absl::StrAppend(&text, before, Counted(count, noun), after, ".\n");
  };
  caveat(report.undetermined(), "For ", "ruling", " the search ended without a verdict");
  caveat(report.not_covered(), "Not compared: ", "ruling", " in variants that the book lacks");
  caveat(report.unreadable_lines(), "Not compared: ", "line", " that could not be read");
  caveat(report.unreadable_files_size(), "Incomplete: ", "file", " could not be read as a whole");
  return text;
}

std::string DescribeShadowChanges(const v1::ShadowReport& report) {
  static constexpr char kRow[] = "%-12s  %-7s  %-8s  %7s  %5s  %s\n";
  std::string text =
      '\n' + absl::StrFormat(kRow, "Event", "Logged", "Would be", "Rulings", "Games", "New cause");
  for (const v1::ShadowChange& change : report.changes()) {
    absl::StrAppendFormat(&text, kRow, EventWords(change.event()), OutcomeWords(change.logged()),
                          OutcomeWords(change.shadow()), absl::StrCat(change.differences()),
                          absl::StrCat(change.games()),
                          EnumWords(v1::Cause_Name(change.cause()), "CAUSE_"));
  }
  return text;
}

// For what comes from the log, so that it cannot steer a terminal. The daemon writes only ASCII
// there.
std::string OnlyPrintable(std::string text) {
  std::ranges::replace_if(
      text, [](char byte) { return !absl::ascii_isprint(byte); }, '?');
  return text;
}

std::string RulingRow(const char* label, const v1::Ruling& ruling) {
  const std::string columns = absl::StrFormat("%-9s %-8s ", label, ruling.result());
  return Wrapped(columns + OnlyPrintable(ruling.explanation()), columns.size());
}

std::string DescribeShadowGame(const v1::ShadowGame& game) {
  const v1::Request& request = game.request();
  // The engine has ruled on this position.
  const Position pos = *ParseFen(game.fen(), *ParseVariant(request.game().variant()));
  std::string text =
      absl::StrCat("\n== ", game.is_inferred() ? "Game without an id, from request " : "Game ",
                   Quoted(game.id()), ": ", VariantTitle(pos.variant), ", ",
                   Counted(game.differences(), "difference"),
                   "\nThe first: ", EventWords(request.adjudicate().event()), " at ",
                   OnlyPrintable(game.time()), " (", absl::Utf8SafeCHexEscape(game.file()), ":",
                   game.line(), ")\n", game.fen(), "\n\n", DrawBoard(pos), "\n",
                   RulingRow("Logged", game.logged()), RulingRow("Would be", game.shadow()));
  if (!game.shadow().has_analysis()) return text;
  const Evidence evidence = ReadStoredEvidence(game.shadow().analysis(), pos);
  text += '\n' + DescribeEvidence(evidence);
  if (game.shadow().has_other_analysis()) {
    Evidence other = ReadStoredEvidence(game.shadow().other_analysis(), pos);
    // One picture of a blockade serves both sides.
    if (other.frozen == evidence.frozen) other.frozen = 0;
    text += DescribeEvidence(other);
  }
  return text;
}

// The totals, a table by event and cause, then each game's first difference with its evidence.
absl::Status PrintText(const ShadowComparison& comparison) {
  const v1::ShadowReport report = comparison.Totals();
  std::cout << DescribeShadowTotals(report, static_cast<double>(comparison.game_count()));
  if (report.differences() != 0) std::cout << DescribeShadowChanges(report);
  return comparison.VisitGames(
      [](const v1::ShadowGame& game) { std::cout << DescribeShadowGame(game); });
}

// The two lists of games are filled in as they are printed.
absl::Status PrintJson(const ShadowComparison& comparison) {
  const std::string totals = ToJson(comparison.Totals(), JsonDefaults::kPrint);
  size_t done = 0;
  const auto fill = [&](const std::string& opening, auto element_of) {
    const size_t place = totals.find(opening, done) + opening.size();
    std::cout << totals.substr(done, place - done);
    done = place;
    const char* comma = "";
    return comparison.VisitGames([&](const v1::ShadowGame& game) {
      std::cout << std::exchange(comma, ",") << element_of(game);
    });
  };
  absl::Status status = fill("\"games\":[", [](const v1::ShadowGame& game) {
    PageJson json;
    json.Text(game.id());
    return json.ToString();
  });
  status.Update(fill("\"byGame\":[", [](const v1::ShadowGame& game) {
    return ToJson(game, JsonDefaults::kPrint);
  }));
  std::cout << totals.substr(done) << '\n';
  return status;
}

int RunShadow(const ShadowArguments& arguments) {
  constexpr int kMostWarningsPerLog = 5;
  arguments.memory.Apply();
  ShadowComparison comparison(*ParseRuleBook(arguments.rules));
  int exit_status = kExitDone;
  const std::vector<std::string> logs = WithoutSecondNames(arguments.logs);
  if (logs.size() < arguments.logs.size())
    std::cerr << "flagfall: a log that is named twice is counted once\n";
  for (const std::string& log : logs) {
    int64_t warnings = 0;
    const absl::Status status = comparison.AddLog(log, [&](const absl::Status& problem) {
      if (++warnings <= kMostWarningsPerLog) Fail("skipped", problem);
    });
    if (absl::IsResourceExhausted(status)) return Fail("", status);
    if (!status.ok()) exit_status = Fail("", status);
  }
  const absl::Status written = arguments.json ? PrintJson(comparison) : PrintText(comparison);
  return written.ok() ? exit_status : Fail("", written);
}

}  // namespace

void AddShadow(Command root) {
  auto arguments = std::make_shared<ShadowArguments>();
  Command shadow =
      root.Subcommand("shadow", "Report which logged rulings another rule book would change");
  shadow.Texts("LOG", arguments->logs, "Files of `serve --log`, compressed or not; - is stdin")
      .Require("LOG")
      .Choice("--rules", arguments->rules, RuleBookKeys(), "The book to compare with")
      .Flag("--json", arguments->json, "One line of JSON instead of text");
  arguments->memory.AddTo(shadow);
  shadow.Example("flagfall shadow rulings.jsonl.2.gz rulings.jsonl.1 rulings.jsonl")
      .Run([arguments] { return RunShadow(*arguments); });
}

}  // namespace flagfall
