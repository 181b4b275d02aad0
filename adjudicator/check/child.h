// Somebody's implementation, run as a child process and questioned line by line.
//
// A question is "variant <TAB> FEN <TAB> white|black|both". Its answer, in order and flushed, is
// "winnable", "unwinnable" or "skip". For "both" they may be spelt "alive" and "dead".
#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/base/shell_command.h"
#include "adjudicator/check/difference.h"

namespace flagfall {

class Child {
 public:
  // `command` goes to the shell. `patience` is for each answer, and so for the start too.
  Child(const std::string& command, std::chrono::milliseconds patience);

  // Sends questions ahead of the answers. An error names the first one left unanswered.
  absl::StatusOr<std::vector<Reply>> Ask(std::span<const Question> questions);
  // Closes the child's input. It is an error if the child then prints more, or fails.
  absl::Status Finish();

 private:
  absl::Status Exchange(std::span<const Question> questions, std::vector<Reply>& replies);
  absl::Status TakeReplies(std::span<const Question> questions, std::vector<Reply>& replies);

  std::chrono::milliseconds patience_;
  ShellCommand process_;
  absl::Status start_;
  std::string unread_;
};

}  // namespace flagfall
