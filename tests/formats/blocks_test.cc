// From the bytes of a file to blocks of whole games.
#include <gtest/gtest.h>

#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/formats/block_reader.h"
#include "tests/formats/packing.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

constexpr Packing kPackings[] = {Packing::kPlain, Packing::kZstd,  Packing::kPzstd,
                                 Packing::kGzip,  Packing::kBzip2, Packing::kUtf16};

struct Sample {
  std::string text;
  std::vector<std::string> sites;
};

// Each game has its number as its site, and padding that does not compress to nothing.
Sample MakeSample(std::string_view head, std::string_view before_site, std::string_view between,
                  std::string_view after_padding, std::string_view tail = "") {
  Sample sample{std::string(head), {}};
  Dice dice(1);
  while (sample.text.size() < 600'000) {
    sample.sites.push_back(absl::StrCat("http://", sample.sites.size()));
    sample.text.append(before_site).append(sample.sites.back()).append(between);
    for (int words = dice.Below(100); words > 0; --words) {
      absl::StrAppend(&sample.text, "w", dice.Below(1'000'000), " ");
    }
    sample.text += after_padding;
  }
  sample.text += tail;
  return sample;
}

Sample PgnSample() { return MakeSample("", "[Site \"", "\"]\n\n1. e4 { ", "} 1-0\n\n"); }

constexpr std::string_view kJsonGameStart = R"({"white":{"result":"win"},"moves":"e4","url":")";

struct Reading {
  std::vector<std::string> sites;                  // "refused" for a record with a fault.
  std::vector<std::pair<size_t, Bookmark>> marks;  // After so many games.
  absl::Status status;
  std::string warning;
};

Reading ReadGames(const std::string& path, int threads = 1, const Bookmark& start = {}) {
  BlockReader reader(path, start);
  std::mutex mutex;
  std::map<uint64_t, Reading> blocks;
  const auto work = [&] {
    for (Block block; reader.Next(block);) {
      Reading part{{}, {{0, block.end}}, block.status, block.warning};
      const auto games = GameReader::For(block);
      for (GameRecord record; !games->Next(record).empty();) {
        part.sites.emplace_back(record.status.ok() ? record.site : "refused");
      }
      const std::lock_guard lock(mutex);
      blocks[block.index] = part;
    }
  };
  std::vector<std::jthread> workers(threads);
  for (std::jthread& worker : workers) worker = std::jthread(work);
  workers.clear();
  Reading all;
  for (const auto& [index, part] : blocks) {
    all.sites.insert(all.sites.end(), part.sites.begin(), part.sites.end());
    all.marks.emplace_back(all.sites.size(), part.marks[0].second);
    all.status = part.status;
    all.warning += part.warning;
  }
  return all;
}

Reading ReadBytes(std::string_view bytes) { return ReadGames(ScratchFile("games", bytes), 2); }

// On several threads, and again from each place where a block ended.
void ExpectReadWhole(const Sample& sample, Packing packing, size_t frame_bytes) {
  const std::string path = ScratchFile("games", Packed(sample.text, packing, frame_bytes));
  const Reading reading = ReadGames(path, 3);
  EXPECT_EQ(reading.status, absl::OkStatus());
  ASSERT_EQ(reading.sites, sample.sites);
  EXPECT_GT(reading.marks.size(), 2U);
  for (const auto& [games, mark] : reading.marks) {
    EXPECT_EQ(ReadGames(path, 1, mark).sites,
              std::vector(sample.sites.begin() + games, sample.sites.end()));
  }
}

