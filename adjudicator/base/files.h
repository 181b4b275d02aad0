// What the standard library cannot do with files. A call that fails sets errno.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

namespace flagfall {

struct FileFacts {
  enum Kind : uint8_t { kOrdinary, kFolder, kDevice, kPipe };

  Kind kind = kPipe;
  uint64_t bytes = 0;
  int64_t modified = 0;                   // In nanoseconds since 1970.
  std::pair<uint64_t, uint64_t> id = {};  // The disk, and the file's number on it or 0.
  uint64_t names = 0;                     // None once it has been deleted.
};

// A hidden name that no file has.
std::string FreshPathIn(const std::filesystem::path& folder);

// Links are followed.
std::optional<FileFacts> FactsOf(const std::string& path);
std::optional<FileFacts> FactsOf(int fd);

// Opens a new file for writing. It has the permissions of `model`, if that exists.
int CreateLike(const std::string& path, const std::string& model);

// In one step, so that `to` is always one of the two files. On Windows neither may be open.
bool MoveOver(const std::string& from, const std::string& to);

// For reading and writing. The file is gone when it is closed.
int CreateNameless(const std::string& path);

}  // namespace flagfall
