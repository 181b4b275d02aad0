// Somebody's implementation, run as a child process and questioned line by line.
//
// A question is "variant <TAB> FEN <TAB> white|black". Its answer, in order and flushed, is
// "winnable", "unwinnable" or "skip".
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/check/referee.h"

namespace flagfall {

enum class Reply : uint8_t { kWinnable, kUnwinnable, kSkip };

// One at a time: while it lives, it ignores SIGPIPE and passes on the signals that end us.
class Child {
 public:
  // `command` goes to /bin/sh. `patience` is for each answer, and so for the start too.
  Child(const std::string& command, std::chrono::milliseconds patience);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  // Ends the child and whatever it started.
  ~Child();

  // Sends questions ahead of the answers. An error names the first one left unanswered.
  absl::StatusOr<std::vector<Reply>> Ask(std::span<const Question> questions);
  // Closes the child's input. It is an error if the child then prints more, or fails.
  absl::Status Finish();

 private:
  absl::Status Exchange(std::span<const Question> questions, std::vector<Reply>& replies);
  absl::Status TakeReplies(size_t wanted, std::vector<Reply>& replies);
  bool ReadMore();
  // How the child ended, if it does so soon: empty for success.
  std::optional<std::string> AwaitEnd();

  std::chrono::milliseconds patience_;
  absl::Status start_;
  pid_t process_ = 0;
  Descriptor to_child_;
  Descriptor from_child_;
  std::string unread_;
};

}  // namespace flagfall
