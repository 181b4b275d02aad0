// Counts of audited games by variant, month and reason.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <string>

#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

class Breakdown {
 public:
  // The counters of a v1::Tally, in the order of its fields.
  enum Counter : uint8_t {
    kTimeouts,
    kResignations,
    kUnfairWins,
    kDoubtfulDraws,
    kUndetermined,
    kUnreadable,
    kAgainstRule,
    kRuleUnknown,
    kRuleFollowed,
    kRuleBroken,
    kCounters,
  };
  using Row = std::array<uint64_t, kCounters>;
  using Tallies = google::protobuf::RepeatedPtrField<v1::Tally>;

  struct Key {
    std::string variant;
    std::string month;
    std::string reason;

    friend auto operator<=>(const Key&, const Key&) = default;
  };
  static constexpr char kUnknown[] = "unknown";
  static constexpr char kNoFinding[] = "none";

  // Stays valid while the breakdown lives.
  Row& operator[](const Key& key) { return rows_[key]; }
  void Add(const Breakdown& other);
  void Add(const Tallies& tallies);

  void WriteTo(Tallies& tallies) const;
  // Sets every count and table of the summary; its games come from its files.
  void Summarize(v1::Summary& summary) const;

 private:
  void Add(const Key& key, const Row& row);

  std::map<Key, Row> rows_;
};

uint64_t FindingsIn(const v1::Tally& tally);

}  // namespace flagfall
