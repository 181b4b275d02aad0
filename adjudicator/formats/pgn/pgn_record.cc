#include "adjudicator/formats/pgn/pgn_record.h"

#include <optional>

#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

bool TagsSpeakOfMoves(const PgnGame& game) {
  const std::string_view plies = game.Tag("PlyCount");
  return game.Tag("ECO").size() == 3 || (!plies.empty() && plies != "0" && plies != "?");
}

}  // namespace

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
  fields.exports_moves = exports_moves && !TagsSpeakOfMoves(game);
  OfferTags(game, fields);
  return RecordOf(fields);
}

bool AnyGameHasMoves(std::string_view text) {
  PgnReader reader(text);
  for (PgnGame game; reader.Next(game);) {
    if (HasMoves(game.movetext)) return true;
  }
  return false;
}

}  // namespace flagfall
