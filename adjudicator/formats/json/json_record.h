// One game in JSON: from Lichess's API, from a chess.com archive, or from the daemon's log.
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
  struct Storage;
  std::unique_ptr<Storage> storage_;
};

}  // namespace flagfall
