#include "adjudicator/formats/containers/decompressor.h"

#define ZLIB_CONST
#include <bzlib.h>
#include <zlib.h>
#include <zstd.h>

#include <array>

#include "absl/strings/str_cat.h"

namespace flagfall {
namespace {

class ZstdDecompressor : public Decompressor {
 public:
  ZstdDecompressor() {
    // Admits files made with --long.
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }
  ~ZstdDecompressor() override { ZSTD_freeDCtx(context_); }

  absl::Status Step(std::string_view& packed, std::span<char>& room) override {
    // A call that fails does not say what it wrote, so each is given one block at most.
    ZSTD_inBuffer in{packed.data(), std::min(packed.size(), wanted_), 0};
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    const size_t result = ZSTD_decompressStream(context_, &out, &in);
    if (ZSTD_isError(result)) {
      return absl::DataLossError(absl::StrCat("zstd: ", ZSTD_getErrorName(result)));
    }
    packed.remove_prefix(in.pos);
    room = room.subspan(out.pos);
    between_frames_ = result == 0;
    wanted_ = result > kBlockHeader ? result - kBlockHeader : 1;
    return absl::OkStatus();
  }

 private:
  static constexpr size_t kBlockHeader = 3;

  ZSTD_DCtx* context_ = ZSTD_createDCtx();
  size_t wanted_ = 1;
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

struct ForeignContainer {
  std::string_view magic;
  const char* name;
  const char* remedy;
};

constexpr std::array<ForeignContainer, 3> kForeignContainers = {{
    {"7z\xBC\xAF", "a 7z", "7z x -so"},
    {"Rar!\x1A", "a rar", "unrar p"},
    {"\x04\x22\x4D\x18", "an lz4", "lz4 -dc"},
}};

}  // namespace

absl::StatusOr<Compression> RecognizeCompression(std::string_view head) {
  const bool skippable =
      head.size() >= 4 && (head[0] & 0xF0) == 0x50 && head.substr(1, 3) == "\x2A\x4D\x18";
  if (skippable || head.starts_with("\x28\xB5\x2F\xFD")) return Compression::kZstd;
  if (head.starts_with("\x1F\x8B")) return Compression::kGzip;
  if (head.starts_with("BZh") && head.size() > 3 && head[3] >= '1' && head[3] <= '9') {
    return Compression::kBzip2;
  }
  for (const ForeignContainer& container : kForeignContainers) {
    if (head.starts_with(container.magic)) {
      return absl::UnimplementedError(absl::StrCat(
          "this is ", container.name, " archive; unpack it, or pipe it in with `", container.remedy,
          "` (zstd, gzip, bzip2, xz, zip and tar are read directly)"));
    }
  }
  return Compression::kNone;
}

std::unique_ptr<Decompressor> Decompressor::For(Compression compression) {
  if (compression == Compression::kGzip) return std::make_unique<GzipDecompressor>();
  if (compression == Compression::kBzip2) return std::make_unique<Bzip2Decompressor>();
  return std::make_unique<ZstdDecompressor>();
}

}  // namespace flagfall
