#include "adjudicator/audit/report/text_report.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/audit/judge/tally.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/wrapped.h"

namespace flagfall {
namespace {

std::string Paragraph(const std::string& text) { return Wrapped("  " + Printable(text), 2); }

// "White - Black, 1-0, 2026-01-31, Horde", as far as those are known.
std::string GameHeading(const v1::Finding& finding) {
  const auto name = [](const std::string& player) { return player.empty() ? "?" : player; };
  const bool named = !finding.white().empty() || !finding.black().empty();
  std::vector<std::string> parts = {
      named ? absl::StrCat(name(finding.white()), " - ", name(finding.black())) : "",
      finding.result(), finding.date(),
      finding.variant() == "standard" ? "" : VariantTitleOfKey(finding.variant()),
      finding.site() == "?" ? "" : finding.site()};
  std::erase(parts, "");
  return absl::StrJoin(parts, ", ");
}

struct TableColumn {
  const char* title;
  double (v1::Tally::*count)() const;
};

constexpr TableColumn kTableColumns[] = {
    {"Timeouts", &v1::Tally::timeouts},          {"Resigned", &v1::Tally::resignations},
    {"Unfair wins", &v1::Tally::unfair_wins},    {"Doubtful draws", &v1::Tally::doubtful_draws},
    {"Broke the rule", &v1::Tally::rule_broken}, {"Undetermined", &v1::Tally::undetermined},
    {"Unreadable", &v1::Tally::unreadable}};

// Leaves out the columns that the whole audit has no use for.
std::string TallyTable(const char* title, const Breakdown::Tallies& tallies,
                       const v1::Tally& totals) {
  if (tallies.empty()) return "";
  std::vector<std::string> lines = {absl::StrFormat("%-16s", title)};
  for (const v1::Tally& tally : tallies) {
    const std::string label = VariantTitleOfKey(tally.variant()) + tally.month() +
                              absl::StrReplaceAll(tally.reason(), {{"_", " "}});
    lines.push_back(absl::StrFormat("%-16s", Printable(label)));
  }
  for (const auto& [heading, count] : kTableColumns) {
    if ((totals.*count)() == 0) continue;
    const int width = std::max(std::string(heading).size(), WithCommas((totals.*count)()).size());
    absl::StrAppendFormat(&lines[0], "  %*s", width, heading);
    for (int row = 0; row < tallies.size(); ++row) {
      absl::StrAppendFormat(&lines[row + 1], "  %*s", width, WithCommas((tallies[row].*count)()));
    }
  }
  return absl::StrJoin(lines, "\n") + "\n\n";
}

}  // namespace

std::string FindingAsText(const v1::Finding& finding) {
  std::string text = absl::StrCat(Printable(finding.file()), ", game ", Digits(finding.game()),
                                  ": ", KindTitle(finding), "\n");
  if (const std::string heading = GameHeading(finding); !heading.empty()) {
    absl::StrAppend(&text, "  ", Printable(heading), "\n");
  }
  const std::optional<Evidence> evidence = EvidenceOf(finding);
  if (!evidence) return text + Paragraph(finding.explanation()) + "\n";
  text += Paragraph(finding.explanation() + " " + RuleCheckSentence(finding));
  if (!evidence->line.empty()) text += Paragraph(WriteSanLine(evidence->pos, evidence->line));
  return absl::StrCat(text, "\n",
                      evidence->frozen
                          ? DrawBlockade(evidence->pos, evidence->frozen, evidence->king_may_reach)
                          : DrawBoard(evidence->pos) + "\n",
                      "  ", Printable(finding.fen()), "\n\n");
}

std::string SummaryAsText(const v1::Summary& summary) {
  return absl::StrCat(TallyTable("Variant", summary.by_variant(), summary.totals()),
                      TallyTable("Month", summary.by_month(), summary.totals()),
                      TallyTable("Reason", summary.by_reason(), summary.totals()),
                      TotalsSentence(summary), "\n");
}

}  // namespace flagfall
