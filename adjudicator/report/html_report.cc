#include "adjudicator/report/html_report.h"

#include <cstdint>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/report/page_json.h"
#include "adjudicator/report/page_parts.h"
#include "adjudicator/report/phrases.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

// Without "<", nothing can end the script element that holds the data.
std::string ScriptSafe(const std::string& json) {
  return absl::StrReplaceAll(json, {{"<", "\\u003c"}});
}

// "unfair_win" for KIND_UNFAIR_WIN; empty for a value that is unset or from a later release.
std::string EnumKey(const std::string& name, std::string_view prefix) {
  if (name.empty() || name.ends_with("_UNSPECIFIED")) return "";
  return absl::AsciiStrToLower(name.substr(prefix.size()));
}

void WriteIfKnown(bool known, int64_t number, PageJson& json) {
  known ? json.Int64(number) : json.Null();
}

// What filters and searches look at, in the order of readFinding() in page/report/findings.js.
std::string IndexRow(const v1::Finding& finding, const std::string& fen) {
  const std::optional<Color> wronged = FromProto(finding.wronged_color());
  PageJson json;
  json.StartArray();
  json.Text(EnumKey(v1::Kind_Name(finding.kind()), "KIND_"));
  json.Text(Printable(finding.reason()));
  json.Text(Printable(finding.variant()));
  json.Text(Printable(finding.date()));
  json.Text(Printable(finding.speed()));
  json.Text(EnumKey(v1::RuleCheck_Name(finding.rule_check()), "RULE_CHECK_"));
  json.Text(wronged ? ColorName(*wronged) : "");
  json.Text(Printable(finding.wronged()));
  WriteIfKnown(finding.has_rating_lost(), finding.rating_lost(), json);
  json.Text(Printable(finding.white()));
  json.Text(Printable(finding.black()));
  const bool by_id = !finding.game_id().empty() && !finding.site().starts_with("http");
  json.Text(Printable(by_id ? finding.game_id() : finding.site()));
  json.Text(Printable(finding.event()));
  json.Text(fen);
  json.EndArray();
  return json.ToString();
}

// The rest, in the order of detailsOf() there.
std::string DetailsRow(const Finding& found) {
  const v1::Finding& finding = found.record;
  PageJson json;
  json.StartArray();
  json.Text(Printable(finding.file()));
  json.Text(Digits(finding.game()));
  json.Text(Printable(finding.result()));
  json.Text(Printable(finding.correct_result()));
  json.Text(Printable(finding.explanation()));
  json.Text(RuleCheckSentence(finding));
  WriteIfKnown(finding.has_white_rating(), finding.white_rating(), json);
  WriteIfKnown(finding.has_black_rating(), finding.black_rating(), json);
  json.Text(!finding.has_rated() ? "" : finding.rated() ? "rated" : "casual");
  json.Text(Printable(finding.time_control()));
  json.Text(Printable(finding.board_ending()));
  json.Text(Printable(finding.deciding_move()));
  WriteIfKnown(finding.has_plies() && finding.has_dead_after_ply(),
               int64_t{finding.plies()} - finding.dead_after_ply(), json);
  json.StartArray();
  for (const Evidence& evidence : found.evidence) json.WriteEvidence(evidence);
  json.EndArray();
  json.EndArray();
  return json.ToString();
}

}  // namespace

std::string HtmlHead() {
  return absl::StrCat(absl::StrReplaceAll(kPageHtml, {{"/*style*/", kPageCss}}),
                      "<script type=\"text/plain\" id=\"findings-data\">\n");
}

std::string FindingAsHtml(const Finding& found) {
  if (found.record.kind() == v1::KIND_FAIR) return "";
  const std::string fen = found.evidence.empty() ? "" : WriteFen(found.evidence.front().pos);
  return ScriptSafe(absl::StrCat(IndexRow(found.record, fen), "\t", DetailsRow(found), "\n"));
}

std::string HtmlTail(const v1::Summary& summary) {
  v1::Summary shown = summary;
  shown.clear_breakdown();
  PageJson json;
  json.StartObject();
  json.Member("sentence", Printable(TotalsSentence(summary)));
  json.Key("summary");
  const std::string counts = ToJson(shown);
  json.RawValue(counts.data(), counts.size(), rapidjson::kObjectType);
  json.EndObject();
  return absl::StrCat("</script>\n<script type=\"application/json\" id=\"summary-data\">",
                      ScriptSafe(json.ToString()), "</script>\n<script>\n\"use strict\";\n",
                      kPageJs, "</script>\n</body>\n</html>\n");
}

}  // namespace flagfall