TEST(Blocks, EveryCompressionGivesTheSameGames) {
  const Sample sample = PgnSample();
  for (Packing packing : kPackings) {
    SCOPED_TRACE(static_cast<int>(packing));
    ExpectReadWhole(sample, packing, 150'001);
  }
}

TEST(Blocks, EveryLayoutIsCutBetweenGames) {
  const Sample samples[] = {
      MakeSample("A title\r\n", "[Event \"?\"]\r\n[Site \"", "\"]\r\n1. e4 {\r\n[A \"b\"] ",
                 "}\r\n"),
      MakeSample("", kJsonGameStart, R"(","x":"\"}{ )", "\"}\n"),
      MakeSample("[", kJsonGameStart, R"(","x":["\\","} )", "\"]},", "]"),
      MakeSample("{\n\"n\": {\"a\": 1},\n\"games\": [\n", kJsonGameStart, "\",\n\"x\":\"", "\"},\n",
                 R"(], "more": [{"a": 1}], "n": 2})"),
      MakeSample("Our games\nsite;pgn\n", "", ";\"[White \"\"a\"\"]\n\n1. e4 {", "}\n1-0\"\r\n"),
      MakeSample("# Positions\n", "8/8/8/8/8/8/8/K1k5 w - - ", " ", "\r\n")};
  for (const Sample& sample : samples) {
    SCOPED_TRACE(sample.text.substr(0, 60));
    ExpectReadWhole(sample, Packing::kPzstd, 70'003);
  }
}

TEST(Blocks, OnlyParallelFramesAndPlainTextResumeWithoutStartingOver) {
  const std::string text = PgnSample().text;
  EXPECT_GT(ReadBytes(text).marks[1].second.file_offset, 0U);
  EXPECT_GT(ReadBytes(Packed(text, Packing::kPzstd, 200'000)).marks[1].second.file_offset, 0U);
  EXPECT_EQ(ReadBytes(Packed(text, Packing::kGzip)).marks[1].second.file_offset, 0U);
}

TEST(Blocks, FramesOfAnyKindMayFollowOneAnother) {
  const Sample sample = PgnSample();
  const std::string_view text = sample.text;
  const std::string false_announcement("\x50\x2A\x4D\x18\x04\0\0\0\x07\0\0\0", 12);
  EXPECT_EQ(ReadBytes(false_announcement + Packed(text.substr(0, 1'000), Packing::kZstd, 7) +
                      Packed(text.substr(1'000, 300'000), Packing::kPzstd, 999) +
                      Packed(text.substr(301'000), Packing::kZstd))
                .sites,
            sample.sites);
}

TEST(Blocks, ATruncatedArchiveGivesWhatCameBeforeAndTheOffset) {
  const Sample sample = PgnSample();
  for (Packing packing : {Packing::kZstd, Packing::kPzstd, Packing::kGzip, Packing::kBzip2}) {
    std::string bytes = Packed(sample.text, packing, 400'000);
    bytes.resize(bytes.size() - 1'000);
    const Reading reading = ReadBytes(bytes);
    EXPECT_TRUE(absl::StrContains(reading.status.message(),
                                  absl::StrCat("truncated at byte offset ", bytes.size())))
        << reading.status;
    ASSERT_GT(reading.sites.size(), sample.sites.size() * 3 / 4);
    EXPECT_EQ(reading.sites,
              std::vector(sample.sites.begin(), sample.sites.begin() + reading.sites.size()));
  }
}

TEST(Blocks, ACorruptArchiveGivesWhatCameBefore) {
  const Sample sample = PgnSample();
  for (Packing packing : {Packing::kZstd, Packing::kPzstd, Packing::kGzip, Packing::kBzip2}) {
    std::string bytes = Packed(sample.text, packing, 100'000);
    bytes.replace(bytes.size() * 3 / 5, 50, 50, '\xFF');
    const Reading reading = ReadBytes(bytes);
    EXPECT_TRUE(absl::StrContains(reading.status.message(), "corrupt at or before byte offset"))
        << reading.status;
    const size_t safe = sample.sites.size() * 2 / 5;
    ASSERT_GT(reading.sites.size(), safe);
    EXPECT_EQ(reading.sites[safe], sample.sites[safe]);
    EXPECT_LT(reading.sites.size(), sample.sites.size());
  }
}

TEST(Blocks, PlainTextThatBreaksOffIsNoticed) {
  for (const char* text :
       {"[Site \"a\"]\n1. e4 { [%cl", "[Site \"a\"]\n1. e4 1-0\n[Site \"b",
        "{\"status\":\"mate\"}\n{\"status\":", "[Site \"a\"]\n1. e4 1-0\n[Site \"b\"]\n1. e4\n",
        "[{\"status\":\"mate\"},", "[{\"status\":\"mate\"}"}) {
    EXPECT_TRUE(absl::IsDataLoss(ReadBytes(text).status)) << text;
  }
  for (const char* text : {"[Site \"a\"]\n1. e4 e5 2.", "[Site \"a\"]\n1. e4 { [%clk 0:00:02] }"}) {
    EXPECT_EQ(ReadBytes(text).status, absl::OkStatus()) << text;
    EXPECT_NE(ReadBytes(text).warning, "") << text;
  }
  EXPECT_EQ(ReadBytes("[Site \"a\"]\n1. e4 e5 *\nThe end.").warning, "");
  EXPECT_EQ(ReadBytes("[Site \"a\"]\n1. e4 e5 1-0 {Time}").warning, "");
}

TEST(Blocks, AGameThatIsCutAnywhereIsLeftOut) {
  const std::string whole = "[Site \"a\"]\n\n1. e4 1-0\n\n[Site \"b\"]";
  const std::string rest = "\n[Result \"1-0\"]\n\n1. e4 { [%clk 0:00:02] } 1... e5 1-0";
  for (size_t length = 0; length < rest.size(); ++length) {
    const Reading reading = ReadBytes(whole + rest.substr(0, length));
    EXPECT_TRUE(absl::IsDataLoss(reading.status)) << length;
    EXPECT_EQ(reading.sites, std::vector<std::string>{"a"}) << length;
  }
}

TEST(Blocks, AnOversizedGameIsRefusedAndTheNextIsRead) {
  const std::string filler(kMostRecordBytes + 600'000, 'x');
  const std::string json = std::string(kJsonGameStart) + "http://next\"}";
  const std::vector<std::string> expected = {"refused", "http://next"};
  EXPECT_EQ(ReadBytes("[{\"a\":[\"" + filler + "\"]}," + json + "]").sites, expected);
  // Twice the filler is also more than a parallel frame may hold.
  const std::string pgn = "[Site \"a\"]\n{" + filler + filler + "} *\n[Site \"http://next\"]\n*";
  EXPECT_EQ(ReadBytes(Packed(pgn, Packing::kPzstd)).sites, expected);
}

TEST(Blocks, WhatHoldsNoGamesIsNamed) {
  EXPECT_EQ(ReadBytes("").status, absl::OkStatus());
  EXPECT_TRUE(absl::StrContains(ReadBytes("Rar!\x1A").status.message(), "rar archive"));
  EXPECT_TRUE(absl::StrContains(ReadBytes("PAR1").status.message(), "Parquet"));
  EXPECT_TRUE(absl::StrContains(ReadBytes("SQLite format 3").status.message(), "SQLite"));
  const std::string workbook =
      Bundled(Bundle::kZip, {{"[Content_Types].xml", "<a/>"}, {"xl/workbook.xml", "<a/>"}});
  EXPECT_TRUE(absl::StrContains(ReadBytes(workbook).status.message(), "Excel"));
  EXPECT_TRUE(absl::StrContains(ReadBytes("Dear arbiter,").status.message(), "not PGN"));
  EXPECT_TRUE(absl::StrContains(ReadGames(ScratchPath("none")).status.message(), "cannot open"));
}

TEST(Blocks, GamesMayFollowALongPreface) {
  const std::string game = "[Site \"a\"]\n1. e4 1-0\n";
  for (const char* line : {"\n", "\r\n", "# A remark of some length\n", "And a line of prose\n"}) {
    std::string preface;
    while (preface.size() < 300'000) preface += line;
    EXPECT_EQ(ReadBytes(preface + game).sites, std::vector<std::string>{"a"}) << line;
  }
}

TEST(Blocks, JsonWithoutGamesIsRefusedAtOnce) {
  std::string objects;
  while (objects.size() < 600'000) objects += "{}";
  const Reading reading = ReadBytes(objects);
  EXPECT_TRUE(absl::IsInvalidArgument(reading.status)) << reading.status;
  EXPECT_TRUE(reading.sites.empty());
  ASSERT_EQ(reading.marks.size(), 1U);
  EXPECT_LT(reading.marks[0].second.text_done, objects.size());
}

TEST(Archives, ZipTarAndXzGiveTheSameGamesInAnyNesting) {
  const std::string text = "[Site \"a\"]\n1. e4 1-0\n[Site \"b\"]\n1. d4 1-0\n";
  const std::string tar = Bundled(Bundle::kTar, {{"./", ""}, {"./games.pgn", text}});
  const std::string zip = Bundled(Bundle::kZip, {{"games.pgn.gz", Packed(text, Packing::kGzip)}});
  for (const std::string& bytes :
       {tar, zip, Bundled(Bundle::kXz, {{"x", text}}), Bundled(Bundle::kXz, {{"x", tar}}),
        Packed(tar, Packing::kGzip), Packed(tar, Packing::kBzip2), Packed(tar, Packing::kPzstd),
        Bundled(Bundle::kTar, {{"inner.zip", zip}})}) {
    const Reading reading = ReadBytes(bytes);
    EXPECT_EQ(reading.sites, (std::vector<std::string>{"a", "b"}));
    EXPECT_EQ(reading.status, absl::OkStatus());
    EXPECT_EQ(reading.warning, "");
  }
}

TEST(Archives, EachFileHasItsOwnFormatAndEncoding) {
  Sample sample = PgnSample();
  sample.text =
      Bundled(Bundle::kZip, {{"a.pgn", sample.text},
                             {"__MACOSX/._a.pgn", "resource fork"},
                             {"README", "Our games"},
                             {"b.json", std::string(kJsonGameStart) + "json\"}"},
                             {"c.csv", Packed("url,result,moves\ncsv,1-0,e4", Packing::kUtf16)},
                             {"d.pgn", "[Site \"last\"]\n1. e4 *"}});
  sample.sites.insert(sample.sites.end(), {"json", "csv", "last"});
  ExpectReadWhole(sample, Packing::kPlain, 0);
  EXPECT_TRUE(ReadBytes(sample.text).warning.starts_with("\"README\" was passed over"));
}

TEST(Archives, DamageIsAnErrorAndCostsNoOtherFile) {
  const std::string game = "[Site \"a\"]\n1. e4 1-0\n";
  const Reading cut_member =
      ReadBytes(Bundled(Bundle::kZip, {{"cut.pgn", game + "[Site \"b"}, {"whole.pgn", game}}));
  EXPECT_EQ(cut_member.sites, (std::vector<std::string>{"a", "a"}));
  EXPECT_TRUE(absl::StrContains(cut_member.status.message(), "in \"cut.pgn\", the text is trunc"));

  const std::string text = PgnSample().text.substr(0, 50'000);
  for (Bundle bundle : {Bundle::kZip, Bundle::kTar, Bundle::kXz}) {
    const std::string bytes = Bundled(bundle, {{"a.pgn", text}});
    EXPECT_TRUE(absl::IsDataLoss(ReadBytes(bytes.substr(0, bytes.size() / 2)).status));
  }
  const std::string tar = Bundled(Bundle::kTar, {{"a.pgn", game}, {"b.pgn", game}});
  EXPECT_TRUE(absl::IsDataLoss(ReadBytes(tar.substr(0, 1024)).status));
  const std::string zip = Bundled(Bundle::kZip, {{"a.pgn", game}, {"b.pgn", game}});
  for (const size_t header : {size_t{0}, zip.find("PK\3\4", 1)}) {
    std::string damaged = zip;
    damaged[header + 2] ^= 4;
    EXPECT_TRUE(absl::IsDataLoss(ReadBytes(damaged).status)) << header;
  }
  EXPECT_TRUE(absl::IsDataLoss(ReadBytes(zip + zip).status));
  EXPECT_TRUE(absl::IsDataLoss(ReadBytes(zip + game).status));
  std::string bad_checksum = Packed(Bundled(Bundle::kTar, {{"a.pgn", game}}), Packing::kGzip);
  bad_checksum[bad_checksum.size() - 6] ^= 1;
  EXPECT_TRUE(absl::IsDataLoss(ReadBytes(bad_checksum).status));

  EXPECT_TRUE(absl::IsInvalidArgument(ReadBytes(Bundled(Bundle::kZip, {{"a", "prose"}})).status));
  EXPECT_TRUE(absl::IsInvalidArgument(ReadBytes(Bundled(Bundle::kZip, {})).status));
  std::string nested = game;
  for (int depth = 0; depth < 9; ++depth) nested = Bundled(Bundle::kZip, {{"z", nested}});
  EXPECT_NE(ReadBytes(nested).status.message().find("nested more than"), std::string::npos)
      << ReadBytes(nested).status;
}

}  // namespace
}  // namespace flagfall
