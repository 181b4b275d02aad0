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
  // The counts of a v1::Tally, by the numbers of its fields.
  using Row = std::array<uint64_t, v1::Tally::kFurtherRequestsFieldNumber + 1>;
  // As a summary and a checkpoint's step store them.
  using Tallies = google::protobuf::RepeatedPtrField<v1::Tally>;
  using Endings = google::protobuf::RepeatedPtrField<v1::StatedEnding>;

  struct Key {
    std::string variant = {};
    std::string month = {};
    std::string reason = {};

    friend auto operator<=>(const Key&, const Key&) = default;
  };
  static constexpr char kUnknown[] = "unknown";
  static constexpr char kNoFinding[] = "none";

  // A row stays valid while the breakdown lives.
  Row& operator[](const Key& key) { return rows_[key]; }
  // Counts it under its kind, and returns its row.
  Row& AddFinding(const v1::Finding& finding);
  // Moves a counted finding from the count of its kind to that of repeats.
  void RecountAsRepeat(const v1::Finding& finding);
  // Of very many different endings, only the commoner are kept.
  void AddEnding(const std::string& text, uint64_t games);
  void Add(const Breakdown& other);
  void AddStored(const Tallies& tallies, const Endings& endings);

  Row Totals() const;
  uint64_t FindingCount() const;
  void Store(Tallies& tallies, Endings& endings) const;
  // Sets every count and table of the summary; its games come from its files.
  void Summarize(v1::Summary& summary) const;

 private:
  std::map<Key, Row> rows_;
  std::map<std::string, uint64_t> endings_;
};

}  // namespace flagfall
