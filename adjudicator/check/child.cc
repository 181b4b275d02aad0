#include "adjudicator/check/child.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <thread>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/system_error.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

using SteadyClock = std::chrono::steady_clock;

constexpr size_t kLongestReply = 1000;
constexpr size_t kPipeChunk = 16 << 10;
constexpr std::chrono::milliseconds kTimeToExit{2000};

// The child has a process group of its own, so that what it starts can be ended with it. The
// terminal's signals therefore miss it.
std::atomic<pid_t> child_group = 0;
constexpr std::array kTakenSignals = {SIGPIPE, SIGINT, SIGTERM, SIGHUP};
std::array<sighandler_t, kTakenSignals.size()> earlier_handlers;

void EndChildAndSelf(int signal) {
  if (const pid_t group = child_group) kill(-group, SIGKILL);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void TakeSignals() {
  for (size_t index = 0; index < kTakenSignals.size(); ++index) {
    const int signal = kTakenSignals[index];
    earlier_handlers[index] = std::signal(signal, SIG_IGN);
    if (signal != SIGPIPE && earlier_handlers[index] != SIG_IGN)
      std::signal(signal, EndChildAndSelf);
  }
}

int SpawnShell(const std::string& command, int input, int output, pid_t& process) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  std::array<std::string, 3> words = {"sh", "-c", command};
  const std::array<char*, 4> argv = {words[0].data(), words[1].data(), words[2].data(), nullptr};
  const int error = posix_spawn(&process, "/bin/sh", &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

absl::Status SurplusOutput(std::string_view text) {
  return absl::InvalidArgumentError(
      absl::StrCat("the child printed ", Quoted(Trim(text)),
                   " when no answer was due; use stderr for other output"));
}

}  // namespace

Child::Child(const std::string& command, std::chrono::milliseconds patience) : patience_(patience) {
  TakeSignals();
  std::array<int, 2> questions = {-1, -1};
  std::array<int, 2> answers = {-1, -1};
  const bool piped = pipe2(questions.data(), O_CLOEXEC) == 0 &&
                     pipe2(answers.data(), O_CLOEXEC) == 0 &&
                     fcntl(questions[1], F_SETFL, O_NONBLOCK) == 0;
  if (piped) errno = SpawnShell(command, questions[0], answers[1], process_);
  if (!piped || errno != 0) {
    start_ = SystemError("start the child");
    process_ = 0;
  }
  child_group = process_;
  const Descriptor their_input(questions[0]);
  const Descriptor their_output(answers[1]);
  to_child_.Reset(questions[1]);
  from_child_.Reset(answers[0]);
}

Child::~Child() {
  if (process_ > 0) kill(-process_, SIGKILL);
  child_group = 0;
  if (process_ > 0) waitpid(process_, nullptr, 0);
  for (size_t index = 0; index < kTakenSignals.size(); ++index) {
    std::signal(kTakenSignals[index], earlier_handlers[index]);
  }
}

// The child is left for the destructor to reap, so that its id stays ours until then.
std::optional<std::string> Child::AwaitEnd() {
  for (const auto deadline = SteadyClock::now() + kTimeToExit; SteadyClock::now() < deadline;) {
    siginfo_t info = {};
    if (waitid(P_PID, process_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) break;
    if (info.si_pid != 0) {
      if (info.si_code != CLD_EXITED)
        return absl::StrCat("was killed (", strsignal(info.si_status), ")");
      return info.si_status == 0 ? "" : absl::StrCat("exited with status ", info.si_status);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return std::nullopt;
}

bool Child::ReadMore() {
  std::array<char, kPipeChunk> bytes;
  const ssize_t count = read(from_child_.get(), bytes.data(), bytes.size());
  if (count > 0) unread_.append(bytes.data(), count);
  return count > 0 || (count < 0 && errno == EINTR);
}

absl::Status Child::TakeReplies(size_t wanted, std::vector<Reply>& replies) {
  std::string_view rest = unread_;
  while (replies.size() < wanted) {
    const size_t end = rest.find('\n');
    if (end == rest.npos && rest.size() <= kLongestReply) break;
    const std::string_view word = Trim(rest.substr(0, end));
    constexpr std::array<std::string_view, 3> kWords = {"winnable", "unwinnable", "skip"};
    const auto* known = std::ranges::find(kWords, word);
    if (known == kWords.end() || end == rest.npos) {
      return absl::InvalidArgumentError(
          absl::StrCat("the child answered ", Quoted(word), ", not winnable, unwinnable or skip"));
    }
    replies.push_back(static_cast<Reply>(known - kWords.begin()));
    rest.remove_prefix(end + 1);
  }
  unread_.erase(0, unread_.size() - rest.size());
  return absl::OkStatus();
}

absl::Status Child::Exchange(std::span<const Question> questions, std::vector<Reply>& replies) {
  std::string unsent;
  size_t next = 0;
  auto deadline = SteadyClock::now() + patience_;
  while (replies.size() < questions.size()) {
    for (; next < questions.size() && unsent.size() < kPipeChunk; ++next) {
      absl::StrAppend(&unsent, WriteQuestion(questions[next].pos, questions[next].side), "\n");
    }
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - SteadyClock::now());
    if (left.count() <= 0) {
      return absl::DeadlineExceededError(
          absl::StrCat("the child gave no answer within ", patience_.count() / 1000.0,
                       " s; it must flush each line, and --timeout allows more time"));
    }
    std::array<pollfd, 2> pipes = {
        {{from_child_.get(), POLLIN, 0}, {unsent.empty() ? -1 : to_child_.get(), POLLOUT, 0}}};
    if (poll(pipes.data(), pipes.size(), left.count()) < 0 && errno != EINTR) {
      return SystemError("wait for the child");
    }
    if (pipes[1].revents) {
      const ssize_t count = write(to_child_.get(), unsent.data(), unsent.size());
      if (count > 0) unsent.erase(0, count);
      // If it has stopped reading, its output will tell why.
      if (count < 0 && errno == EPIPE) to_child_.Reset();
    }
    if (!pipes[0].revents) continue;
    if (!ReadMore()) {
      const std::string end = AwaitEnd().value_or("closed its output");
      return absl::AbortedError(
          absl::StrCat("the child ", end.empty() ? "exited" : end, " without an answer"));
    }
    const size_t before = replies.size();
    if (absl::Status status = TakeReplies(questions.size(), replies); !status.ok()) return status;
    if (replies.size() > before) deadline = SteadyClock::now() + patience_;
  }
  return unread_.empty() ? absl::OkStatus() : SurplusOutput(unread_);
}

absl::StatusOr<std::vector<Reply>> Child::Ask(std::span<const Question> questions) {
  if (!start_.ok()) return start_;
  std::vector<Reply> replies;
  if (questions.empty()) return replies;
  const absl::Status status = Exchange(questions, replies);
  if (status.ok()) return replies;
  const Question& question = questions[std::min(replies.size(), questions.size() - 1)];
  return absl::Status(status.code(), absl::StrCat(status.message(), "\n  The question was: ",
                                                  WriteQuestion(question.pos, question.side)));
}

absl::Status Child::Finish() {
  if (!start_.ok()) return start_;
  to_child_.Reset();
  // A child that waits for more after the end of its input has still done its job.
  const std::string end = AwaitEnd().value_or("");
  pollfd output = {from_child_.get(), POLLIN, 0};
  if (poll(&output, 1, 0) > 0) ReadMore();
  if (!Trim(unread_).empty()) return SurplusOutput(unread_);
  if (end.empty()) return absl::OkStatus();
  return absl::AbortedError(absl::StrCat("the child ", end, " after its last answer"));
}

}  // namespace flagfall
