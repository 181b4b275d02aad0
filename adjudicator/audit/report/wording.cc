#include "adjudicator/audit/report/wording.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "adjudicator/board/board.h"
#include "adjudicator/engine/analysis_message.h"
#include "adjudicator/engine/read_request.h"
#include "adjudicator/engine/ruling_message.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {
namespace {

bool SteersDisplay(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

Bitboard NamedSquares(const google::protobuf::RepeatedPtrField<std::string>& names) {
  Bitboard squares = 0;
  for (const std::string& name : names) {
    if (const std::optional<Square> square = ParseSquare(name)) squares |= Bit(*square);
  }
  return squares;
}

}  // namespace

std::string Printable(std::string_view text) {
  const std::string utf8 = ToUtf8(text);
  std::string printable;
  for (size_t at = 0; at < utf8.size();) {
    const size_t begin = at;
    const auto lead = static_cast<uint8_t>(utf8[at++]);
    char32_t code = lead & (0xFF >> std::countl_one(lead));
    while (at < utf8.size() && (utf8[at] & 0xC0) == 0x80) code = code << 6 | (utf8[at++] & 0x3F);
    if (SteersDisplay(code)) {
      absl::StrAppendFormat(&printable, "\\u%04x", static_cast<uint32_t>(code));
    } else {
      printable.append(utf8, begin, at - begin);
    }
  }
  return printable;
}

std::string Digits(double count) { return absl::StrFormat("%.0f", count); }

std::string WithCommas(double count) {
  std::string digits = Digits(count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string Counted(double count, const std::string& noun) {
  return absl::StrCat(WithCommas(count), " ", noun, count == 1 ? "" : "s");
}

std::string KindTitle(const v1::Finding& finding) {
  switch (finding.kind()) {
    case v1::KIND_UNFAIR_WIN:
      return "unfair win";
    case v1::KIND_DOUBTFUL_DRAW:
      return "doubtful draw";
    case v1::KIND_UNDETERMINED:
      return "undetermined";
    case v1::KIND_UNREADABLE:
      return "unreadable";
    case v1::KIND_AGAINST_RULE:
      return "against the rule";
    default:
      return "finding";
  }
}

std::string VariantTitleOfKey(const std::string& key) {
  const absl::StatusOr<Variant> variant = ParseVariant(key);
  return variant.ok() && !key.empty() ? VariantTitle(*variant) : key;
}

std::string RuleCheckSentence(const v1::Finding& finding) {
  if (finding.rule_check() == v1::RULE_CHECK_UNSPECIFIED) return "";
  const std::optional<RuleBook> book = FromProto(finding.rules());
  if (!book) return "The rule under which it was played is unknown.";
  const std::string rule = absl::StrCat("the ", RuleBookTitle(*book), " rule",
                                        finding.rules_of_the_day() ? " of that day." : ".");
  if (finding.rule_check() == v1::RULE_CHECK_FOLLOWED) return "The result followed " + rule;
  if (finding.rule_check() == v1::RULE_CHECK_BROKEN) return "The result broke " + rule;
  return "It is unknown whether the result followed " + rule;
}

std::string TotalsSentence(const v1::Summary& summary) {
  const v1::Tally& totals = summary.totals();
  std::vector<std::string> found = {
      totals.unfair_wins() > 0 ? Counted(totals.unfair_wins(), "unfair win") : "no unfair wins"};
  const auto add = [&](double count, const std::string& phrase) {
    if (count > 0) found.push_back(phrase);
  };
  add(totals.doubtful_draws(), Counted(totals.doubtful_draws(), "doubtful draw"));
  add(totals.against_rule(), WithCommas(totals.against_rule()) + " against the rule");
  add(totals.undetermined(), WithCommas(totals.undetermined()) + " undetermined");
  add(totals.unreadable(), WithCommas(totals.unreadable()) + " unreadable");
  return absl::StrCat(
      Counted(summary.games(), "game"), ", ", Counted(totals.timeouts(), "timeout"),
      summary.settings().resignations() ? ", " + Counted(totals.resignations(), "resignation") : "",
      ": ", absl::StrJoin(found, ", "), ".");
}

std::optional<Evidence> EvidenceOf(const v1::Finding& finding) {
  const absl::StatusOr<Variant> variant = ParseVariant(finding.variant());
  if (!variant.ok() || finding.fen().empty()) return std::nullopt;
  absl::StatusOr<Position> pos = ParseFen(finding.fen(), *variant);
  if (!pos.ok()) return std::nullopt;
  const v1::Proof& proof = finding.analysis().proof();
  Evidence evidence{
      *pos,
      {},
      NamedSquares(proof.frozen()),
      {NamedSquares(proof.white_region().king()), NamedSquares(proof.black_region().king())}};
  for (const std::string& uci : finding.analysis().line()) {
    const std::optional<Move> move = FindMove(*pos, uci);
    if (!move) break;
    evidence.line.push_back(*move);
    Play(*pos, *move);
  }
  return evidence;
}

}  // namespace flagfall
