// Files for tests, in each compression that the audit reads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace flagfall {

enum class Packing : uint8_t { kPlain, kZstd, kPzstd, kGzip, kBzip2, kUtf16 };

// With a frame, member or stream for each `frame_bytes` of the text.
std::string Packed(std::string_view text, Packing packing, size_t frame_bytes = 1 << 30);

// A path in the test's own folder.
std::string ScratchPath(const std::string& name);
// Writes the file there, and returns its path.
std::string ScratchFile(const std::string& name, std::string_view bytes);
// Aborts if the file cannot be read.
std::string TextOfFile(const std::string& path);

}  // namespace flagfall
