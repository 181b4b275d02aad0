// Keeps a slip of the hand, such as `--html games/*.pgn`, from destroying a file. Every command
// that writes calls this before it does any work.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace flagfall {

struct PlannedOutput {
  std::string option;                  // "--html", for the message.
  std::string path;                    // Empty if the option was not given; "-" is standard output.
  bool may_replace_positions = false;  // As `check --save` may.
  bool is_continued = false;  // As a checkpoint is, whose writer refuses any other kind of file.
};

// Refuses an output that is one of `inputs` ("-" is standard input) or another output, under any
// name, and one that would replace a file of games or positions. An earlier report may be replaced.
absl::Status CheckOutputs(const std::vector<PlannedOutput>& outputs,
                          const std::vector<std::string>& inputs);

}  // namespace flagfall
