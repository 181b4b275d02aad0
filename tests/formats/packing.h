// Files for tests, in each compression that the audit reads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace flagfall {

enum class Packing : uint8_t { kPlain, kZstd, kPzstd, kGzip, kBzip2, kUtf16 };

// With a frame, member or stream for each `frame_bytes` of the text.
std::string Packed(std::string_view text, Packing packing, size_t frame_bytes = 1 << 30);

enum class Bundle : uint8_t { kZip, kTar, kXz };

// An archive of files, each a name and its bytes. xz takes one.
std::string Bundled(Bundle bundle, const std::vector<std::pair<std::string, std::string>>& files);

// A path in the test's own folder.
std::string ScratchPath(const std::string& name);
// Writes the file there, and returns its path.
std::string ScratchFile(const std::string& name, std::string_view bytes);
// Aborts if the file cannot be read.
std::string TextOfFile(const std::string& path);

}  // namespace flagfall
