#include "adjudicator/audit/judge/tally.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "adjudicator/audit/judge/records.h"

namespace flagfall {
namespace {

const google::protobuf::FieldDescriptor* FieldOfCounter(int counter) {
  static_assert(v1::Tally::kFurtherRequestsFieldNumber - v1::Tally::kTimeoutsFieldNumber ==
                Breakdown::kFurtherRequests);
  return v1::Tally::descriptor()->FindFieldByNumber(v1::Tally::kTimeoutsFieldNumber + counter);
}

// A stored count may be anything.
uint64_t WholeCount(double count) { return count > 0 ? std::min(count, 1e18) : 0; }

using EndingCount = std::pair<std::string, uint64_t>;

std::vector<EndingCount> Commonest(const std::map<std::string, uint64_t>& endings, size_t most) {
  std::vector<EndingCount> ranked(endings.begin(), endings.end());
  std::ranges::stable_sort(ranked, std::greater(), &EndingCount::second);
  ranked.resize(std::min(ranked.size(), most));
  return ranked;
}

}  // namespace

Breakdown::Counter Breakdown::CounterOf(v1::Kind kind) {
  static_assert(kAgainstRule - kUnfairWins == v1::KIND_AGAINST_RULE - v1::KIND_UNFAIR_WIN);
  if (kind == v1::KIND_PLAYED_ON) return kPlayedOn;
  if (kind < v1::KIND_UNFAIR_WIN || kind > v1::KIND_AGAINST_RULE) return kFair;
  return static_cast<Counter>(kUnfairWins + (kind - v1::KIND_UNFAIR_WIN));
}

Breakdown::Key Breakdown::KeyOf(const v1::Finding& finding) {
  constexpr size_t kMonthLength = 7;
  return {finding.variant().empty() ? kUnknown : finding.variant(),
          finding.date().size() < kMonthLength ? kUnknown : finding.date().substr(0, kMonthLength),
          finding.kind() == v1::KIND_FAIR ? kNoFinding : finding.reason()};
}

void Breakdown::AddEnding(const std::string& text, uint64_t games) {
  constexpr size_t kKept = 1'000;
  endings_[text] += games;
  if (endings_.size() <= 2 * kKept) return;
  const std::vector<EndingCount> kept = Commonest(endings_, kKept);
  endings_ = {kept.begin(), kept.end()};
}

void Breakdown::Add(const Key& key, const Row& row) {
  Row& sum = rows_[key];
  for (int counter = 0; counter < kCounters; ++counter) sum[counter] += row[counter];
}

void Breakdown::Add(const Breakdown& other) {
  for (const auto& [key, row] : other.rows_) Add(key, row);
  for (const auto& [text, games] : other.endings_) AddEnding(text, games);
}

void Breakdown::Add(const Tallies& tallies, const Endings& endings) {
  for (const v1::StatedEnding& ending : endings)
    AddEnding(ending.text(), WholeCount(ending.games()));
  for (const v1::Tally& tally : tallies) {
    Row& sum = rows_[{tally.variant(), tally.month(), tally.reason()}];
    for (int counter = 0; counter < kCounters; ++counter) {
      sum[counter] +=
          WholeCount(v1::Tally::GetReflection()->GetDouble(tally, FieldOfCounter(counter)));
    }
  }
}

void Breakdown::WriteEndings(Endings& endings) const {
  constexpr size_t kWritten = 100;
  endings.Clear();
  for (const auto& [text, games] : Commonest(endings_, kWritten)) {
    v1::StatedEnding* ending = endings.Add();
    ending->set_text(text);
    ending->set_games(static_cast<double>(games));
  }
}

void Breakdown::WriteRows(Tallies& tallies) const {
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
  total.Add({}, Row{});
  for (const auto& [key, row] : rows_) {
    total.Add({}, row);
    by_variant.Add({key.variant, "", ""}, row);
    by_month.Add({"", key.month, ""}, row);
    if (key.reason != kNoFinding) by_reason.Add({"", "", key.reason}, row);
  }
  Tallies totals;
  total.WriteRows(totals);
  *summary.mutable_totals() = totals[0];
  by_variant.WriteRows(*summary.mutable_by_variant());
  by_month.WriteRows(*summary.mutable_by_month());
  by_reason.WriteRows(*summary.mutable_by_reason());
  WriteTo(summary);

  double games = 0;
  for (v1::AuditedFile& file : *summary.mutable_files()) {
    games += file.games();
    if (file.games() == 0) file.clear_games_before();
  }
  summary.set_flagfall_summary(kSummaryVersion);
  summary.set_games(games - summary.totals().further_requests());
  summary.set_timeouts(summary.totals().timeouts());
}

uint64_t FindingsIn(const v1::Tally& tally) {
  return WholeCount(tally.unfair_wins() + tally.doubtful_draws() + tally.undetermined() +
                    tally.unreadable() + tally.against_rule() + tally.played_on() + tally.fair());
}

}  // namespace flagfall
