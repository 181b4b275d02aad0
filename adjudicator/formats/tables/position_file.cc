#include "adjudicator/formats/tables/position_file.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/formats/tables/delimited.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

bool NamesVariant(std::string_view text) { return !text.empty() && ParseVariant(text).ok(); }

// Where each field stands in a row; -1 if it is absent.
struct Columns {
  int variant = -1;
  int fen = -1;
  int side = -1;
  int answer = -1;
  // What "true" and "false" mean as an answer, if anything.
  Expectation if_true = Expectation::kNone;
  Expectation if_false = Expectation::kNone;

  void AskAboutMaterial() {
    if_true = Expectation::kUnwinnable;
    if_false = Expectation::kSufficientMaterial;
  }
};

// The first of `titles` that heads a column decides.
int ColumnTitled(const std::vector<std::string>& names,
                 std::initializer_list<std::string_view> titles) {
  for (std::string_view title : titles) {
    for (int index = 0; index < std::ssize(names); ++index) {
      if (IsWord(names[index], {title})) return index;
    }
  }
  return -1;
}

Columns ColumnsOfHeader(const std::vector<std::string>& names, int fen) {
  Columns columns = {
      .variant = ColumnTitled(names, {"variant"}),
      .fen = fen,
      .side = ColumnTitled(names, {"side", "color", "colour", "winner", "player"}),
      .answer = ColumnTitled(names, {"answer", "expected", "expectation", "verdict", "winnable",
                                     "canwin", "insufficient", "insufficientmaterial",
                                     "hasinsufficientmaterial", "label", "result"})};
  const std::string_view title = columns.answer < 0 ? std::string_view() : names[columns.answer];
  if (IsWord(title, {"winnable", "canwin"})) {
    columns.if_true = Expectation::kWinnable;
    columns.if_false = Expectation::kUnwinnable;
  } else if (Mentions(title, "insufficient")) {
    columns.AskAboutMaterial();
  }
  return columns;
}

// Without names, the fields are known by their places around the FEN.
Columns ColumnsAround(int fen, const std::vector<std::string>& fields) {
  if (fen == 0 && fields.size() > 1 && TruthNamed(fields[1])) return {-1, fen, -1, 1};
  return {fen - 1, fen, fen + 1, fen + 2};
}

bool IsWhoCanMate(std::string_view text) {
  return text.size() >= 2 && (Lower(text[0]) == 'w' || text[0] == '-') &&
         (Lower(text[1]) == 'b' || text[1] == '-') && (text.size() == 2 || text[2] == ' ');
}

}  // namespace

class PositionFileParser::Rows {
 public:
  explicit Rows(std::optional<Variant> variant) : variant_(variant) {}

  PositionFile Parse(std::string_view text, int64_t first_line) {
    TableReader reader(text, header_row_, first_line);
    while (!refused_ && reader.Next(row_)) {
      const absl::Status status = ReadRow(reader);
      if (!status.ok()) file_.faults.push_back({line(), std::string(status.message())});
      refused_ = absl::IsUnimplemented(status);  // The fault is the whole file's.
    }
    header_row_ = reader.header();
    file_.states_answers |= !file_.fixtures.empty();
    return {std::exchange(file_.fixtures, {}), std::exchange(file_.faults, {}),
            file_.states_answers};
  }

 private:
  int line() const { return static_cast<int>(row_.line); }
  std::string_view Cell(int index) const {
    return index >= 0 && index < std::ssize(row_.fields) ? std::string_view(row_.fields[index])
                                                         : "";
  }

  absl::Status ReadRow(const TableReader& reader) {
    const std::string_view first = row_.FirstField();
    if (row_.kind == TableRow::kRemark) return CheckVersion(first);
    if (row_.kind == TableRow::kHeader) {
      header_.reset();
      if (reader.fen_column() >= 0) header_ = ColumnsOfHeader(row_.fields, reader.fen_column());
      if (header_ && !has_rows_) file_.faults.clear();  // What stood above was a title.
      if (header_) return absl::OkStatus();
    }
    const int fen = header_ ? header_->fen : row_.fen;
    if (fen < 0) {
      return absl::InvalidArgumentError(
          absl::StrCat("no FEN in the row that begins ", Quoted(first),
                       "; a row is variant, FEN, side and answer, and a comment begins with #"));
    }
    has_rows_ = true;
    file_.states_answers = file_.states_answers || IsWhoCanMate(first) || StatesAnswer(fen);
    if (header_ && header_->answer >= 0) return ReadFields(WithUnnamedColumns(*header_));
    if (IsWhoCanMate(first)) return ReadWhoCanMate(first, Cell(fen));
    return ReadFields(ColumnsAround(fen, row_.fields));
  }

  // Whether the row is meant as a fixture, even if it is a faulty one.
  bool StatesAnswer(int fen) const {
    const std::string_view answer =
        Cell(header_ && header_->answer >= 0 ? header_->answer : fen + 1);
    return IsWord(answer, {"true", "false"}) ||
           (ColorNamed(Cell(fen + 1)) && NamesVariant(Cell(fen - 1))) ||
           std::ranges::any_of(row_.fields, [](const std::string& field) {
             return IsWord(field, {"winnable", "unwinnable"});
           });
  }

