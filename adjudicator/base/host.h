// The process that started a sidecar, as far as that can tell: two streams and some signals.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "absl/status/statusor.h"

namespace flagfall {

// Call it first. Else the next file to be opened would take the place of a closed stream.
absl::Status CheckStandardStreams();

class Host {
 public:
  enum class News : uint8_t {
    kNone,
    kAskedToStop,  // By SIGTERM or SIGINT, or on Windows by Ctrl+C or Ctrl+Break. It comes once.
    kGone,         // Nobody is left to read the output.
    kFinished,     // Finish() has been called.
  };

  // Takes over the process's signals and its stdout, so that a stray print lands on stderr. Make it
  // before any thread starts.
  Host();
  ~Host();

  int output() const;  // The real stdout.

  // For one thread, which calls it until it is finished.
  News AwaitNews(std::chrono::milliseconds patience);
  void Finish();

  // Waits for standard input, and returns how much it read, which is 0 at the end. After
  // StopReading() it reads only what had already been sent, and then returns nothing.
  // It calls `reopen_files` after a SIGHUP and before it reads what was sent after that. Windows
  // has no such signal, so there it does so once a second.
  absl::StatusOr<std::optional<size_t>> Read(std::span<char> room,
                                             const std::function<void()>& reopen_files);
  void StopReading();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace flagfall
