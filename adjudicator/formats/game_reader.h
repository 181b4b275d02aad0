// The games in a text of any format. This needs no files or threads; block_reader.h adds those.
//
//   const GameText games = GamesIn(bytes);
//   const auto reader = GameReader::For(games);
//   for (GameRecord record; !reader->Next(record).empty();) ...ReplayToEnd(record)...
//   ...then games.status, games.warning and reader->remarks()...
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "adjudicator/formats/column_names.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/formats/piece_letters.h"

namespace flagfall {

// Checkpoints store these numbers. A table has a game or a final position in each row.
enum class GameFormat : uint8_t { kPgn = 1, kJson = 2, kTable = 3 };

// Which games to read in full. Of the others a record may have only its termination.
enum class Detail : uint8_t {
  kTimeouts,  // And games whose ending is unknown.
  kAllGames,
};

struct ReadOptions {
  Detail detail = Detail::kAllGames;
  std::string variant = {};  // For games that name none.
  std::optional<PieceLetters> piece_letters = std::nullopt;
  ColumnNames columns = {};
  std::string encoding = {};  // For a text that does not show its own.
};

// By the start of the text. The error is kInvalidArgument only if nothing in it could be a game.
absl::StatusOr<GameFormat> RecognizeFormat(std::string_view head, const ReadOptions& options = {});

// Whole games: all of a file, or a stretch of one.
struct GameText {
  GameFormat format = GameFormat::kPgn;
  std::string_view text = {};
  std::string header = {};          // Of a table, if it came before the text.
  bool first_is_oversized = false;  // The first game is only a stub, which the reader refuses.
  absl::Status status = {};         // Why what follows the text could not be read.
  std::string warning = {};
  bool continues = false;      // Other games of the file came before,
  bool earlier_moves = false;  // and one of those had moves.
};

// All of a file that is not compressed. The result refers to `bytes`, which may be converted.
GameText GamesIn(std::string& bytes, const ReadOptions& options = {});

// What a reader has to say about its text so far.
struct Remarks {
  std::string unread;  // The first part that could hold games, and was passed over.
  std::string warning;
  std::vector<std::string> notes;  // How the text was understood.
};

// Reads what a game says about itself and plays no move, so a record is cheap to pass over.
class GameReader {
 public:
  // The text outlives the reader.
  static std::unique_ptr<GameReader> For(const GameText& games, const ReadOptions& options = {});
  GameReader(GameText games, ReadOptions options)
      : games_(std::move(games)), options_(std::move(options)) {}
  virtual ~GameReader() = default;

  // Returns the text of the next game, which is empty when none is left.
  std::string_view Next(GameRecord& record);
  const Remarks& remarks() const { return remarks_; }

 protected:
  GameText games_;
  const ReadOptions options_;
  Remarks remarks_;
  // Made-up texts that the views of a record refer to, until a reader clears them for the next.
  std::list<std::string> kept_;

 private:
  virtual std::string_view Read(GameRecord& record) = 0;
};

// For() chooses among these, which are in the folders of their formats.
std::unique_ptr<GameReader> PgnGameReader(const GameText& games, const ReadOptions& options);
std::unique_ptr<GameReader> JsonGameReader(const GameText& games, const ReadOptions& options);
std::unique_ptr<GameReader> TableGameReader(const GameText& games, const ReadOptions& options);

// For a record that names no variant. Empty for a FEN without check counts or pockets.
std::string_view VariantNameShownBy(std::string_view fen);

GameRecord RefusedRecord(absl::Status fault);
// The record of a game that is past kMostRecordBytes.
GameRecord OversizedRecord();

}  // namespace flagfall
