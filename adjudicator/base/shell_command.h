// A command line at the other end of two pipes, run by /bin/sh or cmd.exe.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"

namespace flagfall {

// One at a time. The command, and whatever it starts, ends with this object or with our process.
class ShellCommand {
 public:
  ShellCommand();
  ~ShellCommand();

  // The command shares our stderr.
  absl::Status Start(const std::string& command);

  // Takes what it can send off the front of `unsent`, and appends what has come to `received`.
  // Waits up to `patience` for either. False once the command has closed its output.
  bool Exchange(std::string& unsent, std::string& received, std::chrono::milliseconds patience);
  void CloseInput();
  // How it ends, as in "exited with status 3", if it does so in time. Empty for success.
  std::optional<std::string> AwaitEnd(std::chrono::milliseconds patience);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace flagfall