  // Under a name that is not known, a variant or a side in its usual place must not be ignored.
  Columns WithUnnamedColumns(Columns columns) const {
    if (columns.variant < 0 && NamesVariant(Cell(columns.fen - 1))) {
      columns.variant = columns.fen - 1;
    }
    if (columns.side < 0 && ColorNamed(Cell(columns.fen + 1))) columns.side = columns.fen + 1;
    return columns;
  }

  absl::Status CheckVersion(std::string_view comment) {
    constexpr std::string_view kMark = "# flagfall positions ";
    int version = 0;
    if (comment.starts_with(kMark) &&
        absl::SimpleAtoi(std::string(comment.substr(kMark.size())), &version) &&
        version > kPositionFileVersion) {
      file_.states_answers = true;
      return absl::UnimplementedError(
          absl::StrCat("version ", version, " of position files needs a newer flagfall"));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Position> ReadPosition(std::string_view fen, Variant variant) const {
    if (fen.empty()) return absl::InvalidArgumentError("the FEN is missing");
    absl::StatusOr<Position> pos = ParseFen(fen, variant);
    if (pos.ok()) return pos;
    return absl::InvalidArgumentError(
        absl::StrCat("bad ", VariantKey(variant), " FEN: ", pos.status().message()));
  }

  // chasolver's files may follow the FEN with a game's name or a comment.
  absl::Status ReadWhoCanMate(std::string_view first, std::string_view field) {
    const auto pos = ReadPosition(FenIn(field), variant_.value_or(Variant::kStandard));
    if (!pos.ok()) return pos.status();
    for (Color side : kColors) {
      const auto expected = first[side] == '-' ? Expectation::kUnwinnable : Expectation::kWinnable;
      file_.fixtures.push_back({*pos, side, expected, line()});
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Expectation> ReadAnswer(const Columns& columns) const {
    const std::string_view answer = Cell(columns.answer);
    if (IsWord(answer, {"winnable", "verdictwinnable"})) return Expectation::kWinnable;
    if (IsWord(answer, {"unwinnable", "verdictunwinnable"})) return Expectation::kUnwinnable;
    if (answer == "?") return Expectation::kNone;
    const bool takes_truth = columns.if_true != Expectation::kNone;
    if (const std::optional<bool> truth = TruthNamed(answer); truth && takes_truth) {
      return *truth ? columns.if_true : columns.if_false;
    }
    return absl::InvalidArgumentError(
        absl::StrCat("the answer is ", answer.empty() ? "missing" : Quoted(answer), "; write ",
                     takes_truth ? "true or false" : "winnable, unwinnable or ?"));
  }

  absl::Status ReadFields(Columns columns) {
    if (columns.side < 0 && IsWord(Cell(columns.answer), {"winnable", "unwinnable"})) {
      return absl::UnimplementedError("the header has no column named side");
    }
    if (columns.side < 0 && columns.if_true == Expectation::kNone) columns.AskAboutMaterial();
    absl::StatusOr<Variant> variant = variant_.value_or(Variant::kStandard);
    if (!Cell(columns.variant).empty()) {
      variant = ParseVariant(Cell(columns.variant));
    } else if (columns.side < 0 && columns.variant < 0 && !variant_) {
      return absl::UnimplementedError("rows of FEN and true or false need --variant");
    }
    if (!variant.ok()) return variant.status();
    const absl::StatusOr<Position> pos = ReadPosition(Cell(columns.fen), *variant);
    if (!pos.ok()) return pos.status();
    const std::string_view side_name = Cell(columns.side);
    const std::optional<Color> side =
        columns.side < 0 ? Opponent(pos->turn) : ColorNamed(side_name);
    if (!side) {
      return absl::InvalidArgumentError(
          absl::StrCat("the side is ", side_name.empty() ? "missing" : Quoted(side_name),
                       "; write white or black"));
    }
    const absl::StatusOr<Expectation> expected = ReadAnswer(columns);
    if (!expected.ok()) return expected.status();
    file_.fixtures.push_back({*pos, *side, *expected, line()});
    return absl::OkStatus();
  }

  std::optional<Variant> variant_;
  TableRow row_;
  std::string header_row_;
  std::optional<Columns> header_;
  bool has_rows_ = false;
  bool refused_ = false;
  PositionFile file_;
};

PositionFileParser::PositionFileParser(std::optional<Variant> variant)
    : rows_(std::make_unique<Rows>(variant)) {}
PositionFileParser::~PositionFileParser() = default;

PositionFile PositionFileParser::Parse(std::string_view text, int64_t first_line) {
  return rows_->Parse(text, first_line);
}

PositionFile ParsePositionFile(std::string_view text, std::optional<Variant> variant) {
  return PositionFileParser(variant).Parse(text);
}

std::string WriteQuestion(const Position& pos, Color side) {
  return absl::StrCat(VariantKey(pos.variant), "\t", WriteFen(pos),
                      side == kWhite ? "\twhite" : "\tblack");
}

std::string WritePositionRow(const Position& pos, Color side, bool winnable,
                             std::string_view note) {
  return absl::StrCat(WriteQuestion(pos, side), winnable ? "\twinnable" : "\tunwinnable",
                      note.empty() ? "" : "\t", std::string(note), "\n");
}

}  // namespace flagfall
