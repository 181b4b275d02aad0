// How the daemon is set up.
#pragma once

#include <chrono>
#include <string>

#include "adjudicator/protocol/encoding.h"
#include "adjudicator/protocol/handler.h"

namespace flagfall {

struct ServeOptions {
  Encoding encoding = Encoding::kBinary;
  HandlerOptions handler = {};
  int threads = 1;                // In each lane.
  std::string log_path = {};      // Empty for no log.
  std::string metrics_path = {};  // Empty for none.
  bool force = false;             // Either may be a file that Flagfall did not write.
  // How long after the end of input a search with more than the default budget may go on.
  std::chrono::milliseconds drain{3000};
};

}  // namespace flagfall
