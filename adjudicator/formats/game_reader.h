// The games in a text of any format.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "adjudicator/formats/game_record.h"

namespace flagfall {

// Checkpoints store these numbers.
enum class GameFormat : uint8_t { kPgn = 1, kJson = 2, kFenList = 3 };

// By the start of the text. The error is kInvalidArgument.
absl::StatusOr<GameFormat> RecognizeFormat(std::string_view head);

// Which games to read in full. Of the others a record may have only its termination.
enum class Detail : uint8_t { kTimeouts, kAllGames };

class GameReader {
 public:
  // `text` holds whole games, and outlives the reader.
  static std::unique_ptr<GameReader> For(GameFormat format, std::string_view text, Detail detail);
  virtual ~GameReader() = default;

  // Returns the text of the next game, which is empty when none is left.
  virtual std::string_view Next(GameRecord& record) = 0;
};

// The record of a game that is past kMostRecordBytes.
GameRecord OversizedRecord();

}  // namespace flagfall
