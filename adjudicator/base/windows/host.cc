#include "adjudicator/base/host.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/files.h"
#include "adjudicator/base/windows/internal.h"

namespace flagfall {
namespace {

// The console's handler may run at any time, so it is never closed.
HANDLE StopEvent() {
  static HANDLE event = CreateEventA(nullptr, TRUE, FALSE, nullptr);
  return event;
}

BOOL WINAPI AskToStop(DWORD event) {
  SetEvent(StopEvent());
  // For a console that closes, Windows ends the process as soon as this returns.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

size_t BytesInPipe() {
  DWORD waiting = 0;
  return PeekNamedPipe(HandleOf(kStandardInput), nullptr, 0, nullptr, &waiting, nullptr) ? waiting
                                                                                         : 0;
}

}  // namespace

absl::Status CheckStandardStreams() {
  if (!FactsOf(kStandardInput)) return At("standard input", SystemError("read"));
  if (!FactsOf(kStandardOutput)) return At("standard output", SystemError("write"));
  return absl::OkStatus();
}

struct Host::State {
  const Descriptor output{Duplicate(kStandardOutput)};
  const Handle finished{CreateEventA(nullptr, TRUE, FALSE, nullptr)};
  bool was_asked_to_stop = false;
  std::atomic<bool> is_stopping = false;
  std::optional<size_t> still_owed;
  std::chrono::steady_clock::time_point reopened = std::chrono::steady_clock::now();
};

Host::Host() : state_(std::make_unique<State>()) {
  _dup2(kStandardError, kStandardOutput);
  SetConsoleCtrlHandler(AskToStop, TRUE);
}

Host::~Host() = default;

int Host::output() const { return state_->output.get(); }

// A host that has gone has closed its pipes, which the next read or write finds out.
Host::News Host::AwaitNews(std::chrono::milliseconds patience) {
  // Each time, since a read may have begun just after the last.
  if (state_->is_stopping) CancelIoEx(HandleOf(kStandardInput), nullptr);
  const std::array<HANDLE, 2> events = {state_->finished.get(), StopEvent()};
  const DWORD raised = WaitForMultipleObjects(state_->was_asked_to_stop ? 1 : 2, events.data(),
                                              FALSE, patience.count());
  if (raised == WAIT_OBJECT_0) return News::kFinished;
  if (raised != WAIT_OBJECT_0 + 1) return News::kNone;
  state_->was_asked_to_stop = true;
  return News::kAskedToStop;
}

void Host::Finish() { SetEvent(state_->finished.get()); }

void Host::StopReading() { state_->is_stopping = true; }

absl::StatusOr<std::optional<size_t>> Host::Read(std::span<char> room,
                                                 const std::function<void()>& reopen_files) {
  std::optional<size_t>& still_owed = state_->still_owed;
  while (true) {
    if (state_->is_stopping && !still_owed) still_owed = BytesInPipe();
    if (still_owed == 0) return std::nullopt;
    const int64_t size = ReadSome(kStandardInput, room);
    if (size < 0 && errno == ECANCELED) continue;
    if (size < 0) return SystemError("read");
    if (still_owed) *still_owed -= std::min<size_t>(*still_owed, size);
    if (const auto now = std::chrono::steady_clock::now();
        now - state_->reopened >= std::chrono::seconds(1)) {
      state_->reopened = now;
      reopen_files();
    }
    return size;
  }
}

}  // namespace flagfall
