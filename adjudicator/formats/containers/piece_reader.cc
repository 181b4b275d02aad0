#include "adjudicator/formats/containers/piece_reader.h"

#include <zstd.h>

#include <array>
#include <new>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/process.h"

namespace flagfall {
namespace {

// Small enough to stay in a core's cache between decompression and reading.
constexpr size_t kStreamedPiece = 256 << 10;
// What pzstd puts in a frame at level 19.
constexpr size_t kFrameText = 32 << 20;
constexpr size_t kHeadroom = 64 << 10;
constexpr size_t kPieceBuffer = kHeadroom + kFrameText;
// A skippable frame of four bytes, which hold the length of the next frame.
constexpr std::string_view kAnnouncement("\x50\x2A\x4D\x18\x04\0\0\0", 8);
constexpr size_t kAnnouncementSize = kAnnouncement.size() + 4;

absl::Status CorruptAt(uint64_t offset, const absl::Status& cause) {
  if (absl::IsUnavailable(cause)) return cause;
  return absl::DataLossError(absl::StrCat("the archive is corrupt at or before byte offset ",
                                          offset, " (", cause.message(), ")"));
}

// The first bytes of the file's text, which are still to be read afterwards.
std::string UnpackedHead(InputFile& file, Compression compression) {
  if (compression == Compression::kNone) return std::string(file.Peek(0).substr(0, kArchiveHead));
  // Nothing comes out before a whole block has gone in.
  std::string_view packed = file.Peek(compression == Compression::kBzip2 ? 1 << 20 : 160 << 10);
  std::string head(kArchiveHead, ' ');
  std::span<char> room = head;
  const std::unique_ptr<Decompressor> decompressor = Decompressor::For(compression);
  while (!packed.empty() && !room.empty() && decompressor->Step(packed, room).ok()) {
  }
  return head;
}

}  // namespace

Piece::Piece() : buffer_(MapPages(kPieceBuffer)) {
  if (!buffer_) throw std::bad_alloc();
}

Piece::~Piece() {
  UnmapPages(buffer_, kPieceBuffer);
  ZSTD_freeDCtx(context_);
}

std::span<char> Piece::Room(size_t size) {
  headroom = kHeadroom;
  return {buffer_ + kHeadroom, size};
}

void Piece::Unpack() {
  if (unfinished()) {
    file_begin = file_end;
    restartable = false;
    StreamOverflow();
    return;
  }
  if (packed_.empty()) return;
  if (context_ == nullptr) {
    context_ = ZSTD_createDCtx();
    PreferLargePages(buffer_, kPieceBuffer);
  }
  const std::span<char> room = Room(kFrameText);
  const size_t size =
      ZSTD_decompressDCtx(context_, room.data(), room.size(), packed_.data(), packed_.size());
  if (ZSTD_isError(size)) {
    file_end -= packed_.size();
    overflow_ = Decompressor::For(Compression::kZstd);
    StreamOverflow();
    return;
  }
  text = {room.data(), size};
  packed_ = {};
}

void Piece::StreamOverflow() {
  std::span<char> room = Room(kStreamedPiece);
  const size_t packed_before = packed_.size();
  absl::Status step;
  do {
    step = overflow_->Step(packed_, room);
  } while (step.ok() && !room.empty() && !overflow_->between_frames());
  text = {Room(0).data(), kStreamedPiece - room.size()};
  file_end += packed_before - packed_.size();
  if (!step.ok()) status = CorruptAt(file_end, step);
  last = !step.ok();
  if (last || overflow_->between_frames()) overflow_.reset();
}

PieceReader::PieceReader(const std::string& path, uint64_t offset) : file_(path) {
  Recognize();
  if (offset > 0) file_.Seek(offset);
}

PieceReader::PieceReader(InputFile::Source source, int depth)
    : file_(std::move(source)), depth_(depth) {
  Recognize();
}

std::string_view PieceReader::Extension() const {
  constexpr std::array kByCompression = {"", ".zst", ".gz", ".bz2"};
  return archive_ && !decompressor_ ? ".xz" : kByCompression[static_cast<int>(compression_)];
}

void PieceReader::Recognize() {
  constexpr int kMostDepth = 8;
  const absl::StatusOr<Compression> compression = RecognizeCompression(file_.Peek(kArchiveHead));
  refusal_ = compression.status();
  compression_ = compression.value_or(Compression::kNone);
  decompressor_ = Decompressor::For(compression_);
  if (!IsArchive(UnpackedHead(file_, compression_))) return;
  if (depth_ == kMostDepth) {
    refusal_ =
        absl::OutOfRangeError(absl::StrCat("archives are nested more than ", kMostDepth, " deep"));
    return;
  }
  archive_ = std::make_unique<ArchiveReader>([this](std::span<char>& room) {
    const absl::Status status = Fill(room, nullptr);
    return room.empty() || file_.status().ok() ? status : file_.status();
  });
}

// 0 unless a true announcement, and the whole of its frame, come next.
size_t PieceReader::AnnouncedFrameSize() {
  if (compression_ != Compression::kZstd || !decompressor_->between_frames()) return 0;
  const std::string_view head = file_.Peek(kAnnouncementSize);
  if (head.size() < kAnnouncementSize || !head.starts_with(kAnnouncement)) return 0;
  const size_t size = LittleEndian(head.substr(kAnnouncement.size(), 4));
  if (size > kFrameText) return 0;
  const std::string_view frame = file_.Peek(kAnnouncementSize + size).substr(kAnnouncementSize);
  return ZSTD_findFrameCompressedSize(frame.data(), frame.size()) == size ? size : 0;
}

// Fills `room`, unless the file ends or a frame comes that `piece` can unpack by itself.
absl::Status PieceReader::Fill(std::span<char>& room, Piece* piece) {
  if (!decompressor_) {
    room = room.subspan(file_.Read(room));
    if (piece) piece->last = file_.Peek(1).empty();
    return absl::OkStatus();
  }
  while (!room.empty()) {
    if (const size_t size = piece && depth_ == 0 ? AnnouncedFrameSize() : 0) {
      if (room.size() < kStreamedPiece) break;
      piece->frame_ = file_.Peek(0).substr(kAnnouncementSize, size);
      piece->packed_ = piece->frame_;
      file_.Consume(kAnnouncementSize + size);
      break;
    }
    std::string_view packed = file_.Peek(1);
    const size_t packed_before = packed.size();
    const size_t room_before = room.size();
    if (packed.empty() && decompressor_->between_frames()) {
      if (piece) piece->last = true;
      break;
    }
    const absl::Status step = decompressor_->Step(packed, room);
    file_.Consume(packed_before - packed.size());
    if (!step.ok()) return CorruptAt(file_.offset(), step);
    if (packed_before == 0 && room.size() == room_before && !decompressor_->between_frames()) {
      return absl::DataLossError(absl::StrCat("the archive is truncated at byte offset ",
                                              file_.offset(), ", in the middle of its data"));
    }
  }
  return absl::OkStatus();
}

void PieceReader::TakeText(Piece& piece) {
  std::span<char> room = piece.Room(kStreamedPiece);
  piece.restartable = !decompressor_ || decompressor_->between_frames();
  piece.status = Fill(room, &piece);
  piece.text = {piece.Room(0).data(), kStreamedPiece - room.size()};
  piece.last = piece.last || !piece.status.ok();
  if (piece.last && !file_.status().ok()) piece.status = file_.status();
}

// A member may be compressed, or be an archive, in its turn.
void PieceReader::TakeFromArchive(Piece& piece) {
  if (!member_) {
    const absl::StatusOr<bool> found = archive_->NextMember();
    piece.status = found.status();
    piece.last = !found.value_or(false);
    piece.ends_archive = piece.last;
    if (piece.last) return;
    member_.reset(new PieceReader([this](std::span<char>& room) { return archive_->Read(room); },
                                  depth_ + 1));
  }
  member_->Take(piece);
  piece.restartable = false;
  const std::string& name = archive_->member();
  if (name.empty()) return;  // xz holds one stream, and no files.
  piece.member = piece.member.empty() ? name : name + "/" + piece.member;
  if (std::exchange(piece.last, false)) {
    piece.ends_member = true;
    piece.ends_archive = false;
    member_.reset();
  }
}

void PieceReader::Take(Piece& piece) {
  const uint64_t begin = file_.offset();
  static_cast<TextPiece&>(piece) = {};
  piece.text = {piece.Room(0).data(), 0};
  piece.packed_ = {};
  piece.status = refusal_;
  piece.last = !refusal_.ok();
  if (!piece.last) archive_ ? TakeFromArchive(piece) : TakeText(piece);
  piece.file_begin = begin;
  piece.file_end = file_.offset();
}

}  // namespace flagfall
