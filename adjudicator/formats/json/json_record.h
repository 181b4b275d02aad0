// One game in JSON: from Lichess's API, from a chess.com archive, from the daemon's log, or keyed
// as the columns of a table would be.
#pragma once

#include <memory>
#include <string_view>

#include "adjudicator/formats/game_record.h"

namespace flagfall {

class JsonRecordParser {
 public:
  JsonRecordParser();
  ~JsonRecordParser();

  // Faults come as the record's status. Its views last until the next call.
  GameRecord Parse(std::string_view object);

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace flagfall
