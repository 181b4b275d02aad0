#include "adjudicator/check/child.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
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
  return Invalid("the child printed ", Quoted(Trim(text)),
                 " when no answer was due; use stderr for other output");
}

}  // namespace

Child::Child(const std::string& command, std::chrono::milliseconds patience)
    : patience_(patience), start_(process_.Start(command)) {}

absl::Status Child::TakeReplies(std::span<const Question> questions, std::vector<Reply>& replies) {
  std::string_view rest = unread_;
  while (replies.size() < questions.size()) {
    const size_t end = rest.find('\n');
    if (end == rest.npos && rest.size() <= kLongestReply) break;
    const std::string_view word = Trim(rest.substr(0, end));
    const std::optional<Reply> reply = ParseReply(word, questions[replies.size()].both_sides);
    if (!reply || end == rest.npos) {
      return Invalid("the child answered ", Quoted(word), ", not winnable, unwinnable or skip");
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
    if (!process_.Exchange(unsent, unread_, left)) {
      const std::string end = process_.AwaitEnd(kTimeToExit).value_or("closed its output");
      return absl::AbortedError(
          absl::StrCat("the child ", end.empty() ? "exited" : end, " without an answer"));
    }
    const size_t before = replies.size();
    RETURN_IF_ERROR(TakeReplies(questions, replies));
    if (replies.size() > before) deadline = SteadyClock::now() + patience_;
  }
  return unread_.empty() ? absl::OkStatus() : SurplusOutput(unread_);
}

absl::StatusOr<std::vector<Reply>> Child::Ask(std::span<const Question> questions) {
  RETURN_IF_ERROR(start_);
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
  RETURN_IF_ERROR(start_);
  process_.CloseInput();
  // A child that waits for more after the end of its input has still done its job.
  const std::string end = process_.AwaitEnd(kTimeToExit).value_or("");
  std::string nothing;
  process_.Exchange(nothing, unread_, {});
  if (!Trim(unread_).empty()) return SurplusOutput(unread_);
  if (end.empty()) return absl::OkStatus();
  return absl::AbortedError(absl::StrCat("the child ", end, " after its last answer"));
}

}  // namespace flagfall
