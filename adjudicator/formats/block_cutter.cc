#include "adjudicator/formats/block_cutter.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/text_end.h"

namespace flagfall {
namespace {

constexpr size_t kRecognitionBytes = 128 << 10;

size_t EndOfWholeGames(GameFormat format, std::string_view text) {
  if (format == GameFormat::kPgn) return LastPgnGameStart(text);
  if (format == GameFormat::kJson) return EndOfWholeJsonSpans(text);
  return text.find_last_of("\r\n") + 1;
}

// A stand-in for the start of a game that is too large to keep, which ends where it would.
std::string Abridged(GameFormat format, std::string_view text) {
  constexpr size_t kPgnTail = 256;  // May hold the start of the next game's first tag.
  if (format == GameFormat::kJson) return AbridgeJsonSpan(text);
  if (format == GameFormat::kFenList) return "?";
  return "[Event \"?\"]\n? " + std::string(text.substr(text.size() - kPgnTail));
}

bool EndsInResult(std::string_view text) { return !ResultMarker(TrimEnd(text)).empty(); }

void InspectEnd(Block& block, bool has_earlier_blocks) {
  const size_t whole = EndOfWholeGames(block.format, block.text);
  const TextEnd end = InspectTextEnd(block.format, block.text, whole, has_earlier_blocks);
  block.warning = end.warning;
  if (end.cut_inside.empty()) return;
  block.text = block.text.substr(0, whole);
  block.status = absl::DataLossError(absl::StrCat(
      "the text is truncated at byte offset ", block.piece.file_end, ", inside ", end.cut_inside));
}

}  // namespace

BlockCutter::BlockCutter(const Bookmark& start)
    : place_(start), restart_(start), text_seen_(start.text_offset) {}

// The piece's text in a byte encoding, less what an earlier run has dealt with.
std::string_view BlockCutter::NewText(Block& block) {
  Piece& piece = block.piece;
  if (text_seen_ == 0 && !decoder_) decoder_ = WideDecoder::For(piece.text);
  if (decoder_) {
    block.spill.clear();
    decoder_->Append(piece.text, block.spill);
  } else if (piece.restartable) {
    restart_ = {piece.file_begin, text_seen_};
  }
  std::string_view text = decoder_ ? std::string_view(block.spill) : piece.text;
  const uint64_t done = place_.text_done - std::min(place_.text_done, text_seen_);
  text_seen_ += text.size();
  text.remove_prefix(std::min<uint64_t>(done, text.size()));
  return text;
}

// Keeps a text in which no game ends.
void BlockCutter::Hold(std::string_view text, bool in_carry) {
  if (text.size() > kMostRecordBytes) {
    carry_ = Abridged(*place_.format, text);
    oversized_ = true;
  } else if (!in_carry) {
    carry_ = text;
  }
  retry_at_ = std::min(2 * carry_.size(), kMostRecordBytes + 1);
}

bool BlockCutter::Cut(Block& block) {
  Piece& piece = block.piece;
  std::string_view text = NewText(block);
  const bool in_carry = decoder_ || carry_.size() > Piece::kHeadroom;
  if (in_carry) {
    text = carry_.append(text);
  } else {
    piece.text = text;
    piece.Prepend(carry_);
    text = piece.text;
  }
  if (!piece.last && text.size() < (place_.format ? retry_at_ : kRecognitionBytes)) {
    if (!in_carry) carry_ = text;
    return false;
  }

  block.status = piece.status;
  if (!place_.format) {
    const absl::StatusOr<GameFormat> format = RecognizeFormat(text.substr(0, kMostRecordBytes));
    place_.format = format.value_or(GameFormat::kFenList);
    block.status.Update(format.status());
    if (!format.ok()) text = {};
  }
  block.format = *place_.format;
  block.last = piece.last || !block.status.ok();
  // Damage costs the game that it breaks off.
  const bool whole = block.last && (block.status.ok() || EndsInResult(text));
  const size_t end = whole ? text.size() : EndOfWholeGames(block.format, text);
  if (end == 0 && !block.last) {
    Hold(text, in_carry);
    return false;
  }

  std::string rest(text.substr(end));
  if (in_carry) block.spill.swap(carry_);
  block.text = {in_carry ? block.spill.data() : text.data(), end};
  carry_ = std::move(rest);
  retry_at_ = 0;
  place_.text_done = text_seen_ - carry_.size();
  if (restart_.text_offset <= place_.text_done) {
    place_.file_offset = restart_.file_offset;
    place_.text_offset = restart_.text_offset;
  }
  block.end = place_;
  block.index = blocks_++;
  block.first_is_oversized = std::exchange(oversized_, false);
  block.warning.clear();
  if (block.last && block.status.ok()) InspectEnd(block, block.end.text_done > block.text.size());
  return true;
}

}  // namespace flagfall
