// Counts of audited games by variant, month and reason, and of the endings not understood.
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
    kUnknownEndings,
    kForfeits,
    kPlayedOn,
    kTestedDead,
    kFilteredOut,
    kFair,
    kRepeats,
    kFurtherRequests,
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

  static Counter CounterOf(v1::Kind kind);
  static Key KeyOf(const v1::Finding& finding);

  // Stays valid while the breakdown lives.
  Row& operator[](const Key& key) { return rows_[key]; }
  // Of very many different endings, only the commoner are kept.
  void AddEnding(const std::string& text, uint64_t games);
  void Add(const Breakdown& other);
  // From a summary or a checkpoint's step, as WriteTo() is for either.
  template <typename Record>
  void AddStored(const Record& record) {
    Add(record.breakdown(), record.endings_not_understood());
  }

  template <typename Record>
  void WriteTo(Record& record) const {
    WriteRows(*record.mutable_breakdown());
    WriteEndings(*record.mutable_endings_not_understood());
  }
  // Sets every count and table of the summary; its games come from its files.
  void Summarize(v1::Summary& summary) const;

 private:
  using Endings = google::protobuf::RepeatedPtrField<v1::StatedEnding>;

  void Add(const Key& key, const Row& row);
  void Add(const Tallies& tallies, const Endings& endings);
  void WriteRows(Tallies& tallies) const;
  void WriteEndings(Endings& endings) const;

  std::map<Key, Row> rows_;
  std::map<std::string, uint64_t> endings_;
};

uint64_t FindingsIn(const v1::Tally& tally);

}  // namespace flagfall
