#include "adjudicator/formats/pgn/pgn_record.h"

#include <optional>

#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/text.h"

namespace flagfall {

void OfferTags(const PgnGame& game, GameFields& fields) {
  for (const PgnTag& tag : game.tags) {
    if (const std::optional<Field> field = FieldOfTag(tag.name)) {
      fields.Offer(*field, Trim(tag.value));
    }
  }
  fields.Offer(Field::kMoves, game.movetext);
}

GameRecord RecordOf(const PgnGame& game, bool exports_moves) {
  GameFields fields;
  fields.exports_moves = exports_moves;
  OfferTags(game, fields);
  return RecordOf(fields);
}

bool ExportsMoves(std::string_view text) {
  constexpr int kSample = 20;
  PgnReader reader(text);
  PgnGame game;
  int with_moves = 0;
  for (int games = 0; games < kSample && reader.Next(game); ++games) {
    with_moves += HasMoves(game.movetext);
  }
  return 2 * with_moves > kSample;
}

}  // namespace flagfall
