#include "adjudicator/base/shell_command.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <thread>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/posix/child_process.h"
#include "adjudicator/base/posix/internal.h"

namespace flagfall {

struct ShellCommand::State : ChildProcess {};

ShellCommand::ShellCommand() : state_(std::make_unique<State>()) {}

ShellCommand::~ShellCommand() {
  state_->Signal(SIGKILL);
  KillOnFatalSignal(0);
}

absl::Status ShellCommand::Start(const std::string& command) {
  RETURN_IF_ERROR(state_->Start({"/bin/sh", "-c", command}, ChildProcess::Group::kItsOwn));
  KillOnFatalSignal(state_->pid());
  if (fcntl(state_->input().get(), F_SETFL, O_NONBLOCK) == 0) return absl::OkStatus();
  return SystemError("set up the pipe to the child");
}

bool ShellCommand::Exchange(std::string& unsent, std::string& received,
                            std::chrono::milliseconds patience) {
  std::array<pollfd, 2> pipes = {{{state_->output().get(), POLLIN, 0},
                                  {unsent.empty() ? -1 : state_->input().get(), POLLOUT, 0}}};
  poll(pipes.data(), pipes.size(), static_cast<int>(patience.count()));
  if (pipes[1].revents) {
    const int64_t count = WriteSome(state_->input().get(), unsent);
    if (count > 0) unsent.erase(0, count);
    // If it has stopped reading, its output will tell why.
    if (count < 0 && errno == EPIPE) CloseInput();
  }
  if (!pipes[0].revents) return true;
  std::array<char, 16 << 10> bytes;
  const int64_t count = ReadSome(state_->output().get(), bytes);
  if (count > 0) received.append(bytes.data(), count);
  return count > 0;
}

void ShellCommand::CloseInput() { state_->input().Reset(); }

// The child is not reaped, so that its id stays ours for killing its group.
std::optional<std::string> ShellCommand::AwaitEnd(std::chrono::milliseconds patience) {
  using std::chrono::steady_clock;
  for (const auto deadline = steady_clock::now() + patience; steady_clock::now() < deadline;) {
    siginfo_t end = {};
    if (waitid(P_PID, state_->pid(), &end, WEXITED | WNOHANG | WNOWAIT) != 0) break;
    if (end.si_pid != 0) {
      if (end.si_code != CLD_EXITED)
        return absl::StrCat("was killed (", strsignal(end.si_status), ")");
      return end.si_status == 0 ? "" : absl::StrCat("exited with status ", end.si_status);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return std::nullopt;
}

}  // namespace flagfall
