#include "adjudicator/audit/report/wording.h"

#include <algorithm>
#include <bit>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adjudicator/board/board.h"
#include "adjudicator/engine/analysis_message.h"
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

std::vector<Move> LegalStartOf(const RepeatedText& line, const Position& pos) {
  PlayedMoves played{{pos}};
  played.PlayAll(line).IgnoreError();
  return played.moves;
}

// A list with commas. A count of 0 adds nothing to it.
class Phrases {
 public:
  Phrases& Add(bool wanted, const std::string& phrase) {
    if (wanted) absl::StrAppend(&text_, text_.empty() ? "" : ", ", phrase);
    return *this;
  }
  Phrases& Nouns(double count, const std::string& noun) {
    return Add(count > 0, Counted(count, noun));
  }
  Phrases& Adjective(double count, const std::string& adjective) {
    return Add(count > 0, WithCommas(count) + " " + adjective);
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

std::string WhatWasExamined(const v1::Summary& summary) {
  const v1::Tally& totals = summary.totals();
  return Phrases()
      .Add(true, Counted(summary.games(), "game"))
      .Add(true, Counted(totals.timeouts(), "timeout"))
      .Add(summary.settings().resignations(), Counted(totals.resignations(), "resignation"))
      .Add(summary.settings().all_endings(), Counted(totals.forfeits(), "forfeit"))
      .Nouns(totals.unknown_endings(), "unknown ending")
      .text();
}

std::string WhatWasFound(const v1::Summary& summary, bool all_read) {
  const v1::Tally& totals = summary.totals();
  const bool judged = totals.rule_unknown() + totals.rule_followed() + totals.rule_broken() > 0;
  const bool tested = totals.tested_dead() > 0;
  const bool open = totals.undetermined() > 0;
  return Phrases()
      .Add(!judged && !tested, "nothing was examined")
      .Add(judged && all_read && totals.unfair_wins() == 0,
           open ? "no proven unfair wins" : "no unfair wins")
      .Nouns(totals.unfair_wins(), "unfair win")
      .Nouns(totals.doubtful_draws(), "doubtful draw")
      .Adjective(totals.against_rule(), "against the rule")
      .Add(tested && all_read && totals.played_on() == 0, "none played on when dead")
      .Adjective(totals.played_on(), "played on when dead")
      .Adjective(totals.undetermined(), "undetermined")
      .Adjective(totals.unreadable(), "unreadable")
      .text();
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
    case v1::KIND_PLAYED_ON:
      return "played on";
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

std::string TotalsSentence(const v1::Summary& summary) {
  const auto unread = static_cast<double>(std::ranges::count_if(
      summary.files(), [](const v1::AuditedFile& file) { return !file.error().empty(); }));
  const std::string found = WhatWasFound(summary, unread == 0);
  std::string text = absl::StrCat(WhatWasExamined(summary), found.empty() ? "" : ": ", found, ".");
  if (unread > 0) {
    absl::StrAppend(&text, " The audit is incomplete: ", Counted(unread, "file"),
                    " could not be read to the end.");
  }
  if (const double left_out = summary.totals().filtered_out(); left_out > 0) {
    absl::StrAppend(&text, " The filters left out ", Counted(left_out, "game"), ".");
  }
  if (summary.settings().effort() == v1::EFFORT_QUICK) {
    text += " Quick effort may miss some unfair wins.";
  }
  if (summary.unknown_endings_skipped()) {
    text += " An earlier release did part of this audit, and skipped games of unknown ending.";
  }
  return text;
}

std::optional<Evidence> EvidenceOf(const v1::Finding& finding) {
  const absl::StatusOr<Variant> variant = ParseVariant(finding.variant());
  if (!variant.ok() || finding.fen().empty()) return std::nullopt;
  const absl::StatusOr<Position> pos = ParseFen(finding.fen(), *variant);
  if (!pos.ok()) return std::nullopt;
  // Of a dead position's two proofs, a matter of material has nothing to show.
  const bool other =
      finding.has_other_analysis() && finding.analysis().reason() == v1::REASON_MATERIAL;
  const v1::Proof& proof = (other ? finding.other_analysis() : finding.analysis()).proof();
  Evidence evidence{
      *pos,
      {},
      NamedSquares(proof.frozen()),
      {NamedSquares(proof.white_region().king()), NamedSquares(proof.black_region().king())}};
  evidence.line = LegalStartOf(finding.analysis().line(), *pos);
  for (const v1::ForcedLine& line : proof.lines()) {
    evidence.forced_lines.emplace_back(LegalStartOf(line.moves(), *pos), line.end());
  }
  return evidence;
}

}  // namespace flagfall
