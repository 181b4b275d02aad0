#include "adjudicator/check/child.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/base/system_error.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/fen.h"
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
constexpr std::array kTakenSignals = {SIGINT, SIGTERM, SIGHUP};
std::array<sighandler_t, kTakenSignals.size()> earlier_handlers;

void EndChildAndSelf(int signal) {
  if (const pid_t group = child_group) kill(-group, SIGKILL);
  OutputFile::RemoveDrafts();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void TakeSignals() {
  for (size_t index = 0; index < kTakenSignals.size(); ++index) {
    const int signal = kTakenSignals[index];
    earlier_handlers[index] = std::signal(signal, SIG_IGN);
    if (earlier_handlers[index] != SIG_IGN) std::signal(signal, EndChildAndSelf);
  }
}

std::string QuestionLine(const Question& question) {
  if (!question.both_sides) return WriteQuestion(question.pos, question.side);
  return absl::StrCat(VariantKey(question.pos.variant), "\t", WriteFen(question.pos), "\tboth");
}

std::optional<Reply> ParseReply(std::string_view word, bool both_sides) {
  if (word == "winnable" || (both_sides && word == "alive")) return Reply::kWinnable;
  if (word == "unwinnable" || (both_sides && word == "dead")) return Reply::kUnwinnable;
  if (word == "skip") return Reply::kSkip;
  return std::nullopt;
}

absl::Status SurplusOutput(std::string_view text) {
  return absl::InvalidArgumentError(
      absl::StrCat("the child printed ", Quoted(Trim(text)),
                   " when no answer was due; use stderr for other output"));
}

}  // namespace

Child::Child(const std::string& command, std::chrono::milliseconds patience) : patience_(patience) {
  TakeSignals();
  start_ = process_.Start({"/bin/sh", "-c", command}, ChildProcess::Group::kItsOwn);
  child_group = process_.pid();
  if (start_.ok() && fcntl(process_.input().get(), F_SETFL, O_NONBLOCK) != 0) {
    start_ = SystemError("set up the pipe to the child");
  }
}

Child::~Child() {
  process_.Signal(SIGKILL);
  child_group = 0;
  for (size_t index = 0; index < kTakenSignals.size(); ++index) {
    std::signal(kTakenSignals[index], earlier_handlers[index]);
  }
}

std::optional<std::string> Child::AwaitEnd() {
  const std::optional<ChildProcess::End> end = process_.AwaitEnd(kTimeToExit);
  if (!end) return std::nullopt;
  if (end->signal != 0) return absl::StrCat("was killed (", strsignal(end->signal), ")");
  return end->status == 0 ? "" : absl::StrCat("exited with status ", end->status);
}

bool Child::ReadMore() {
  std::array<char, kPipeChunk> bytes;
  const ssize_t count = read(process_.output().get(), bytes.data(), bytes.size());
  if (count > 0) unread_.append(bytes.data(), count);
  return count > 0 || (count < 0 && errno == EINTR);
}

absl::Status Child::TakeReplies(std::span<const Question> questions, std::vector<Reply>& replies) {
  std::string_view rest = unread_;
  while (replies.size() < questions.size()) {
    const size_t end = rest.find('\n');
    if (end == rest.npos && rest.size() <= kLongestReply) break;
    const std::string_view word = Trim(rest.substr(0, end));
    const std::optional<Reply> reply = ParseReply(word, questions[replies.size()].both_sides);
    if (!reply || end == rest.npos) {
      return absl::InvalidArgumentError(
          absl::StrCat("the child answered ", Quoted(word), ", not winnable, unwinnable or skip"));
    }
    replies.push_back(*reply);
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
      absl::StrAppend(&unsent, QuestionLine(questions[next]), "\n");
    }
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - SteadyClock::now());
    if (left.count() <= 0) {
      return absl::DeadlineExceededError(
          absl::StrCat("the child gave no answer within ", patience_.count() / 1000.0,
                       " s; it must flush each line, and --timeout allows more time"));
    }
    std::array<pollfd, 2> pipes = {{{process_.output().get(), POLLIN, 0},
                                    {unsent.empty() ? -1 : process_.input().get(), POLLOUT, 0}}};
    if (poll(pipes.data(), pipes.size(), left.count()) < 0 && errno != EINTR) {
      return SystemError("wait for the child");
    }
    if (pipes[1].revents) {
      const ssize_t count = write(process_.input().get(), unsent.data(), unsent.size());
      if (count > 0) unsent.erase(0, count);
      // If it has stopped reading, its output will tell why.
      if (count < 0 && errno == EPIPE) process_.input().Reset();
    }
    if (!pipes[0].revents) continue;
    if (!ReadMore()) {
      const std::string end = AwaitEnd().value_or("closed its output");
      return absl::AbortedError(
          absl::StrCat("the child ", end.empty() ? "exited" : end, " without an answer"));
    }
    const size_t before = replies.size();
    if (absl::Status status = TakeReplies(questions, replies); !status.ok()) return status;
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
  return absl::Status(
      status.code(),
      absl::StrCat(status.message(), "\n  The question was: ", QuestionLine(question)));
}

absl::Status Child::Finish() {
  if (!start_.ok()) return start_;
  process_.input().Reset();
  // A child that waits for more after the end of its input has still done its job.
  const std::string end = AwaitEnd().value_or("");
  pollfd output = {process_.output().get(), POLLIN, 0};
  if (poll(&output, 1, 0) > 0) ReadMore();
  if (!Trim(unread_).empty()) return SurplusOutput(unread_);
  if (end.empty()) return absl::OkStatus();
  return absl::AbortedError(absl::StrCat("the child ", end, " after its last answer"));
}

}  // namespace flagfall
