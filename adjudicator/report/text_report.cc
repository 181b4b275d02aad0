#include "adjudicator/report/text_report.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/report/phrases.h"
#include "adjudicator/wording/evidence_text.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

std::string Paragraph(const std::string& text) { return Wrapped("  " + Printable(text), 2); }

std::string KindTitle(v1::Kind kind) {
  if (kind == v1::KIND_UNSPECIFIED || !v1::Kind_IsValid(kind)) return "finding";
  return kind == v1::KIND_AGAINST_RULE ? "against the rule"
                                       : EnumWords(v1::Kind_Name(kind), "KIND_");
}

std::string VariantTitleOfKey(const std::string& key) {
  const absl::StatusOr<Variant> variant = ParseVariant(key);
  return variant.ok() && !key.empty() ? VariantTitle(*variant) : key;
}

// Who was wronged and what the result should be; empty if neither is known.
std::string CorrectionSentence(const v1::Finding& finding) {
  if (finding.correct_result().empty() || finding.correct_result() == finding.result()) return "";
  std::string text = "Correct result: " + finding.correct_result() + ".";
  if (finding.wronged_color() == v1::COLOR_UNSPECIFIED) return text;
  const std::string color = ColorName(FromProto(finding.wronged_color()).value_or(kBlack));
  absl::StrAppend(&text, " Wronged: ",
                  finding.wronged().empty() ? color : finding.wronged() + " (" + color + ")");
  if (finding.rating_lost() > 0) {
    absl::StrAppend(&text, ", who lost ", Counted(finding.rating_lost(), "rating point"));
  }
  return text + ".";
}

// "White - Black, 1-0, 2026-01-31, Horde", as far as those are known.
std::string GameHeading(const v1::Finding& finding) {
  const auto name = [](const std::string& player) { return player.empty() ? "?" : player; };
  const bool named = !finding.white().empty() || !finding.black().empty();
  return CommaList({named ? absl::StrCat(name(finding.white()), " - ", name(finding.black())) : "",
                    finding.result(), finding.date(),
                    finding.variant() == "standard" ? "" : VariantTitleOfKey(finding.variant()),
                    finding.site() == "?" ? "" : finding.site()});
}

// "rated, blitz, 300+0, ratings 1500 and 1480, Club evening", likewise.
std::string GameDetails(const v1::Finding& finding) {
  const auto rating = [](bool known, int value) { return known ? absl::StrCat(value) : "?"; };
  return CommaList(
      {finding.has_rated() ? (finding.rated() ? "rated" : "casual") : "", finding.speed(),
       finding.time_control() == "-" ? "" : finding.time_control(),
       finding.has_white_rating() || finding.has_black_rating()
           ? absl::StrCat("ratings ", rating(finding.has_white_rating(), finding.white_rating()),
                          " and ", rating(finding.has_black_rating(), finding.black_rating()))
           : "",
       finding.event(), finding.round().empty() ? "" : "round " + finding.round(),
       finding.site().starts_with("http") || finding.site().ends_with(finding.game_id())
           ? ""
           : "id " + finding.game_id(),
       finding.stated_ending().empty() ? "" : "ended \"" + finding.stated_ending() + "\""});
}

std::string EndingsNotUnderstood(const v1::Summary& summary) {
  constexpr int kShown = 5;
  const auto& endings = summary.endings_not_understood();
  if (endings.empty()) return "";
  std::string text = "Endings that were not understood (these games were all examined)\n";
  const int width = static_cast<int>(WithCommas(endings[0].games()).size());
  for (int row = 0; row < std::min(endings.size(), kShown); ++row) {
    const std::string& words = endings[row].text();
    absl::StrAppendFormat(&text, "  %*s  %s\n", width, WithCommas(endings[row].games()),
                          words.empty() ? "(none stated)" : Printable(words));
  }
  return text + "\n";
}

struct TableColumn {
  const char* title;
  double (v1::Tally::*count)() const;
};

constexpr TableColumn kTableColumns[] = {
    {"Timeouts", &v1::Tally::timeouts},         {"Resigned", &v1::Tally::resignations},
    {"Forfeits", &v1::Tally::forfeits},         {"Unknown ending", &v1::Tally::unknown_endings},
    {"Unfair wins", &v1::Tally::unfair_wins},   {"Doubtful draws", &v1::Tally::doubtful_draws},
    {"Played on", &v1::Tally::played_on},       {"Broke the rule", &v1::Tally::rule_broken},
    {"Undetermined", &v1::Tally::undetermined}, {"Unreadable", &v1::Tally::unreadable}};

// Leaves out the rows and columns that the whole audit has no use for.
std::string TallyTable(const char* title,
                       const google::protobuf::RepeatedPtrField<v1::Tally>& tallies,
                       const v1::Tally& totals) {
  std::vector<const v1::Tally*> rows;
  std::vector<std::string> lines = {absl::StrFormat("%-16s", title)};
  for (const v1::Tally& tally : tallies) {
    const auto counts = [&](const TableColumn& column) { return (tally.*column.count)() > 0; };
    if (std::ranges::none_of(kTableColumns, counts)) continue;
    const std::string label = VariantTitleOfKey(tally.variant()) + tally.month() +
                              absl::StrReplaceAll(tally.reason(), {{"_", " "}});
    rows.push_back(&tally);
    lines.push_back(absl::StrFormat("%-16s", Printable(label)));
  }
  if (rows.empty()) return "";
  for (const auto& [heading, count] : kTableColumns) {
    if ((totals.*count)() == 0) continue;
    const int width = std::max(std::string(heading).size(), WithCommas((totals.*count)()).size());
    absl::StrAppendFormat(&lines[0], "  %*s", width, heading);
    for (size_t row = 0; row < rows.size(); ++row) {
      absl::StrAppendFormat(&lines[row + 1], "  %*s", width, WithCommas((rows[row]->*count)()));
    }
  }
  return absl::StrJoin(lines, "\n") + "\n\n";
}

}  // namespace

std::string FindingAsText(const Finding& found) {
  const v1::Finding& finding = found.record;
  std::string text = absl::StrCat(Printable(finding.file()), ", game ", Digits(finding.game()),
                                  ": ", KindTitle(finding.kind()), "\n");
  for (const std::string& line : {GameHeading(finding), GameDetails(finding)}) {
    if (!line.empty()) absl::StrAppend(&text, "  ", Printable(line), "\n");
  }
  const std::string rule_check = RuleCheckSentence(finding);
  text += Paragraph(finding.explanation() + (rule_check.empty() ? "" : " ") + rule_check);
  if (const std::string correction = CorrectionSentence(finding); !correction.empty()) {
    text += Paragraph(correction);
  }
  if (found.evidence.empty()) return text + "\n";
  // Of a dead position's two proofs, a matter of material has nothing to show.
  const Evidence& first = found.evidence.front();
  const Evidence& shown = first.reason == Reason::kMaterial ? found.evidence.back() : first;
  return absl::StrCat(text, DescribeLines(shown), "\n", DrawEvidence(shown), "  ",
                      Printable(finding.fen()), "\n\n");
}

std::string SummaryAsText(const v1::Summary& summary) {
  std::string notes;
  for (const std::string& note : NotesOnFiles(summary)) notes += Wrapped(note, 2) + "\n";
  return absl::StrCat(TallyTable("Variant", summary.by_variant(), summary.totals()),
                      TallyTable("Month", summary.by_month(), summary.totals()),
                      TallyTable("Reason", summary.by_reason(), summary.totals()),
                      EndingsNotUnderstood(summary), notes, TotalsSentence(summary), "\n");
}

}  // namespace flagfall
