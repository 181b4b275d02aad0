// What a source says about a game, as text under names. PGN tags, the columns of a table and the
// keys of a JSON object all come through here, so a value means the same in each.
#pragma once

#include <array>
#include <string_view>

#include "adjudicator/formats/field_names.h"
#include "adjudicator/formats/game_record.h"

namespace flagfall {

// A field that the source lacks has no data(), which tells it from an empty one.
class GameFields {
 public:
  std::string_view& operator[](Field field) { return values_[static_cast<size_t>(field)]; }
  std::string_view operator[](Field field) const { return values_[static_cast<size_t>(field)]; }
  bool Has(Field field) const { return (*this)[field].data() != nullptr; }
  // The first value that is not empty stays.
  void Offer(Field field, std::string_view value) {
    if ((*this)[field].empty() && value.data() != nullptr) (*this)[field] = value;
  }

  Origin origin = Origin::kUnknown;  // If the layout shows it.
  // The source is known to write moves, so a game without any was lost before the first.
  bool exports_moves = false;

 private:
  std::array<std::string_view, static_cast<size_t>(Field::kCount)> values_{};
};

// What Lichess calls the event of a game that was played elsewhere.
bool IsImportEvent(std::string_view event);

// Reads the fields that PGN has tags for; field_reader.h brings the others to that form.
GameRecord RecordOf(const GameFields& fields);

}  // namespace flagfall
