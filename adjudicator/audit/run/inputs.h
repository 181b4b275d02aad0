// Which files an audit reads, and which part of each.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace flagfall {

struct ByteRange {
  uint64_t begin = 0;
  uint64_t end = std::numeric_limits<uint64_t>::max();

  bool empty() const { return begin >= end; }
};

struct AuditInput {
  std::string path;
  bool in_folder = false;  // Nobody named it, so it may well hold something other than games.
  bool is_stream = false;  // A pipe or the like: it has no size, and can be read only once.
  uint64_t bytes = 0;
  int64_t modified = 0;
  ByteRange range;
};

// An error if `path` is one of the files that the command writes.
absl::Status CheckNotOutput(const std::string& path, const std::vector<std::string>& outputs);

// Folders are read to any depth, in order of name, without hidden files and without `outputs`,
// the files that the audit itself writes. To name one of those as an input is an error.
absl::StatusOr<std::vector<AuditInput>> ListInputs(const std::vector<std::string>& paths,
                                                   const std::vector<std::string>& outputs);

struct ShardChoice {
  uint32_t number = 1;
  uint32_t count = 1;
};

// "3/8"
absl::StatusOr<ShardChoice> ParseShard(const std::string& text);

// Narrows the ranges to one of `count` equal stretches of all the files' bytes laid end to end.
absl::Status TakeShard(ShardChoice shard, std::vector<AuditInput>& inputs);

}  // namespace flagfall
