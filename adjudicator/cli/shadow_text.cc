#include "adjudicator/cli/shadow_text.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/ruling_message.h"
#include "adjudicator/wording/evidence_text.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

std::string EventWords(v1::Event event) {
  return EnumWords(v1::Event_Name(event == v1::EVENT_UNSPECIFIED ? v1::EVENT_FLAG : event),
                   "EVENT_");
}

std::string OutcomeWords(v1::ShadowOutcome outcome) {
  return EnumWords(v1::ShadowOutcome_Name(outcome), "SHADOW_OUTCOME_");
}

std::string DescribeShadowTotals(const v1::ShadowReport& report, const std::string& book,
                                 double games) {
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

}  // namespace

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

std::string DescribeShadowReport(const v1::ShadowReport& report, size_t games) {
  const std::string totals = DescribeShadowTotals(report, RuleBookKey(*FromProto(report.rules())),
                                                  static_cast<double>(games));
  return report.differences() == 0 ? totals : totals + DescribeShadowChanges(report);
}

}  // namespace flagfall
