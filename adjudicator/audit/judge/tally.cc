#include "adjudicator/audit/judge/tally.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "adjudicator/audit/judge/versions.h"

namespace flagfall {
namespace {

using v1::Tally;
using Rows = std::map<Breakdown::Key, Breakdown::Row>;

constexpr int kFirstCounter = Tally::kTimeoutsFieldNumber;
constexpr int kCountersEnd = Breakdown::Row().size();

// By kind, from KIND_UNFAIR_WIN on.
constexpr int kFindingCounters[] = {
    Tally::kUnfairWinsFieldNumber,   Tally::kDoubtfulDrawsFieldNumber,
    Tally::kUndeterminedFieldNumber, Tally::kUnreadableFieldNumber,
    Tally::kAgainstRuleFieldNumber,  Tally::kPlayedOnFieldNumber,
    Tally::kFairFieldNumber};
static_assert(std::size(kFindingCounters) == v1::Kind_MAX);

int CounterOfKind(v1::Kind kind) {
  return kind > 0 && kind <= v1::Kind_MAX ? kFindingCounters[kind - 1] : Tally::kFairFieldNumber;
}

Breakdown::Key KeyOf(const v1::Finding& finding) {
  constexpr size_t kMonthLength = 7;
  const std::string month = finding.date().substr(0, kMonthLength);
  return {finding.variant().empty() ? Breakdown::kUnknown : finding.variant(),
          month.size() < kMonthLength ? Breakdown::kUnknown : month,
          finding.kind() == v1::KIND_FAIR ? Breakdown::kNoFinding : finding.reason()};
}

void AddRow(const Breakdown::Row& row, Breakdown::Row& sum) {
  std::ranges::transform(row, sum, sum.begin(), std::plus());
}

Tally TallyOf(const Breakdown::Key& key, const Breakdown::Row& row) {
  Tally tally;
  tally.set_variant(key.variant);
  tally.set_month(key.month);
  tally.set_reason(key.reason);
  for (int counter = kFirstCounter; counter < kCountersEnd; ++counter) {
    const auto* field = Tally::descriptor()->FindFieldByNumber(counter);
    Tally::GetReflection()->SetDouble(&tally, field, row[counter]);
  }
  return tally;
}

void StoreRows(const Rows& rows, Breakdown::Tallies& tallies) {
  for (const auto& [key, row] : rows) tallies.Add(TallyOf(key, row));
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

Breakdown::Row& Breakdown::AddFinding(const v1::Finding& finding) {
  Row& row = rows_[KeyOf(finding)];
  ++row[CounterOfKind(finding.kind())];
  return row;
}

void Breakdown::RecountAsRepeat(const v1::Finding& finding) {
  Row& row = rows_[KeyOf(finding)];
  if (uint64_t& count = row[CounterOfKind(finding.kind())]; count > 0) --count;
  ++row[Tally::kRepeatsFieldNumber];
}

void Breakdown::AddEnding(const std::string& text, uint64_t games) {
  constexpr size_t kKept = 1'000;
  endings_[text] += games;
  if (endings_.size() <= 2 * kKept) return;
  const std::vector<EndingCount> kept = Commonest(endings_, kKept);
  endings_ = {kept.begin(), kept.end()};
}

void Breakdown::Add(const Breakdown& other) {
  for (const auto& [key, row] : other.rows_) AddRow(row, rows_[key]);
  for (const auto& [text, games] : other.endings_) AddEnding(text, games);
}

void Breakdown::AddStored(const Tallies& tallies, const Endings& endings) {
  for (const v1::StatedEnding& ending : endings)
    AddEnding(ending.text(), WholeCount(ending.games()));
  for (const Tally& tally : tallies) {
    Row& sum = rows_[{tally.variant(), tally.month(), tally.reason()}];
    for (int counter = kFirstCounter; counter < kCountersEnd; ++counter) {
      const auto* field = Tally::descriptor()->FindFieldByNumber(counter);
      sum[counter] += WholeCount(Tally::GetReflection()->GetDouble(tally, field));
    }
  }
}

Breakdown::Row Breakdown::Totals() const {
  Row totals = {};
  for (const auto& [key, row] : rows_) AddRow(row, totals);
  return totals;
}

uint64_t Breakdown::FindingCount() const {
  const Row totals = Totals();
  uint64_t count = 0;
  for (int counter : kFindingCounters) count += totals[counter];
  return count;
}

void Breakdown::Store(Tallies& tallies, Endings& endings) const {
  constexpr size_t kStoredEndings = 100;
  StoreRows(rows_, tallies);
  for (const auto& [text, games] : Commonest(endings_, kStoredEndings)) {
    v1::StatedEnding* ending = endings.Add();
    ending->set_text(text);
    ending->set_games(static_cast<double>(games));
  }
}

void Breakdown::Summarize(v1::Summary& summary) const {
  Rows by_variant;
  Rows by_month;
  Rows by_reason;
  for (const auto& [key, row] : rows_) {
    AddRow(row, by_variant[{.variant = key.variant}]);
    AddRow(row, by_month[{.month = key.month}]);
    if (key.reason != kNoFinding) AddRow(row, by_reason[{.reason = key.reason}]);
  }
  *summary.mutable_totals() = TallyOf({}, Totals());
  StoreRows(by_variant, *summary.mutable_by_variant());
  StoreRows(by_month, *summary.mutable_by_month());
  StoreRows(by_reason, *summary.mutable_by_reason());
  Store(*summary.mutable_breakdown(), *summary.mutable_endings_not_understood());

  double games = 0;
  for (v1::AuditedFile& file : *summary.mutable_files()) {
    games += file.games();
    if (file.games() == 0) file.clear_games_before();
  }
  summary.set_flagfall_summary(kSummaryVersion);
  summary.set_games(games - summary.totals().further_requests());
  summary.set_timeouts(summary.totals().timeouts());
}

}  // namespace flagfall
