// The encodings are RapidJSON's. glibc's iconv loads each of them from a shared library, which the
// static binary cannot count on finding.
#include "adjudicator/formats/text.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

namespace flagfall {
namespace {

struct Utf8Sink {
  using Ch = char;
  void Put(char byte) { text += byte; }
  std::string& text;
};

void AppendUtf8(unsigned code, std::string& utf8) {
  Utf8Sink sink{utf8};
  rapidjson::UTF8<>::Encode(sink, code);
}

template <typename Encoding>
size_t TranscodeToUtf8(std::string_view bytes, std::string& utf8) {
  struct Units {
    using Ch = typename Encoding::Ch;
    Ch Take() { return Encoding::Take(stream); }
    rapidjson::MemoryStream stream;
  };
  constexpr size_t kUnit = sizeof(typename Encoding::Ch);
  constexpr unsigned kReplacement = 0xFFFD;
  size_t at = 0;
  while (bytes.size() - at >= kUnit) {
    Units units{{bytes.data() + at, bytes.size() - at}};
    unsigned code = 0;
    const bool valid = Encoding::Decode(units, &code);
    // The second half of a surrogate pair may be yet to come.
    if (bytes.size() - at < 4 && (!valid || code > 0xFFFF)) break;
    AppendUtf8(valid ? code : kReplacement, utf8);
    at += valid ? units.stream.Tell() : kUnit;
  }
  return at;
}

char32_t FromWindows1252(uint8_t byte) {
  constexpr std::u16string_view kFrom0x80 =
      u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(kFrom0x80.size() == 0x20);
  return byte < 0xA0 ? kFrom0x80[byte - 0x80] : byte;
}

}  // namespace

std::optional<WideDecoder> WideDecoder::For(std::string_view head) {
  rapidjson::MemoryStream stream(head.data(), head.size());
  switch (rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>(stream).GetType()) {
    case rapidjson::kUTF16LE:
      return WideDecoder(TranscodeToUtf8<rapidjson::UTF16LE<uint16_t>>);
    case rapidjson::kUTF16BE:
      return WideDecoder(TranscodeToUtf8<rapidjson::UTF16BE<uint16_t>>);
    case rapidjson::kUTF32LE:
      return WideDecoder(TranscodeToUtf8<rapidjson::UTF32LE<>>);
    case rapidjson::kUTF32BE:
      return WideDecoder(TranscodeToUtf8<rapidjson::UTF32BE<>>);
    case rapidjson::kUTF8:
      break;
  }
  return std::nullopt;
}

void WideDecoder::Append(std::string_view piece, std::string& utf8) {
  pending_ += piece;
  pending_.erase(0, transcode_(pending_, utf8));
}

std::string ToUtf8(std::string_view text) {
  std::string utf8;
  utf8.reserve(text.size());
  while (true) {
    const size_t ascii =
        std::ranges::find_if(text, [](char byte) { return (byte & 0x80) != 0; }) - text.begin();
    utf8 += text.substr(0, ascii);
    text.remove_prefix(ascii);
    if (text.empty()) return utf8;
    rapidjson::MemoryStream stream(text.data(), text.size());
    unsigned code = 0;
    const bool valid = rapidjson::UTF8<>::Decode(stream, &code);
    AppendUtf8(valid ? code : FromWindows1252(text[0]), utf8);
    text.remove_prefix(valid ? stream.Tell() : 1);
  }
}

std::string PlainName(std::string_view text) {
  std::string letters;
  for (char byte : text) {
    if (IsLetter(byte) || IsDigit(byte)) letters += Lower(byte);
  }
  return letters;
}

bool IsWord(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, PlainName(text)) != words.end();
}

std::optional<bool> TruthNamed(std::string_view text) {
  if (IsWord(text, {"true", "yes", "1"})) return true;
  if (IsWord(text, {"false", "no", "0"})) return false;
  return std::nullopt;
}

std::optional<Color> ColorNamed(std::string_view text) {
  if (IsWord(text, {"white", "w", "colorwhite"})) return kWhite;
  if (IsWord(text, {"black", "b", "colorblack"})) return kBlack;
  return std::nullopt;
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
