#include "adjudicator/formats/tables/position_file.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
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
    const int index = IndexWhere(names, [&](auto& name) { return IsWord(name, {title}); });
    if (index >= 0) return index;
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

absl::StatusOr<Position> ReadFenCell(std::string_view fen, Variant variant) {
  if (fen.empty()) return Invalid("the FEN is missing");
  absl::StatusOr<Position> pos = ParseFen(fen, variant);
  if (pos.ok()) return pos;
  return At(absl::StrCat("bad ", VariantKey(variant), " FEN"), pos.status());
}

}  // namespace

class PositionFileParser::Rows {
 public:
  explicit Rows(std::optional<Variant> variant) : variant_(variant) {}

  PositionFile Parse(std::string_view text, int64_t first_line) {
    TableReader reader(text, header_row_);
    for (line_ = static_cast<int>(first_line); !refused_ && reader.Next(row_);) {
      const absl::Status status = ReadRow(reader);
      if (!status.ok()) file_.faults.push_back({line_, std::string(status.message())});
      refused_ = absl::IsUnimplemented(status);  // The fault is the whole file's.
      line_ += std::ranges::count(row_.text, '\n') + !row_.text.ends_with('\n');
    }
    header_row_ = reader.header();
    file_.states_answers |= !file_.fixtures.empty();
    return {std::exchange(file_.fixtures, {}), std::exchange(file_.faults, {}),
            file_.states_answers};
  }

 private:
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
      return Invalid("no FEN in the row that begins ", Quoted(first),
                     "; a row is variant, FEN, side and answer, and a comment begins with #");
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

  // chasolver's files may follow the FEN with a game's name or a comment.
  absl::Status ReadWhoCanMate(std::string_view first, std::string_view field) {
    ASSIGN_OR_RETURN(const Position pos,
                     ReadFenCell(FenIn(field), variant_.value_or(Variant::kStandard)));
    for (Color side : kColors) {
      const auto expected = first[side] == '-' ? Expectation::kUnwinnable : Expectation::kWinnable;
      file_.fixtures.push_back({pos, side, expected, line_});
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
    return Invalid("the answer is ", answer.empty() ? "missing" : Quoted(answer), "; write ",
                   takes_truth ? "true or false" : "winnable, unwinnable or ?");
  }

  absl::Status ReadFields(Columns columns) {
    if (columns.side < 0 && IsWord(Cell(columns.answer), {"winnable", "unwinnable"})) {
      return absl::UnimplementedError("the header has no column named side");
    }
    if (columns.side < 0 && columns.if_true == Expectation::kNone) columns.AskAboutMaterial();
    Variant variant = variant_.value_or(Variant::kStandard);
    if (!Cell(columns.variant).empty()) {
      ASSIGN_OR_RETURN(variant, ParseVariant(Cell(columns.variant)));
    } else if (columns.side < 0 && columns.variant < 0 && !variant_) {
      return absl::UnimplementedError("rows of FEN and true or false need --variant");
    }
    ASSIGN_OR_RETURN(const Position pos, ReadFenCell(Cell(columns.fen), variant));
    const std::string_view side_name = Cell(columns.side);
    const std::optional<Color> side = columns.side < 0 ? Opponent(pos.turn) : ColorNamed(side_name);
    if (!side) {
      return Invalid("the side is ", side_name.empty() ? "missing" : Quoted(side_name),
                     "; write white or black");
    }
    ASSIGN_OR_RETURN(const Expectation expected, ReadAnswer(columns));
    file_.fixtures.push_back({pos, *side, expected, line_});
    return absl::OkStatus();
  }

  std::optional<Variant> variant_;
  TableRow row_;
  int line_ = 0;  // Where it begins.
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
