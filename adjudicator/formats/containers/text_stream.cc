#include "adjudicator/formats/containers/text_stream.h"

#include <algorithm>

#include "absl/strings/str_replace.h"

namespace flagfall {
namespace {

// Leaves out a last character that the next piece may complete, or make "\r\n" of.
size_t EndOfWholeCharacters(std::string_view bytes) {
  constexpr size_t kLongestCharacter = 4;
  for (size_t back = 1; back <= std::min(kLongestCharacter, bytes.size()); ++back) {
    const auto byte = static_cast<uint8_t>(bytes[bytes.size() - back]);
    if (byte >= 0xC0 || byte == '\r') return bytes.size() - back;
    if (byte < 0x80) break;
  }
  return bytes.size();
}

}  // namespace

void TextStream::ReadPiece() {
  if (!piece_.unfinished()) pieces_.Take(piece_);
  piece_.Unpack();
  ended_ = piece_.last || !piece_.status.ok();
  if (at_file_start_) decoder_ = DecoderOf(piece_.text);
  if (decoder_) {
    decoder_(piece_.text, undecoded_);
  } else {
    undecoded_ += piece_.text;
  }
  if (at_file_start_ && undecoded_.starts_with(kUtf8Bom)) undecoded_.erase(0, kUtf8Bom.size());
  at_file_start_ = piece_.ends_member || (at_file_start_ && piece_.text.empty());

  const size_t whole =
      ended_ || piece_.ends_member ? undecoded_.size() : EndOfWholeCharacters(undecoded_);
  std::string text;
  // Files are joined whatever their encodings.
  for (size_t at = 0, end = 0; at < whole; at = end) {
    end = std::min(undecoded_.find('\n', at), whole - 1) + 1;
    text += ToUtf8(std::string_view(undecoded_).substr(at, end - at));
  }
  undecoded_.erase(0, whole);
  if (text.find('\r') != text.npos) absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &text);
  buffer_ += text;
  if (piece_.ends_member && !ended_ && !buffer_.empty() && !buffer_.ends_with('\n')) {
    buffer_ += '\n';
  }
}

void TextStream::Drop(size_t length) {
  buffer_line_ += std::count(buffer_.begin(), buffer_.begin() + std::ptrdiff_t(length), '\n');
  buffer_.erase(0, length);
}

// As far as the end of the line on which the limit was passed.
void TextStream::DropOversized() {
  Drop(most_bytes_);
  while (buffer_.find('\n') == buffer_.npos && !ended_) {
    buffer_.clear();
    ReadPiece();
  }
  Drop(std::min(buffer_.find('\n'), buffer_.size() - 1) + 1);
}

std::string_view TextStream::Peek() {
  constexpr size_t kEnough = 64 << 10;
  while (!ended_ && buffer_.size() < most_bytes_ &&
         buffer_.size() - SkipSpace(buffer_, length_) < kEnough) {
    ReadPiece();
  }
  return std::string_view(buffer_).substr(length_);
}

bool TextStream::Next(FindEnd find_end) {
  Drop(length_);
  line_ = buffer_line_;
  oversized_ = false;
  while (true) {
    // Damage costs what it breaks off.
    length_ = ended_ && piece_.status.ok() ? buffer_.size() : find_end(buffer_);
    if (length_ > 0 || ended_) return length_ > 0;
    if (buffer_.size() > most_bytes_) {
      DropOversized();
      oversized_ = true;
      return true;
    }
    // Searching again only when the text has doubled keeps the time linear.
    const size_t wanted = std::min(2 * buffer_.size(), most_bytes_);
    while (!ended_ && buffer_.size() <= wanted) ReadPiece();
  }
}

bool LineReader::Next(std::string_view& line) {
  if (rest_.empty()) {
    if (!stream_.Next(EndOfWholeLines)) return false;
    rest_ = stream_.text();
  }
  ++number_;
  line = rest_.substr(0, rest_.find('\n'));
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  return true;
}

}  // namespace flagfall
