#include "tests/fuzz/checks.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string>

#include "adjudicator/board/board.h"
#include "adjudicator/formats/block_reader.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

void Require(bool holds, const char* property) {
  if (holds) return;
  std::cerr << "it does not hold that " << property << '\n';
  std::abort();
}

void CheckSpellings(const Position& pos, Move move) {
  Require(IsLegal(pos, move), "an accepted move is legal");
  Require(FindMove(pos, WriteSan(pos, move)) == move, "SAN reads back");
  Require(FindMove(pos, WriteUci(pos.variant, move)) == move, "UCI reads back");
}

ReplayedGame CheckReplays(const GameRecord& record) {
  ReplayedGame plain = Replay(record);
  const absl::StatusOr<FinalPosition> fast = ReplayToEnd(record);
  Require(fast.status() == plain.status, "both replays refuse the same games");
  Require(!fast.ok() || fast->pos == plain.positions.back(), "both replays end alike");
  Require(!fast.ok() || fast->plies + 1 == std::ssize(plain.positions), "both count alike");
  return plain;
}

void CheckRecords(const GameText& games) {
  const std::string_view text = games.text;
  const auto reader = GameReader::For(games);
  const char* done = text.data();
  GameRecord record;
  for (std::string_view game; !(game = reader->Next(record)).empty(); done = game.end()) {
    Require(game.begin() >= done && game.end() <= text.end(), "games follow one another");
    const std::string name = ToUtf8(record.white);
    Require(ToUtf8(name) == name, "a name becomes valid UTF-8");
    EndingWords(record);
    CheckReplays(record);
  }
}

void CheckAsFile(std::string_view bytes) {
  constexpr uint64_t kMostBlocks = 4;  // A few compressed bytes can stand for gigabytes.
  static const int file = memfd_create("games", 0);
  static Block block;
  Require(ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) >= 0,
          "the file can be written");
  BlockReader reader("/proc/self/fd/" + std::to_string(file));
  while (reader.Next(block)) {
    if (block.text != bytes)
      CheckRecords({block.format, block.text.substr(0, bytes.size()), block.header});
    if (block.index == kMostBlocks) reader.Stop();
  }
}

}  // namespace

void CheckFen(std::string_view fen) {
  for (Variant variant : kVariants) {
    const BoardSize size = variant == Variant::kStandard ? BoardSize::kFromFen : BoardSize::kFull;
    const absl::StatusOr<Position> pos = ParseFen(fen, variant, size);
    if (!pos.ok()) continue;
    const absl::StatusOr<Position> again = ParseFen(WriteFen(*pos), variant, size);
    Require(again.ok() && WriteFen(*again) == WriteFen(*pos), "a written FEN reads back");
    for (Move move : LegalMoves(*pos)) EndingOf(Played(*pos, move));
  }
  CheckRecords({GameFormat::kTable, fen});
  ParsePositionFile(fen);
  Require(EndOfWholeRows(fen) <= fen.size(), "rows end within the text");
}

void CheckSan(std::string_view text) {
  GameRecord record;
  record.fen = text.substr(0, text.find('\n'));
  record.movetext = text.substr(record.fen.size());
  for (Variant variant : kVariants) {
    const std::string key = VariantKey(variant);
    record.variant = key;
    MainLineReader moves(record.movetext);
    for (const Position& pos : CheckReplays(record).positions) {
      const std::string_view written = moves.Next();
      const absl::StatusOr<Move> move = ParseMove(pos, written);
      Require(move.ok() == FindMove(pos, written).has_value(), "both move readers agree");
      if (move.ok()) CheckSpellings(pos, *move);
    }
  }
}

void CheckGames(GameFormat format, std::string_view text) {
  CheckRecords({format, text});
  if (format == GameFormat::kJson) AbridgeJsonSpan(text.substr(EndOfWholeJsonSpans(text)));
  CheckAsFile(text);
}

}  // namespace flagfall
