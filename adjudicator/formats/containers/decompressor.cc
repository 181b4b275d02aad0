#include "adjudicator/formats/containers/decompressor.h"

#define ZLIB_CONST
#include <bzlib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/memory_pool.h"

namespace flagfall {
namespace {

class ZstdDecompressor : public Decompressor {
 public:
  ZstdDecompressor() {
    // Admits files made with --long.
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }
  ~ZstdDecompressor() override {
    ZSTD_freeDCtx(context_);
    MemoryPool::OfProcess().Unreserve(reserved_);
  }

  absl::Status Step(std::string_view& packed, std::span<char>& room) override {
    // A call that fails does not say what it wrote, so each is given one block at most.
    ZSTD_inBuffer in{packed.data(), std::min(packed.size(), wanted_), 0};
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    const size_t result = ZSTD_decompressStream(context_, &out, &in);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) return TooLittleMemory();
    if (ZSTD_isError(result)) {
      return absl::DataLossError(absl::StrCat("zstd: ", ZSTD_getErrorName(result)));
    }
    // The window is allocated at the frame's header, and takes memory only as it fills.
    if (const size_t size = ZSTD_sizeof_DCtx(context_); size > kUsualBytes + reserved_) {
      if (!MemoryPool::OfProcess().Reserve(size - kUsualBytes - reserved_))
        return TooLittleMemory();
      reserved_ = size - kUsualBytes;
    }
    packed.remove_prefix(in.pos);
    room = room.subspan(out.pos);
    between_frames_ = result == 0;
    wanted_ = result > kBlockHeader ? result - kBlockHeader : 1;
    return absl::OkStatus();
  }

 private:
  static constexpr size_t kBlockHeader = 3;
  static constexpr size_t kUsualBytes = 9 << 20;  // Up to level 19.

  static absl::Status TooLittleMemory() {
    return absl::UnavailableError(
        "zstd's window for this file needs more memory than --memory or the system allows");
  }

  ZSTD_DCtx* context_ = ZSTD_createDCtx();
  size_t wanted_ = 1;
  size_t reserved_ = 0;
};

// zlib and libbz2 describe their buffers with the same four fields.
template <typename Stream, typename Call>
int StepStream(Stream& stream, std::string_view& packed, std::span<char>& room, Call call) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(packed.data()));
  stream.avail_in = packed.size();
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(room.data());
  stream.avail_out = room.size();
  const int result = call();
  packed.remove_prefix(packed.size() - stream.avail_in);
  room = room.last(stream.avail_out);
  return result;
}

class GzipDecompressor : public Decompressor {
 public:
  GzipDecompressor() { inflateInit2(&stream_, kGzipHeader + MAX_WBITS); }
  ~GzipDecompressor() override { inflateEnd(&stream_); }

  absl::Status Step(std::string_view& packed, std::span<char>& room) override {
    if (between_frames_) {
      // gzip itself ignores the zeros that pad a file to a block size.
      packed.remove_prefix(std::min(packed.find_first_not_of('\0'), packed.size()));
      if (packed.empty()) return absl::OkStatus();
      inflateReset(&stream_);
    }
    const int result = StepStream(stream_, packed, room, [&] { return inflate(&stream_, 0); });
    between_frames_ = result == Z_STREAM_END;
    if (result == Z_OK || result == Z_STREAM_END || result == Z_BUF_ERROR) return absl::OkStatus();
    return absl::DataLossError(absl::StrCat("gzip: ", stream_.msg ? stream_.msg : zError(result)));
  }

 private:
  static constexpr int kGzipHeader = 16;

  z_stream stream_{};
};

class Bzip2Decompressor : public Decompressor {
 public:
  ~Bzip2Decompressor() override { BZ2_bzDecompressEnd(&stream_); }

  absl::Status Step(std::string_view& packed, std::span<char>& room) override {
    if (between_frames_) {
      BZ2_bzDecompressEnd(&stream_);
      BZ2_bzDecompressInit(&stream_, 0, 0);
    }
    const int result =
        StepStream(stream_, packed, room, [&] { return BZ2_bzDecompress(&stream_); });
    between_frames_ = result == BZ_STREAM_END;
    if (result == BZ_OK || result == BZ_STREAM_END) return absl::OkStatus();
    return absl::DataLossError(result == BZ_DATA_ERROR_MAGIC ? "bzip2: no stream begins here"
                                                             : "bzip2: data integrity error");
  }

 private:
  bz_stream stream_{};
};

constexpr char kWorkbook[] = "an Excel workbook; save its sheet as CSV";
// By their first bytes.
constexpr std::pair<std::string_view, const char*> kForeignFormats[] = {
    {"7z\xBC\xAF", "a 7z archive; unpack it, or pipe it in with `7z x -so`"},
    {"Rar!\x1A", "a rar archive; unpack it, or pipe it in with `unrar p`"},
    {"\x04\x22\x4D\x18", "an lz4 archive; unpack it, or pipe it in with `lz4 -dc`"},
    {"\xD0\xCF\x11\xE0", kWorkbook},
    {"SQLite format 3",
     "an SQLite database; pipe a table in with `sqlite3 -csv -header FILE 'select * from TABLE'`"},
    {"PAR1",
     "a Parquet file; the Python package's `flagfall audit` reads it, after `pip install pyarrow`"},
    {"ARROW1", "an Arrow file; give its table to the Python package's flagfall.audit()"},
};

const char* RefusalOf(std::string_view head) {
  constexpr size_t kFirstNameInZip = 30;
  for (const auto& [magic, refusal] : kForeignFormats) {
    if (head.starts_with(magic)) return refusal;
  }
  if (!head.starts_with("PK") || head.size() < kFirstNameInZip) return nullptr;
  const std::string_view name = head.substr(kFirstNameInZip);
  if (name.starts_with("mimetypeapplication/vnd.oasis.opendocument.spreadsheet")) {
    return "an OpenDocument spreadsheet; save its sheet as CSV";
  }
  const bool is_office = name.starts_with("[Content_Types].xml") || name.starts_with("_rels/") ||
                         name.starts_with("docProps/") || name.starts_with("xl/");
  return is_office && head.find("xl/work") != head.npos ? kWorkbook : nullptr;
}

}  // namespace

absl::StatusOr<Compression> RecognizeCompression(std::string_view head) {
  const bool skippable =
      head.size() >= 4 && (head[0] & 0xF0) == 0x50 && head.substr(1, 3) == "\x2A\x4D\x18";
  if (skippable || head.starts_with("\x28\xB5\x2F\xFD")) return Compression::kZstd;
  if (head.starts_with("\x1F\x8B")) return Compression::kGzip;
  if (head.starts_with("BZh") && head.size() > 3 && head[3] >= '1' && head[3] <= '9') {
    return Compression::kBzip2;
  }
  if (const char* refusal = RefusalOf(head))
    return absl::UnimplementedError(absl::StrCat("this is ", refusal));
  return Compression::kNone;
}

std::unique_ptr<Decompressor> Decompressor::For(Compression compression) {
  if (compression == Compression::kGzip) return std::make_unique<GzipDecompressor>();
  if (compression == Compression::kBzip2) return std::make_unique<Bzip2Decompressor>();
  return compression == Compression::kZstd ? std::make_unique<ZstdDecompressor>() : nullptr;
}

}  // namespace flagfall
