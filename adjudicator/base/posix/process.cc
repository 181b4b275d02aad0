#include "adjudicator/base/process.h"

#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "adjudicator/base/posix/internal.h"

namespace flagfall {
namespace {

std::atomic<void (*)()> last_clean_up = nullptr;
std::atomic<pid_t> dependent_group = 0;

void CleanUpAndDie(int signal) {
  if (const pid_t group = dependent_group) kill(-group, SIGKILL);
  if (const auto clean_up = last_clean_up.load()) clean_up();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// A signal that the program ignores or handles is left as it is.
void TakeFatalSignals() {
  for (int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGABRT, SIGPIPE, SIGXCPU, SIGXFSZ}) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_handler = CleanUpAndDie;
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

void StartProgram() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

std::vector<std::string> ExpandPattern(const std::string& word) { return {word}; }

void CleanUpOnFatalSignal(void (*clean_up)()) {
  last_clean_up = clean_up;
  TakeFatalSignals();
}

void KillOnFatalSignal(pid_t group) {
  dependent_group = group;
  TakeFatalSignals();
}

bool IsTerminal(int fd) { return isatty(fd) != 0; }

int TerminalColumns() {
  winsize size{};
  return ioctl(kStandardError, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

char* MapPages(size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? nullptr : static_cast<char*>(pages);
}

void UnmapPages(char* pages, size_t bytes) { munmap(pages, bytes); }

}  // namespace flagfall
