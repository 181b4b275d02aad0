// Audits one block of games. This is the work that threads do side by side.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "adjudicator/audit/judge/audit_plan.h"
#include "adjudicator/audit/judge/tally.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/report/finding.h"

namespace flagfall {

struct ByteRange {
  uint64_t begin = 0;
  uint64_t end = std::numeric_limits<uint64_t>::max();

  bool empty() const { return begin >= end; }
};

struct BlockAudit {
  // Adds its games, remarks and error to those of the file, and gives the findings their place
  // there.
  void AppendTo(v1::AuditedFile& file, uint32_t file_number);

  uint64_t games_before = 0;  // Games before the wanted range, which are only counted.
  uint64_t games = 0;
  Breakdown breakdown;
  std::vector<Finding> findings;  // At first numbered from the start of the block.
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
  // The first text that could hold a game and was not read, and the number of the game there.
  std::string unread;
  uint64_t unread_at = 0;
  absl::Status status;  // As in GameText.
};

// Audits the games that begin in `wanted`, a range of the text.
BlockAudit AuditBlock(const GameText& games, ByteRange wanted, const AuditPlan& plan,
                      Engine& engine);

}  // namespace flagfall
