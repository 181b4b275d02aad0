// Which files an audit reads, and which part of each.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/audit/judge/block_audit.h"
#include "adjudicator/base/output_guard.h"

namespace flagfall {

struct AuditInput {
  std::string path;
  bool in_folder = false;  // Nobody named it, so it may well hold something other than games.
  bool is_stream = false;  // A pipe or the like: it has no size, and can be read only once.
  uint64_t bytes = 0;
  int64_t modified = 0;
  std::string identity;  // As in v1::AuditedFile.
  std::string left_out;  // Why it is not read, as when it is named twice. The range is then empty.
  ByteRange range;
};

// What cannot be opened is listed too, and gets its error in its turn. Folders are read to any
// depth, in order of name, without hidden files and without `outputs`, the files that the audit
// itself writes. It is an error if CheckOutputs() refuses those.
absl::StatusOr<std::vector<AuditInput>> ListInputs(const std::vector<std::string>& paths,
                                                   const std::vector<PlannedOutput>& outputs);

// Leaves out those in folders that Flagfall wrote.
void LeaveOutReports(std::vector<AuditInput>& inputs);

// "3/8"
absl::StatusOr<v1::Shard> ParseShard(const std::string& text);

// Narrows the ranges to one of `count` equal stretches of all the files' bytes laid end to end.
absl::Status TakeShard(const v1::Shard& shard, std::vector<AuditInput>& inputs);

}  // namespace flagfall
