// The record of a table's row or a JSON object. These say in many ways what PGN says in one: a
// winner or a loser for the result, a status by its number, a whole PGN in one value.
//
// Each fact is stated or absent. A row is refused if it lacks one that is needed, or has a value
// that may be such a fact and is not understood.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "adjudicator/formats/column_names.h"
#include "adjudicator/formats/game_fields.h"

namespace flagfall {

// Whether columns with these meanings are enough to make a table or an object one of games.
bool DescribeGame(const std::vector<Cell>& cells);

// Which column was taken for what.
std::string DescribeColumns(const std::vector<Cell>& cells);

// `layout` has what the source says beside its cells. The record's views refer to those two, and to
// texts that are added to `kept`.
GameRecord RecordOf(const std::vector<Cell>& cells, const GameFields& layout,
                    std::list<std::string>& kept);

}  // namespace flagfall
