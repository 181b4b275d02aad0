// An audit as tables for a spreadsheet.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

std::string CsvHeader();
std::string FindingAsCsv(const v1::Finding& finding);

// A cell that a spreadsheet shows as this text.
std::string TextCell(const std::string& text);

// The file behind --ledger: a row for each player of a game that was scored wrongly.
std::string LedgerHeader();
std::string LedgerRows(const v1::Finding& finding);

// The file behind --players: what wrong results cost each player.
class PlayerTotals {
 public:
  void Add(const v1::Finding& finding);
  // Whoever was wronged most often comes first.
  std::string AsCsv() const;

 private:
  struct Total {
    int64_t games = 0;
    std::optional<int64_t> rating_lost;
    double score_owed = 0;
  };

  std::map<std::string, Total> totals_;
};

}  // namespace flagfall
