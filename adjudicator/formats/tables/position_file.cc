#include "adjudicator/formats/tables/position_file.h"

#include <algorithm>
#include <initializer_list>

#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/formats/tables/delimited.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// Whatever the case, and whatever stands between the letters.
bool IsWord(std::string_view text, std::initializer_list<std::string_view> words) {
  std::string letters;
  for (char byte : text) {
    if (IsLetter(byte) || IsDigit(byte)) letters += Lower(byte);
  }
  return std::ranges::find(words, letters) != words.end();
}

std::optional<Color> SideNamed(std::string_view text) {
  if (IsWord(text, {"white", "w", "colorwhite"})) return kWhite;
  if (IsWord(text, {"black", "b", "colorblack"})) return kBlack;
  return std::nullopt;
}

bool NamesVariant(std::string_view text) { return !text.empty() && ParseVariant(text).ok(); }

std::optional<bool> TruthNamed(std::string_view text) {
  if (IsWord(text, {"true", "yes", "1"})) return true;
  if (IsWord(text, {"false", "no", "0"})) return false;
  return std::nullopt;
}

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

std::optional<Columns> ColumnsOfHeader(const std::vector<std::string>& names) {
  Columns columns = {
      .variant = ColumnTitled(names, {"variant"}),
      .fen = ColumnTitled(names, {"fen", "position", "epd"}),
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
  // Such as "Final FEN".
  for (int index = 0; columns.fen < 0 && names.size() > 1 && index < std::ssize(names); ++index) {
    if (names[index].find("FEN") != std::string::npos) columns.fen = index;
  }
  if (columns.fen < 0) return std::nullopt;
  return columns;
}

// Without names, the fields are known by their places around the FEN.
Columns ColumnsAround(int fen, const std::vector<std::string>& fields) {
  if (fen == 0 && fields.size() > 1 && TruthNamed(fields[1])) return {-1, fen, -1, 1};
  return {fen - 1, fen, fen + 1, fen + 2};
}

// chasolver's files may follow the FEN with a game's name or a comment.
std::string_view WithoutRemark(std::string_view text) {
  text = text.substr(0, text.find('#'));
  int fields = 0;
  for (absl::string_view field :
       absl::StrSplit(absl::string_view(text.data(), text.size()), ' ', absl::SkipEmpty())) {
    if (++fields > 4 && field.find_first_not_of("0123456789+") != field.npos) {
      return text.substr(0, field.data() - text.data());
    }
  }
  return text;
}

bool IsWhoCanMate(std::string_view text) {
  return text.size() >= 2 && (Lower(text[0]) == 'w' || text[0] == '-') &&
         (Lower(text[1]) == 'b' || text[1] == '-') && (text.size() == 2 || text[2] == ' ');
}

class PositionFileParser {
 public:
  PositionFileParser(std::string_view text, std::optional<Variant> variant)
      : reader_(text), variant_(variant) {}

  PositionFile Run() && {
    while (reader_.Next(row_)) {
      const absl::Status status = ReadRow();
      if (!status.ok()) file_.faults.push_back({row_.line, std::string(status.message())});
      if (absl::IsUnimplemented(status)) break;  // The fault is the whole file's.
    }
    file_.states_answers |= !file_.fixtures.empty();
    return std::move(file_);
  }

 private:
  std::string_view Field(int index) const {
    return index >= 0 && index < std::ssize(row_.fields) ? std::string_view(row_.fields[index])
                                                         : "";
  }

  absl::Status ReadRow() {
    const auto first = std::ranges::find_if_not(row_.fields, &std::string::empty);
    if (first == row_.fields.end()) return absl::OkStatus();
    // A column headed "#" does not make a comment of the header.
    const bool is_comment = first->starts_with("#") || first->starts_with("//");
    if (is_comment && *first != "#") return CheckVersion(*first);
    const auto fen = std::ranges::find_if(row_.fields, LooksLikeFen);
    if (fen == row_.fields.end()) {
      if (ReadHeader()) return absl::OkStatus();
    }
    if (is_comment || first->starts_with("sep=")) return absl::OkStatus();
    if (fen == row_.fields.end() && !header_) {
      return absl::InvalidArgumentError(
          absl::StrCat("no FEN in the row that begins ", Quoted(*first),
                       "; a row is variant, FEN, side and answer, and a comment begins with #"));
    }
    has_rows_ = true;
    file_.states_answers = file_.states_answers || IsWhoCanMate(*first) ||
                           StatesAnswer(header_ ? header_->fen : fen - row_.fields.begin());
    if (header_ && header_->answer >= 0) return ReadFields(WithUnnamedColumns(*header_));
    if (IsWhoCanMate(*first)) return ReadWhoCanMate(*first);
    return ReadFields(
        ColumnsAround(header_ ? header_->fen : fen - row_.fields.begin(), row_.fields));
  }

  // Whether the row is meant as a fixture, even if it is a faulty one.
  bool StatesAnswer(int fen) const {
    const std::string_view answer =
        Field(header_ && header_->answer >= 0 ? header_->answer : fen + 1);
    return IsWord(answer, {"true", "false"}) ||
           (SideNamed(Field(fen + 1)) && NamesVariant(Field(fen - 1))) ||
           std::ranges::any_of(row_.fields, [](const std::string& field) {
             return IsWord(field, {"winnable", "unwinnable"});
           });
  }

  // Under a name that is not known, a variant or a side in its usual place must not be ignored.
  Columns WithUnnamedColumns(Columns columns) const {
    if (columns.variant < 0 && NamesVariant(Field(columns.fen - 1)))
      columns.variant = columns.fen - 1;
    if (columns.side < 0 && SideNamed(Field(columns.fen + 1))) columns.side = columns.fen + 1;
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

  bool ReadHeader() {
    const std::optional<Columns> columns = ColumnsOfHeader(row_.fields);
    if (!columns) return false;
    header_ = columns;
    reader_.UseDelimiter(row_.delimiter);
    if (!has_rows_) file_.faults.clear();  // What stood above was a title.
    return true;
  }

  absl::StatusOr<Position> ReadPosition(std::string_view fen, Variant variant) const {
    if (fen.empty()) return absl::InvalidArgumentError("the FEN is missing");
    absl::StatusOr<Position> pos = ParseFen(fen, variant);
    if (pos.ok()) return pos;
    return absl::InvalidArgumentError(
        absl::StrCat("bad ", VariantKey(variant), " FEN: ", pos.status().message()));
  }

  absl::Status ReadWhoCanMate(std::string_view first) {
    const std::string_view fen = first.size() > 2 ? first.substr(3) : Field(1);
    const auto pos =
        ReadPosition(TrimCell(WithoutRemark(fen)), variant_.value_or(Variant::kStandard));
    if (!pos.ok()) return pos.status();
    for (Color side : kColors) {
      const auto expected = first[side] == '-' ? Expectation::kUnwinnable : Expectation::kWinnable;
      file_.fixtures.push_back({*pos, side, expected, row_.line});
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Expectation> ReadAnswer(const Columns& columns) const {
    const std::string_view answer = Field(columns.answer);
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
    if (columns.side < 0 && IsWord(Field(columns.answer), {"winnable", "unwinnable"})) {
      return absl::UnimplementedError("the header has no column named side");
    }
    if (columns.side < 0 && columns.if_true == Expectation::kNone) columns.AskAboutMaterial();
    absl::StatusOr<Variant> variant = variant_.value_or(Variant::kStandard);
    if (!Field(columns.variant).empty()) {
      variant = ParseVariant(Field(columns.variant));
    } else if (columns.side < 0 && columns.variant < 0 && !variant_) {
      return absl::UnimplementedError("rows of FEN and true or false need --variant");
    }
    if (!variant.ok()) return variant.status();
    const absl::StatusOr<Position> pos = ReadPosition(Field(columns.fen), *variant);
    if (!pos.ok()) return pos.status();
    const std::string_view side_name = Field(columns.side);
    const std::optional<Color> side = columns.side < 0 ? Opponent(pos->turn) : SideNamed(side_name);
    if (!side) {
      return absl::InvalidArgumentError(
          absl::StrCat("the side is ", side_name.empty() ? "missing" : Quoted(side_name),
                       "; write white or black"));
    }
    const absl::StatusOr<Expectation> expected = ReadAnswer(columns);
    if (!expected.ok()) return expected.status();
    file_.fixtures.push_back({*pos, *side, *expected, row_.line});
    return absl::OkStatus();
  }

  DelimitedReader reader_;
  std::optional<Variant> variant_;
  DelimitedRow row_;
  std::optional<Columns> header_;
  bool has_rows_ = false;
  PositionFile file_;
};

}  // namespace

PositionFile ParsePositionFile(std::string_view text, std::optional<Variant> variant) {
  return PositionFileParser(text, variant).Run();
}

absl::StatusOr<std::vector<Fixture>> ReadPositionFile(const std::string& path,
                                                      std::optional<Variant> variant) {
  const absl::StatusOr<std::string> text = ReadTextFile(path);
  if (!text.ok()) {
    return absl::Status(text.status().code(), absl::StrCat(path, ": ", text.status().message()));
  }
  PositionFile file = ParsePositionFile(*text, variant);
  if (file.faults.empty()) return std::move(file.fixtures);
  return absl::InvalidArgumentError(
      absl::StrCat(path, ":", file.faults[0].line, ": ", file.faults[0].message));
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
