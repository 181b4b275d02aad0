#include "adjudicator/protocol/ruling_message.h"

#include "adjudicator/protocol/analysis_message.h"

namespace flagfall {

v1::Rules ToProto(RuleBook book) {
  return static_cast<v1::Rules>(DescriptorOf(book).protocol_value);
}

std::optional<RuleBook> FromProto(v1::Rules rules) {
  for (RuleBook book : kRuleBooks) {
    if (ToProto(book) == rules) return book;
  }
  return std::nullopt;
}

void ToProto(const Decision& decision, Variant variant, v1::Ruling& out) {
  const auto& [ruling, evidence] = decision;
  out.set_result(ruling.Result());
  if (ruling.winner) out.set_winner(ToProto(*ruling.winner));
  out.set_status(GameStatusKey(ruling.status));
  out.set_status_id(static_cast<int>(ruling.status));
  out.set_explanation(ruling.explanation);
  if (!evidence.empty()) ToProto(evidence.front(), *out.mutable_analysis());
  if (evidence.size() > 1) ToProto(evidence.back(), *out.mutable_other_analysis());
  out.set_cause(static_cast<v1::Cause>(ruling.cause));
  out.set_article(ruling.article.data(), ruling.article.size());
  out.set_rules(ToProto(ruling.book));
  out.set_cut_short(ruling.cut_short);
  AddMoves(ruling.forced_line, variant, *out.mutable_forced_line());
  out.set_forced_depth(ruling.forced_depth);
}

}  // namespace flagfall
