#include "adjudicator/formats/text.h"

#include <array>

namespace flagfall {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

void AppendUtf8(char32_t code, std::string& utf8) {
  if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) code = kReplacement;
  if (code < 0x80) {
    utf8 += static_cast<char>(code);
    return;
  }
  int rest = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  utf8 += static_cast<char>((0xFF80 >> rest) | code >> (6 * rest));
  while (rest-- > 0) utf8 += static_cast<char>(0x80 | (code >> (6 * rest) & 0x3F));
}

// The length of the valid sequence that begins `text`, or 0.
size_t Utf8Length(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < length) return 0;
  char32_t code = lead & (0x7F >> length);
  for (char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3F);
  }
  const bool overlong = code < (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0x80U);
  return overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : length;
}

char32_t FromWindows1252(uint8_t byte) {
  constexpr std::u16string_view kFrom0x80 =
      u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(kFrom0x80.size() == 0x20);
  return byte < 0xA0 ? kFrom0x80[byte - 0x80] : byte;
}

}  // namespace

std::optional<WideDecoder> WideDecoder::For(std::string_view head) {
  using std::string_view_literals::operator""sv;
  if (head.starts_with("\xFF\xFE\0\0"sv)) return WideDecoder(4, false);
  if (head.starts_with("\0\0\xFE\xFF"sv)) return WideDecoder(4, true);
  if (head.starts_with("\xFF\xFE")) return WideDecoder(2, false);
  if (head.starts_with("\xFE\xFF")) return WideDecoder(2, true);
  // Without a mark: mostly ASCII, so every other byte is zero.
  head = head.substr(0, 256);
  if (head.find("\0\0\0"sv) <= 1 && head.substr(0, 8).find_first_not_of('\0') < 4) {
    return WideDecoder(4, head[0] == '\0');
  }
  std::array<size_t, 2> zeros{};
  for (size_t at = 0; at < head.size(); ++at) zeros[at % 2] += head[at] == '\0';
  if (std::min(zeros[0], zeros[1]) > 0 || zeros[0] + zeros[1] <= head.size() / 4) {
    return std::nullopt;
  }
  return WideDecoder(2, zeros[0] > 0);
}

void WideDecoder::Append(std::string_view piece, std::string& utf8) {
  for (const uint8_t byte : piece) {
    unit_ |= char32_t{byte} << (8 * (big_endian_ ? width_ - 1 - filled_ : filled_));
    if (++filled_ < width_) continue;
    if (high_surrogate_ != 0 && unit_ >> 10 == 0xDC00 >> 10) {
      unit_ = 0x10000 + ((high_surrogate_ & 0x3FF) << 10 | (unit_ & 0x3FF));
    } else if (high_surrogate_ != 0) {
      AppendUtf8(kReplacement, utf8);
    }
    high_surrogate_ = unit_ >> 10 == 0xD800 >> 10 ? unit_ : 0;
    if (high_surrogate_ == 0) AppendUtf8(unit_, utf8);
    filled_ = 0;
    unit_ = 0;
  }
}

std::string ToUtf8(std::string_view text) {
  std::string utf8;
  utf8.reserve(text.size());
  while (!text.empty()) {
    const size_t length = Utf8Length(text);
    if (length == 0) AppendUtf8(FromWindows1252(text[0]), utf8);
    utf8 += text.substr(0, length);
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return utf8;
}

int LineOf(std::string_view text, std::string_view part) {
  const size_t end = part.data() - text.data();
  int line = 1;
  for (size_t at = 0; at < end; ++at) {
    line += text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"));
  }
  return line;
}

}  // namespace flagfall
