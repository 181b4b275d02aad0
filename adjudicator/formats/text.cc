#include "adjudicator/formats/text.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <array>

namespace flagfall {

std::string EncodingOf(std::string_view head, const std::string& chosen) {
  constexpr std::array kNames = {"", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
  rapidjson::MemoryStream bytes(head.data(), head.size());
  const rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> text(bytes);
  return text.HasBOM() || text.GetType() != rapidjson::kUTF8 ? kNames[text.GetType()] : chosen;
}

Converter DecoderOf(std::string_view head, const std::string& chosen) {
  const std::string encoding = EncodingOf(head, chosen);
  return encoding.empty() ? nullptr : ConverterBetween(encoding, "UTF-8");
}

bool IsUtf8(std::string_view text) {
  rapidjson::MemoryStream bytes(text.data(), text.size());
  for (unsigned code = 0; bytes.Tell() < text.size();) {
    if (!rapidjson::UTF8<>::Decode(bytes, &code)) return false;
  }
  return true;
}

std::string ToUtf8(std::string_view text) {
  if (IsUtf8(text)) return std::string(text);
  std::string utf8;
  ConverterBetween("windows-1252", "UTF-8")(text, utf8);
  return utf8;
}

std::string ShortUtf8(std::string_view text) {
  constexpr size_t kLongest = 300;
  std::string utf8 = ToUtf8(text);
  if (utf8.size() <= kLongest) return utf8;
  size_t end = kLongest;
  while ((utf8[end] & 0xC0) == 0x80) --end;
  return utf8.substr(0, end) + "...";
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
