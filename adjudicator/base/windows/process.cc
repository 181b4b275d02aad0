#include "adjudicator/base/process.h"

#include <fcntl.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/windows/internal.h"

// After the rest, since it needs windows.h and takes the name StrCat.
#include <shlwapi.h>
#undef StrCat

namespace flagfall {
namespace {

namespace fs = std::filesystem;

std::atomic<void (*)()> last_clean_up = nullptr;

BOOL WINAPI CleanUpAndPassOn(DWORD /*event*/) {
  if (const auto clean_up = last_clean_up.load()) clean_up();
  return FALSE;
}

// FindFirstFile also matches short names, so that *.pgn would find games.pgn~ and games.pgn_old.
std::vector<fs::path> Matches(const fs::path& pattern) {
  std::vector<fs::path> places = {pattern.root_path()};
  std::error_code error;
  for (const fs::path& part : pattern.relative_path()) {
    std::vector<fs::path> next;
    for (const fs::path& place : places) {
      if (part.native().find_first_of(L"*?") == std::wstring::npos) {
        if (fs::exists(place / part, error)) next.push_back(place / part);
        continue;
      }
      for (fs::directory_iterator entry(place / ".", error); entry != fs::directory_iterator();
           entry.increment(error)) {
        const fs::path name = entry->path().filename();
        const bool is_hidden = name.native().starts_with(L'.') && !part.native().starts_with(L'.');
        if (!is_hidden && PathMatchSpecExW(name.c_str(), part.c_str(), PMSF_NORMAL) == S_OK)
          next.push_back(place / name);
      }
    }
    places = std::move(next);
  }
  std::ranges::sort(places);
  return places;
}

}  // namespace

void StartProgram() {
  _set_fmode(_O_BINARY);
  for (const int fd : {kStandardInput, kStandardOutput, kStandardError}) _setmode(fd, _O_BINARY);
  static const UINT kEarlierCodePage = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) std::atexit([] { SetConsoleOutputCP(kEarlierCodePage); });
  if (DWORD mode = 0; GetConsoleMode(HandleOf(kStandardError), &mode))
    SetConsoleMode(HandleOf(kStandardError), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  SetConsoleCtrlHandler(CleanUpAndPassOn, TRUE);
}

std::vector<std::string> ExpandPattern(const std::string& word) {
  if (word.find_first_of("*?") == word.npos) return {word};
  std::vector<std::string> paths;
  for (const fs::path& path : Matches(word)) paths.push_back(path.generic_string());
  return paths.empty() ? std::vector{word} : paths;
}

void CleanUpOnFatalSignal(void (*clean_up)()) { last_clean_up = clean_up; }

// _isatty would take NUL for one too.
bool IsTerminal(int fd) {
  DWORD mode = 0;
  return GetConsoleMode(HandleOf(fd), &mode);
}

int TerminalColumns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(HandleOf(kStandardError), &screen)) return 0;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

int UsableCores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

void LowerThreadPriority(int steps) {
  if (steps > 0)
    SetThreadPriority(GetCurrentThread(),
                      steps < 10 ? THREAD_PRIORITY_BELOW_NORMAL : THREAD_PRIORITY_LOWEST);
}

char* MapPages(size_t bytes) {
  return static_cast<char*>(VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE));
}

void UnmapPages(char* pages, size_t /*bytes*/) { VirtualFree(pages, 0, MEM_RELEASE); }

// Large pages need a privilege, addresses have no limit, and the heap returns large blocks anyway.
void PreferLargePages(char* /*pages*/, size_t /*bytes*/) {}
std::optional<size_t> FitAddressLimit(size_t /*stack_bytes*/) { return std::nullopt; }
void ReturnFreedMemory() {}

}  // namespace flagfall
