// The record of a table's row or a JSON object. These say in many ways what PGN says in one: a
// winner or a loser for the result, a status by its number, a whole PGN in one value.
//
// Each fact is stated or absent. A row is refused if it lacks one that is needed, or has a value
// that may be such a fact and is not understood.
#pragma once

#include <string>
#include <vector>

#include "adjudicator/formats/column_names.h"
#include "adjudicator/formats/pgn/pgn.h"

namespace flagfall {

struct Cell {
  std::string_view name;
  std::string_view value;  // Its data() is never null.
  ColumnMeaning meaning;
};

// Whether columns with these meanings are enough to make a table or an object one of games.
bool DescribeGame(const std::vector<Cell>& cells);

// Which column was taken for what.
std::string DescribeColumns(const std::vector<Cell>& cells);

class FieldReader {
 public:
  // `layout` has what the source says beside its cells. The record's views last until the next
  // call.
  GameRecord Read(const std::vector<Cell>& cells, const GameFields& layout = {});

 private:
  void TakeCells();
  void RefuseMisspeltChoices();
  void ReadSiteNames();
  void ReadBoard();
  void ReadOutcome();
  bool IsListOfPositions() const;
  void RefuseUnknownColumns(const GameRecord& record);
  void RequireFacts(const GameRecord& record);
  // The first fault stays. `column` is the one that may hold the fact.
  void Refuse(const std::string& fault, Field fact, std::string_view column = "NAME");

  const std::vector<Cell>* cells_ = nullptr;
  GameFields fields_;
  const Cell* odd_moves_ = nullptr;  // Named as moves, but it holds none.
  absl::Status odd_outcome_;
  std::optional<Color> flagged_;
  absl::Status fault_;

  PgnGame pgn_;
  std::string link_;
  std::string moves_;
  std::string time_control_;
  std::string shuffled_fen_;
};

}  // namespace flagfall
