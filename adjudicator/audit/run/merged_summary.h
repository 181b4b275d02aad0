// Adds up the summaries of audits that were run apart, if together they cover each game once.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/audit/judge/tally.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

class MergedSummary {
 public:
  // `path` is where the summary came from.
  absl::Status Add(const std::string& path, v1::Summary summary);
  // Once all are in. The result has their settings and files, and `counts` get the rest.
  absl::StatusOr<v1::Summary> Join(Breakdown& counts);
  // Gives the finding's file its number in the joined audit. `path` is where the finding came from.
  absl::Status Renumber(v1::Finding& finding, const std::string& path) const;

 private:
  struct Part {
    std::string path;
    v1::Summary summary;
  };
  using Shards = std::map<uint32_t, Part>;  // One audit's summaries, by shard number.
  struct MergedFile {
    int number;
    const Part* part;
  };

  absl::Status AddSettings(const v1::Summary& summary);
  absl::Status JoinShards(const Shards& shards);
  absl::Status Claim(const v1::AuditedFile& file, const Part& audit);

  std::vector<Shards> audits_;
  v1::Summary merged_;
  bool effort_is_chosen_ = false;  // By a summary in which it cannot be an old default.
  bool any_quick_ = false;
  // By a file's name and its number in its own audit.
  std::map<std::pair<std::string, uint32_t>, std::vector<MergedFile>> merged_files_;
  // By a file's name or identity, and its size: the first audit that read it.
  std::map<std::pair<std::string, double>, const Part*> owners_;
};

}  // namespace flagfall
