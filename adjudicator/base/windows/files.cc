#include "adjudicator/base/files.h"

#include <algorithm>
#include <vector>

#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/windows/internal.h"

namespace flagfall {
namespace {

// As on Unix, others may read, write and rename what we have open.
int Create(const std::string& path, DWORD access, DWORD creation, DWORD flags = 0,
           SECURITY_ATTRIBUTES* security = nullptr) {
  HANDLE file =
      CreateFileA(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  security, creation, flags, nullptr);
  if (Succeeded(file != INVALID_HANDLE_VALUE))
    return _open_osfhandle(reinterpret_cast<intptr_t>(file), 0);
  // Of a folder, Windows says only that access is denied.
  if (std::error_code unknown; errno == EACCES)
    errno = std::filesystem::is_directory(path, unknown) ? EISDIR : EACCES;
  return -1;
}

DWORD AtOnce(size_t bytes) { return std::min<size_t>(bytes, 1 << 30); }

uint64_t Joined(DWORD high, DWORD low) { return uint64_t{high} << 32 | low; }

OVERLAPPED Place(uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = offset >> 32;
  return place;
}

int64_t ReadFrom(int fd, std::span<char> room, OVERLAPPED* place) {
  DWORD count = 0;
  // An open pipe passes on a write of no bytes, which is not its end.
  do {
    if (ReadFile(HandleOf(fd), room.data(), AtOnce(room.size()), &count, place)) continue;
    const DWORD error = GetLastError();
    return Succeeded(error == ERROR_BROKEN_PIPE || error == ERROR_HANDLE_EOF) ? 0 : -1;
  } while (count == 0 && !room.empty() &&
           PeekNamedPipe(HandleOf(fd), nullptr, 0, nullptr, nullptr, nullptr));
  return count;
}

void SeekToEnd(int fd) { SetFilePointerEx(HandleOf(fd), {}, nullptr, FILE_END); }

}  // namespace

int OpenFile(const std::string& path, OpenFor use) {
  if (use == OpenFor::kReading) return Create(path, GENERIC_READ, OPEN_EXISTING);
  // With no right but to append, each write goes to the end, whoever else is writing.
  if (use != OpenFor::kBoth)
    return Create(path, FILE_GENERIC_WRITE & ~FILE_WRITE_DATA, OPEN_ALWAYS);
  const int fd = Create(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
  if (fd >= 0) SeekToEnd(fd);
  return fd;
}

int Duplicate(int fd) { return _dup(fd); }

int64_t ReadSome(int fd, std::span<char> room) { return ReadFrom(fd, room, nullptr); }

int64_t ReadAt(int fd, uint64_t offset, std::span<char> room) {
  OVERLAPPED place = Place(offset);
  const int64_t count = ReadFrom(fd, room, &place);
  SeekToEnd(fd);  // The read has moved the place where writing goes on.
  return count;
}

int64_t WriteSome(int fd, std::string_view bytes) {
  DWORD count = 0;
  if (!Succeeded(WriteFile(HandleOf(fd), bytes.data(), AtOnce(bytes.size()), &count, nullptr)))
    return -1;
  if (count > 0 || bytes.empty()) return count;
  errno = EAGAIN;
  return -1;
}

// Nothing signals that a pipe has room.
void AwaitRoom(int /*fd*/, std::chrono::milliseconds /*patience*/) { Sleep(1); }

bool SeekTo(int fd, uint64_t offset) {
  return _lseeki64(fd, static_cast<int64_t>(offset), SEEK_SET) >= 0;
}

bool TruncateTo(int fd, uint64_t size) {
  return SeekTo(fd, size) && Succeeded(SetEndOfFile(HandleOf(fd)));
}

bool Sync(int fd) { return Succeeded(FlushFileBuffers(HandleOf(fd))); }

bool TryLock(int fd) {
  // A lock keeps readers out, so it is on a byte that no file has.
  OVERLAPPED place = Place(uint64_t{1} << 62);
  return Succeeded(LockFileEx(HandleOf(fd), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0,
                              1, 0, &place));
}

std::optional<FileFacts> FactsOf(const std::string& path) {
  // To open a named pipe, even so, would be to connect to it.
  if (path.starts_with(R"(\\.\pipe\)")) return FileFacts{.kind = FileFacts::kPipe};
  const Descriptor file(
      Create(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
  return file.get() < 0 ? std::nullopt : FactsOf(file.get());
}

std::optional<FileFacts> FactsOf(int fd) {
  const DWORD type = GetFileType(HandleOf(fd));
  if (type == FILE_TYPE_CHAR) return FileFacts{.kind = FileFacts::kDevice};
  if (type == FILE_TYPE_PIPE) return FileFacts{.kind = FileFacts::kPipe};
  BY_HANDLE_FILE_INFORMATION about{};
  if (!Succeeded(GetFileInformationByHandle(HandleOf(fd), &about))) {
    // A file that was handed to us may have no name on this system, and still serves as a stream.
    const bool is_stream = type == FILE_TYPE_DISK && fd <= kStandardError;
    return is_stream ? std::optional(FileFacts{.kind = FileFacts::kPipe}) : std::nullopt;
  }
  // Windows counts tenths of a microsecond since 1601.
  constexpr uint64_t k1970 = 116'444'736'000'000'000;
  const FILETIME& modified = about.ftLastWriteTime;
  return FileFacts{
      .kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FileFacts::kFolder
                                                                : FileFacts::kOrdinary,
      .bytes = Joined(about.nFileSizeHigh, about.nFileSizeLow),
      .modified = static_cast<int64_t>(
          (Joined(modified.dwHighDateTime, modified.dwLowDateTime) - k1970) * 100),
      .id = {about.dwVolumeSerialNumber, Joined(about.nFileIndexHigh, about.nFileIndexLow)},
      .names = std::max<DWORD>(about.nNumberOfLinks, 1)};
}

int CreateLike(const std::string& path, const std::string& model) {
  std::vector<char> permissions(64 << 10);  // The most that a list of them can take.
  DWORD size = 0;
  const bool has_model = GetFileSecurityA(model.c_str(), DACL_SECURITY_INFORMATION,
                                          permissions.data(), permissions.size(), &size);
  SECURITY_ATTRIBUTES security{sizeof security, permissions.data(), FALSE};
  return Create(path, GENERIC_WRITE, CREATE_NEW, 0, has_model ? &security : nullptr);
}

bool MoveOver(const std::string& from, const std::string& to) {
  // A virus scanner or an indexer may have either file open for a moment.
  for (int tries = 0; tries < 50; ++tries) {
    if (Succeeded(MoveFileExA(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING))) return true;
    if (errno != EACCES) break;
    Sleep(20);
  }
  return false;
}

int CreateNameless(const std::string& path) {
  return Create(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

}  // namespace flagfall
