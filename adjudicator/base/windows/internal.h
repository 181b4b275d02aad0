// What the files for Windows share. program.manifest makes every narrow string UTF-8.
#pragma once

#define NOMINMAX 1
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <memory>
#include <system_error>

namespace flagfall {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

inline HANDLE HandleOf(int fd) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return fd < 0 ? INVALID_HANDLE_VALUE : reinterpret_cast<HANDLE>(_get_osfhandle(fd));
}

// Passes on whether a call of Windows succeeded, and sets errno if not.
inline bool Succeeded(BOOL result) {
  if (result) return true;
  const auto error = static_cast<int>(GetLastError());
  const std::error_condition known = std::system_category().default_error_condition(error);
  errno = known.category() == std::generic_category() ? known.value() : EIO;
  if (error == ERROR_NO_DATA || error == ERROR_PIPE_NOT_CONNECTED) errno = EPIPE;
  if (error == ERROR_OPERATION_ABORTED) errno = ECANCELED;
  if (error == ERROR_LOCK_VIOLATION) errno = EWOULDBLOCK;
  return false;
}

}  // namespace flagfall
