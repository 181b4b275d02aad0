// Tells which game a logged ruling belongs to.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

// Game.id decides. Where there is none, a request belongs to an earlier game that had not ended and
// whose moves, from the same start, it continues.
class GameIndex {
 public:
  // Games are numbered from 0 as they first appear. Give it the records in the order of the log.
  int NumberOf(const v1::LogRecord& record);

 private:
  struct OpenGame {
    int number;
    v1::Event last_event;
  };

  int Infer(const v1::LogRecord& record);

  int count_ = 0;
  absl::flat_hash_map<std::string, int> by_id_;
  absl::flat_hash_map<size_t, std::vector<OpenGame>> by_play_;  // By a hash of start and moves.
};

}  // namespace flagfall
