#include "adjudicator/formats/tables/fen_record.h"

#include <algorithm>

#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr std::string_view kColumnBreaks = " \t,;|\"'";

// Removes the first word from `rest`.
std::string_view TakeColumnWord(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(kColumnBreaks), rest.size()));
  const std::string_view word = rest.substr(0, rest.find_first_of(kColumnBreaks));
  rest.remove_prefix(word.size());
  return word;
}

bool IsLink(std::string_view word) { return word.starts_with("http"); }
bool IsBoard(std::string_view word) {
  return std::ranges::count(word, '/') >= 7 && !IsLink(word) && word[0] != '/';
}
bool NamesColor(std::string_view word) {
  return SameLetters(word, "white") || SameLetters(word, "black");
}

}  // namespace

bool HasFen(std::string_view line) {
  while (!line.empty()) {
    if (IsBoard(TakeColumnWord(line))) return true;
  }
  return false;
}

GameRecord RecordOfFenLine(std::string_view line) {
  GameRecord record;
  record.origin = Origin::kFenList;
  record.termination = Termination::kFlag;
  int fields = 0;  // Of the FEN, so far.
  bool in_fen = false;
  for (std::string_view rest = line; !rest.empty();) {
    const bool same_column = rest[0] == ' ';
    const std::string_view word = TakeColumnWord(rest);
    if (word.empty()) break;
    const bool counter = word.find_first_not_of("0123456789+") == std::string_view::npos;
    in_fen = in_fen && same_column && !NamesColor(word) && !IsLink(word) &&
             (fields < 4 || (counter && (fields < 6 || word.find('+') != std::string_view::npos)) ||
              (counter && fields == 6 && record.fen.find('+') != std::string_view::npos));
    if (fields == 0 && IsBoard(word)) {
      const std::string_view before = line.substr(0, word.data() - line.data());
      const std::string_view name = before.substr(0, before.find_last_not_of(kColumnBreaks) + 1);
      if (ParseVariant(name).ok()) record.variant = name;
      record.fen = word;
      in_fen = true;
    }
    if (in_fen) {
      record.fen = {record.fen.begin(), word.end()};
      ++fields;
    } else if (IsLink(word)) {
      record.site = word;
    } else if (fields > 0 && NamesColor(word) && record.result == GameResult::kUnknown) {
      record.result = WinFor(SameLetters(word, "white") ? kWhite : kBlack);
    }
  }
  if (fields == 0) {
    record.termination = Termination::kOther;
    record.status = absl::InvalidArgumentError("there is no FEN in the line " + Quoted(line));
  }
  return record;
}

}  // namespace flagfall
