// A file, whatever its compression, as consecutive pieces of text.
//
// Taking a piece is serial and unpacking it is not. Most data can only be decompressed in order,
// while it is taken. But pzstd, which writes the Lichess database, announces the length of each
// frame, so those are handed out still packed and threads unpack them side by side.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/formats/containers/archive_reader.h"
#include "adjudicator/formats/containers/decompressor.h"
#include "adjudicator/formats/containers/input_file.h"
#include "adjudicator/formats/text_piece.h"

struct ZSTD_DCtx_s;

namespace flagfall {

// Holds its buffers from one use to the next: up to 32 MiB of text and its packed form.
class Piece : public TextPiece {
 public:
  Piece();
  Piece(const Piece&) = delete;
  Piece& operator=(const Piece&) = delete;
  ~Piece();

  // Makes `text` valid. Call it once after Take(), and again for more while unfinished().
  void Unpack();
  bool unfinished() const { return overflow_ != nullptr; }
  void Abandon() { overflow_.reset(); }

 private:
  friend class PieceReader;

  std::span<char> Room(size_t size);
  void StreamOverflow();

  char* buffer_;
  std::string frame_;
  std::string_view packed_;                 // The part of `frame_` that is still to unpack.
  ZSTD_DCtx_s* context_ = nullptr;          // Unpacks a frame in one call...
  std::unique_ptr<Decompressor> overflow_;  // ...unless it is too large or damaged.
};

class PieceReader {
 public:
  // "-" is standard input. `offset` is 0 or the `file_begin` of a restartable piece.
  explicit PieceReader(const std::string& path, uint64_t offset = 0);

  // Not to be called after the last piece. Any failure, even to open, comes as a piece's status.
  void Take(Piece& piece);
  // The usual ending of the name of a file that is compressed as this one, or nothing.
  std::string_view Extension() const;

 private:
  PieceReader(InputFile::Source source, int depth);

  void Recognize();
  size_t AnnouncedFrameSize();
  absl::Status Fill(std::span<char>& room, Piece* piece);
  void TakeText(Piece& piece);
  void TakeFromArchive(Piece& piece);

  InputFile file_;
  absl::Status refusal_;
  Compression compression_ = Compression::kNone;
  std::unique_ptr<Decompressor> decompressor_;
  int depth_ = 0;  // How many archives are around this file.
  std::unique_ptr<ArchiveReader> archive_;
  std::unique_ptr<PieceReader> member_;
};

}  // namespace flagfall
