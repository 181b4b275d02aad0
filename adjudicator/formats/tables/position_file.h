// Files of positions with the answer that is expected for each. docs/check.md has the layouts:
//
//   horde <TAB> 8/8/8/8/8/2Q5/8/k7 b <TAB> white <TAB> unwinnable <TAB> any note
//   8/8/8/8/8/2Q5/8/k7 b,true,any note
//   W- 7k/8/6K1/8/8/8/8/R7 w
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"
#include "adjudicator/formats/tables/table_reader.h"

namespace flagfall {

// Files need not state it. One that says "# flagfall positions N" with a later N is refused.
inline constexpr int kPositionFileVersion = 1;

enum class Expectation : uint8_t {
  kNone,  // Written "?".
  kWinnable,
  kUnwinnable,
  kSufficientMaterial,  // Says nothing of whether the win can be reached.
};

struct Fixture {
  Position pos;
  Color side = kWhite;
  Expectation expected = Expectation::kNone;
  int line = 0;
};

struct LineFault {
  int line = 0;
  std::string message;
};

// A faulty row does not keep the others from being read.
struct PositionFile {
  std::vector<Fixture> fixtures;
  std::vector<LineFault> faults;
  bool states_answers = false;  // If not, it is some other kind of file, FENs or none.
};

// Reads a file in stretches of whole rows: see EndOfWholeRows().
class PositionFileParser {
 public:
  // `variant` is for the rows that name none.
  explicit PositionFileParser(std::optional<Variant> variant = {});
  ~PositionFileParser();

  // What is in this stretch, which is UTF-8 with "\n" line ends; `states_answers` is of all so far.
  // After a fault of the whole file, such as its version, nothing more is read.
  PositionFile Parse(std::string_view text, int64_t first_line = 1);

 private:
  class Rows;
  std::unique_ptr<Rows> rows_;
};

PositionFile ParsePositionFile(std::string_view text, std::optional<Variant> variant = {});

// Reads a file in any compression and encoding, and fails at its first faulty row. The message
// starts with the path. This alone needs the library of files, :formats.
absl::StatusOr<std::vector<Fixture>> ReadPositionFile(const std::string& path,
                                                      std::optional<Variant> variant = {});

// The variant, the FEN and the side, with tabs between them.
std::string WriteQuestion(const Position& pos, Color side);
// One tab-separated row with its line end. `note` may be empty.
std::string WritePositionRow(const Position& pos, Color side, bool winnable, std::string_view note);

}  // namespace flagfall
