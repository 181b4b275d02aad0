#include "adjudicator/audit/judge/tally.h"

#include <algorithm>

namespace flagfall {
namespace {

const google::protobuf::FieldDescriptor* FieldOfCounter(int counter) {
  static_assert(v1::Tally::kRuleBrokenFieldNumber - v1::Tally::kTimeoutsFieldNumber ==
                Breakdown::kRuleBroken);
  return v1::Tally::descriptor()->FindFieldByNumber(v1::Tally::kTimeoutsFieldNumber + counter);
}

// A stored count may be anything.
uint64_t WholeCount(double count) { return count > 0 ? std::min(count, 1e18) : 0; }

}  // namespace

void Breakdown::Add(const Key& key, const Row& row) {
  Row& sum = rows_[key];
  for (int counter = 0; counter < kCounters; ++counter) sum[counter] += row[counter];
}

void Breakdown::Add(const Breakdown& other) {
  for (const auto& [key, row] : other.rows_) Add(key, row);
}

void Breakdown::Add(const Tallies& tallies) {
  for (const v1::Tally& tally : tallies) {
    Row& sum = rows_[{tally.variant(), tally.month(), tally.reason()}];
    for (int counter = 0; counter < kCounters; ++counter) {
      sum[counter] +=
          WholeCount(v1::Tally::GetReflection()->GetDouble(tally, FieldOfCounter(counter)));
    }
  }
}

void Breakdown::WriteTo(Tallies& tallies) const {
  tallies.Clear();
  for (const auto& [key, row] : rows_) {
    v1::Tally* tally = tallies.Add();
    tally->set_variant(key.variant);
    tally->set_month(key.month);
    tally->set_reason(key.reason);
    for (int counter = 0; counter < kCounters; ++counter) {
      v1::Tally::GetReflection()->SetDouble(tally, FieldOfCounter(counter), row[counter]);
    }
  }
}

void Breakdown::Summarize(v1::Summary& summary) const {
  Breakdown total;
  Breakdown by_variant;
  Breakdown by_month;
  Breakdown by_reason;
  total.Add({}, {});
  for (const auto& [key, row] : rows_) {
    total.Add({}, row);
    by_variant.Add({key.variant, "", ""}, row);
    by_month.Add({"", key.month, ""}, row);
    if (key.reason != kNoFinding) by_reason.Add({"", "", key.reason}, row);
  }
  Tallies totals;
  total.WriteTo(totals);
  *summary.mutable_totals() = totals[0];
  by_variant.WriteTo(*summary.mutable_by_variant());
  by_month.WriteTo(*summary.mutable_by_month());
  by_reason.WriteTo(*summary.mutable_by_reason());
  WriteTo(*summary.mutable_breakdown());

  double games = 0;
  for (const v1::AuditedFile& file : summary.files()) games += file.games();
  summary.set_games(games);
  summary.set_timeouts(summary.totals().timeouts());
}

uint64_t FindingsIn(const v1::Tally& tally) {
  return WholeCount(tally.unfair_wins() + tally.doubtful_draws() + tally.undetermined() +
                    tally.unreadable() + tally.against_rule());
}

}  // namespace flagfall
