// From the bytes of a file to UTF-8 text, whole or in stretches.
#include "adjudicator/formats/containers/text_stream.h"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/formats/tables/position_file.h"
#include "tests/formats/packing.h"

namespace flagfall {
namespace {

TEST(ReadTextFile, GivesUtf8WithPlainLineEnds) {
  using std::string_view_literals::operator""sv;
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"\xEF\xBB\xBFZo\xC3\xAB\r\nx\ry", "Zoë\nx\ny"},
      {"Zo\xEB \x80 \xC0\xAF", "Zoë € À¯"},
      {"\xFF\xFEZ\0\xEB\0\x3D\xD8\x00\xDE"sv, "Zë😀"},
      {"\xFE\xFF\0Z\xD8\x3D\0x"sv, "Z\uFFFDx"},
      {"\0Z\0o\0\xEB"sv, "Zoë"},
      {"\0\0\0Z\0\0\0o"sv, "Zo"},
      {"Z\0\0\0o\0\0\0"sv, "Zo"},
      {"\xFF\xFE\0\0Z\0\0\0\0\xF6\x01\0"sv, "Z😀"}};
  for (const auto& [bytes, text] : cases) {
    EXPECT_EQ(TextOfFile(ScratchFile("text", Packed(bytes, Packing::kGzip))), text);
  }
  EXPECT_TRUE(absl::IsOutOfRange(ReadTextFile(ScratchFile("text", "12345"), 4).status()));
}

TEST(Converter, TakesPiecesOfAnyLength) {
  using std::string_view_literals::operator""sv;
  const std::string_view bytes = "Z\0o\0\x3D\xD8\x00\xDE!\0"sv;
  const Converter decode = DecoderOf(bytes);
  std::string text;
  for (const char& byte : bytes) decode({&byte, 1}, text);
  EXPECT_EQ(text, "Zo😀!");
}

TEST(LineReader, APieceMayEndInsideACharacterOrALineEnd) {
  const std::string_view text = "é\r\n€\r😀\n\nlast";
  const std::string path = ScratchFile("lines", Packed(text, Packing::kPzstd, 1));
  LineReader reader(path);
  std::vector<std::string> lines;
  for (std::string_view line; reader.Next(line);) lines.emplace_back(line);
  EXPECT_EQ(lines, (std::vector<std::string>{"é", "€", "😀", "", "last"}));
  EXPECT_EQ(reader.number(), 5);
  EXPECT_EQ(reader.status(), absl::OkStatus());
}

TEST(LineReader, ALineThatIsTooLongCostsOnlyItself) {
  const std::string text = "a\n" + std::string(500, 'x') + "\nb\n";
  LineReader reader(ScratchFile("lines", Packed(text, Packing::kPzstd, 10)), 100);
  std::vector<std::pair<std::string, bool>> lines;
  for (std::string_view line; reader.Next(line);) lines.emplace_back(line, reader.oversized());
  EXPECT_EQ(lines, (decltype(lines){{"a", false}, {"", true}, {"b", false}}));
}

TEST(LineReader, DamageComesAfterTheWholeLines) {
  const std::string bytes = Packed("a\nb\nbroken off\n", Packing::kGzip, 8);
  LineReader reader(ScratchFile("lines", bytes.substr(0, bytes.size() - 20)));
  std::string read;
  for (std::string_view line; reader.Next(line);) read += line;
  EXPECT_EQ(read, "ab");
  EXPECT_TRUE(absl::IsDataLoss(reader.status()));
}

TEST(PositionFileParser, KeepsItsHeaderAndLinesFromStretchToStretch) {
  const std::string row = "\"two\nlines\",unwinnable,black,8/8/8/8/8/2K5/8/k7 b\n";
  const std::string text = "note,answer,side,fen\n" + row + row + row;
  TextStream stream(ScratchFile("positions", Packed(text, Packing::kPzstd, 7)));
  PositionFileParser parser;
  std::vector<int> lines;
  while (stream.Next(EndOfWholeRows)) {
    const PositionFile part = parser.Parse(stream.text(), stream.line());
    EXPECT_TRUE(part.faults.empty()) << part.faults[0].message;
    for (const Fixture& fixture : part.fixtures) lines.push_back(fixture.line);
  }
  EXPECT_EQ(lines, (std::vector{2, 4, 6}));
}

}  // namespace
}  // namespace flagfall
