#include "adjudicator/base/shell_command.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/windows/internal.h"

namespace flagfall {
namespace {

bool MakePipe(Handle& reader, Handle& writer) {
  HANDLE read_end = nullptr;
  HANDLE write_end = nullptr;
  if (!CreatePipe(&read_end, &write_end, nullptr, 64 << 10)) return false;
  reader.reset(read_end);
  writer.reset(write_end);
  return true;
}

// When its last handle closes, as at our death, it kills every process in it.
Handle MakeJob() {
  Handle job(CreateJobObjectA(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

// Not by its bare name, which would find a cmd.exe in the current folder.
std::string ShellPath() {
  std::array<char, MAX_PATH> folder{};
  GetSystemDirectoryA(folder.data(), folder.size());
  return absl::StrCat(folder.data(), "\\cmd.exe");
}

}  // namespace

struct ShellCommand::State {
  Handle input;
  Handle output;
  Handle process;
  Handle job = MakeJob();
};

ShellCommand::ShellCommand() : state_(std::make_unique<State>()) {}

ShellCommand::~ShellCommand() { TerminateJobObject(state_->job.get(), 1); }

absl::Status ShellCommand::Start(const std::string& command) {
  Handle their_input;
  Handle their_output;
  DWORD mode = PIPE_NOWAIT;
  if (!Succeeded(MakePipe(their_input, state_->input) && MakePipe(state_->output, their_output) &&
                 SetNamedPipeHandleState(state_->input.get(), &mode, nullptr, nullptr))) {
    return SystemError("make a pipe");
  }
  STARTUPINFOA start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = their_input.get();
  start.hStdOutput = their_output.get();
  start.hStdError = HandleOf(kStandardError);
  for (HANDLE stream : {start.hStdInput, start.hStdOutput, start.hStdError})
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  std::string line = absl::StrCat("cmd.exe /d /s /c \"", command, "\"");
  PROCESS_INFORMATION started{};
  // Suspended, so that it starts nothing outside the job.
  if (!Succeeded(CreateProcessA(ShellPath().c_str(), line.data(), nullptr, nullptr, TRUE,
                                CREATE_SUSPENDED, nullptr, nullptr, &start, &started))) {
    return SystemError("start cmd.exe");
  }
  state_->process.reset(started.hProcess);
  const Handle thread(started.hThread);
  AssignProcessToJobObject(state_->job.get(), started.hProcess);
  ResumeThread(thread.get());
  return absl::OkStatus();
}

// Such pipes cannot be waited for, so this keeps looking: at first eagerly, as a sleep takes 15 ms.
bool ShellCommand::Exchange(std::string& unsent, std::string& received,
                            std::chrono::milliseconds patience) {
  using std::chrono::steady_clock;
  for (const auto start = steady_clock::now();;) {
    // In small parts, since a pipe may refuse the whole of one that it has no room for.
    DWORD sent = 0;
    if (!unsent.empty() && state_->input &&
        !WriteFile(state_->input.get(), unsent.data(), std::min<size_t>(unsent.size(), 4096), &sent,
                   nullptr)) {
      CloseInput();  // Its output will tell why.
    }
    unsent.erase(0, sent);
    std::array<char, 16 << 10> bytes;
    DWORD count = 0;
    if (!PeekNamedPipe(state_->output.get(), nullptr, 0, nullptr, &count, nullptr) ||
        (count > 0 &&
         !ReadFile(state_->output.get(), bytes.data(), bytes.size(), &count, nullptr))) {
      return false;
    }
    received.append(bytes.data(), count);
    const auto waited = steady_clock::now() - start;
    if (sent > 0 || count > 0 || waited >= patience) return true;
    Sleep(waited > std::chrono::milliseconds(5) ? 1 : 0);
  }
}

void ShellCommand::CloseInput() { state_->input.reset(); }

std::optional<std::string> ShellCommand::AwaitEnd(std::chrono::milliseconds patience) {
  DWORD status = 0;
  if (WaitForSingleObject(state_->process.get(), patience.count()) != WAIT_OBJECT_0 ||
      !GetExitCodeProcess(state_->process.get(), &status)) {
    return std::nullopt;
  }
  return status == 0 ? "" : absl::StrCat("exited with status ", status);
}

}  // namespace flagfall
