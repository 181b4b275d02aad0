#include "tests/formats/packing.h"

#include <archive.h>
#include <archive_entry.h>
#include <bzlib.h>
#include <zlib.h>
#include <zstd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>

#include "adjudicator/formats/containers/read_file.h"

namespace flagfall {
namespace {

std::string PackedFrame(std::string text, Packing packing) {
  std::string frame(text.size() + text.size() / 8 + 1024, '\0');
  unsigned size = frame.size();
  if (packing == Packing::kBzip2) {
    BZ2_bzBuffToBuffCompress(frame.data(), &size, text.data(), text.size(), 1, 0, 0);
  } else if (packing == Packing::kGzip) {
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(text.data());
    stream.avail_in = text.size();
    stream.next_out = reinterpret_cast<Bytef*>(frame.data());
    stream.avail_out = size;
    deflate(&stream, Z_FINISH);
    size = stream.total_out;
    deflateEnd(&stream);
  } else {
    const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    size = ZSTD_compress2(context.get(), frame.data(), size, text.data(), text.size());
  }
  frame.resize(size);
  if (packing != Packing::kPzstd) return frame;
  std::string announcement("\x50\x2A\x4D\x18\x04\0\0\0", 8);
  for (int shift = 0; shift < 32; shift += 8) announcement += static_cast<char>(size >> shift);
  return announcement + frame;
}

}  // namespace

std::string Packed(std::string_view text, Packing packing, size_t frame_bytes) {
  if (packing == Packing::kPlain) return std::string(text);
  std::string packed;
  if (packing == Packing::kUtf16) {
    packed = "\xFF\xFE";
    for (char ascii : text) packed += {ascii, '\0'};
    return packed;
  }
  for (size_t at = 0; at < text.size(); at += frame_bytes) {
    packed += PackedFrame(std::string(text.substr(at, frame_bytes)), packing);
  }
  return packed;
}

std::string Bundled(Bundle bundle, const std::vector<std::pair<std::string, std::string>>& files) {
  archive* writer = archive_write_new();
  switch (bundle) {
    case Bundle::kZip:
      archive_write_set_format_zip(writer);
      break;
    case Bundle::kTar:
      archive_write_set_format_ustar(writer);
      break;
    case Bundle::kXz:
      archive_write_set_format_raw(writer);
      archive_write_add_filter_xz(writer);
      break;
  }
  archive_write_set_options(writer, "compression-level=1");
  archive_write_set_bytes_in_last_block(writer, 1);
  std::string packed;
  const auto append = [](archive*, void* out, const void* bytes, size_t size) -> la_ssize_t {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_open(writer, &packed, nullptr, append, nullptr);
  for (const auto& [name, bytes] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, name.ends_with('/') ? AE_IFDIR : AE_IFREG);
    archive_entry_set_size(entry, std::ssize(bytes));
    archive_write_header(writer, entry);
    archive_write_data(writer, bytes.data(), bytes.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return packed;
}

std::string ScratchPath(const std::string& name) {
  const char* folder = std::getenv("TEST_TMPDIR");
  const std::filesystem::path path =
      (folder ? std::filesystem::path(folder) : std::filesystem::temp_directory_path()) / name;
  std::filesystem::create_directories(path.parent_path());
  return path;
}

std::string ScratchFile(const std::string& name, std::string_view bytes) {
  std::string path = ScratchPath(name);
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string TextOfFile(const std::string& path) { return ReadTextFile(path).value(); }

}  // namespace flagfall
