// Audits one block of games. This is the work that threads do side by side.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "adjudicator/audit/judge/tally.h"
#include "adjudicator/audit/run/inputs.h"
#include "adjudicator/formats/block_cutter.h"
#include "adjudicator/games/judgement.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

struct BlockAudit {
  uint64_t games_before = 0;  // Games before the wanted range, which are only counted.
  uint64_t games = 0;
  Breakdown breakdown;
  // Without their file, and numbered from the start of the block.
  std::vector<v1::Finding> findings;
  std::string warning;
};

// A game belongs to `range` by where it lies in the file, which in compressed data is estimated,
// but in the same way on every run. `variant` stands for that of a game that names none.
BlockAudit AuditBlock(const Block& block, ByteRange range, const JudgeOptions& options,
                      const std::string& variant, Prover& prover);

}  // namespace flagfall
