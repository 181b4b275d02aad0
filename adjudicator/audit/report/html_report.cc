#include "adjudicator/audit/report/html_report.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/board/board.h"
#include "adjudicator/engine/codec.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/web/page_parts.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {
namespace {

// Without "<", nothing can end the script element that holds the data.
std::string ScriptSafe(const std::string& json) {
  return absl::StrReplaceAll(json, {{"<", "\\u003c"}});
}

std::string JsonText(const std::string& text) {
  return absl::StrCat("\"", absl::StrReplaceAll(Printable(text), {{"\\", "\\\\"}, {"\"", "\\\""}}),
                      "\"");
}

char LetterOn(const Position& pos, Square square) {
  return Has(pos.Occupied(), square) ? ManLetter(pos.ColorAt(square), pos.RoleAt(square)) : '.';
}

// Each move as its SAN and the squares that it changes, "Ra8#:a1.a8R", so that the page needs to
// know no variant's rules.
std::string LineSteps(const Evidence& evidence) {
  std::vector<std::string> steps;
  Position pos = evidence.pos;
  for (Move move : evidence.line) {
    const Position next = Played(pos, move);
    std::string& step = steps.emplace_back(WriteSan(pos, move) + ":");
    for (Square square : Squares(pos.Occupied() | next.Occupied())) {
      if (LetterOn(pos, square) != LetterOn(next, square)) {
        step += SquareName(square) + LetterOn(next, square);
      }
    }
    pos = next;
  }
  return absl::StrJoin(steps, " ");
}

}  // namespace

std::string HtmlHead() {
  return absl::StrCat(absl::StrReplaceAll(kPageHtml, {{"/*style*/", kPageCss}}),
                      "<script type=\"application/x-ndjson\" id=\"findings-data\">\n");
}

// In the order of COLUMNS in page/report.js.
std::string FindingAsHtml(const v1::Finding& finding) {
  const Evidence evidence = EvidenceOf(finding).value_or(Evidence{});
  const std::array columns = {KindTitle(finding),
                              finding.file(),
                              Digits(finding.game()),
                              finding.site(),
                              VariantTitleOfKey(finding.variant()),
                              finding.fen(),
                              finding.white(),
                              finding.black(),
                              finding.date(),
                              finding.result(),
                              finding.reason(),
                              finding.explanation(),
                              RuleCheckSentence(finding),
                              SquareNames(evidence.frozen, ""),
                              SquareNames(evidence.king_may_reach[kWhite], ""),
                              SquareNames(evidence.king_may_reach[kBlack], ""),
                              LineSteps(evidence)};
  const auto append = [](std::string* row, const std::string& text) { *row += JsonText(text); };
  return ScriptSafe(absl::StrCat("[", absl::StrJoin(columns, ",", append), "]\n"));
}

std::string HtmlTail(const v1::Summary& summary) {
  v1::Summary shown = summary;
  for (v1::Tally& tally : *shown.mutable_by_variant()) {
    tally.set_variant(VariantTitleOfKey(tally.variant()));
  }
  return absl::StrCat("</script>\n<script type=\"application/json\" id=\"summary-data\">",
                      ScriptSafe(ToJson(shown)), "</script>\n<script>\n\"use strict\";\n", kPageJs,
                      "</script>\n</body>\n</html>\n");
}

}  // namespace flagfall
