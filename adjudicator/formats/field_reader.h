// The record of a table's row or a JSON object. These say in many ways what PGN says in one: a
// winner or a loser for the result, a status by its number, a whole PGN in one value.
#pragma once

#include <string>

#include "adjudicator/formats/game_fields.h"
#include "adjudicator/formats/pgn/pgn.h"

namespace flagfall {

// Whether the fields that a header or an object has are enough to make it one of games.
bool DescribeGame(const GameFields& fields);

class FieldReader {
 public:
  // The record's views last until the next call. A position with no word of how the game ended was
  // lost on time.
  GameRecord Read(GameFields fields);

 private:
  void ReadMoves(GameFields& fields);
  void ReadLichessNames(GameFields& fields);

  PgnGame pgn_;
  std::string link_;
  std::string moves_;
  std::string time_control_;
};

}  // namespace flagfall
