#include "adjudicator/formats/piece_letters.h"

#include <algorithm>
#include <set>
#include <vector>

#include "absl/strings/ascii.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr std::string_view kEnglish = "KQRBN";

std::vector<std::string> SplitLetters(std::string_view letters) {
  const bool commas = letters.find(',') != std::string_view::npos;
  std::vector<std::string> names(commas ? 1 : 0);
  for (const char byte : letters) {
    const bool continues_character = (byte & 0xC0) == 0x80 && !names.empty();
    if (commas ? byte == ',' : !continues_character) names.emplace_back();
    if (byte == ',' || byte == ' ') continue;
    // A small letter at the front would be taken for a pawn's file.
    names.back() += names.back().empty() ? absl::ascii_toupper(byte) : byte;
  }
  return names;
}

}  // namespace

absl::StatusOr<PieceLetters> PieceLetters::Parse(std::string_view letters) {
  const std::vector<std::string> names = SplitLetters(letters);
  const auto is_name = [](const std::string& name) {
    return !name.empty() && name != "O" && std::ranges::all_of(name, [](char byte) {
      return IsLetter(byte) || (byte & 0x80) != 0;
    });
  };
  if (names.size() != kEnglish.size() || !std::ranges::all_of(names, is_name) ||
      std::set(names.begin(), names.end()).size() != names.size()) {
    return Invalid(Quoted(letters),
                   " is not five different letters for king, queen, rook, bishop and knight, "
                   "such as KDTLS (German) or RDTFC (French)");
  }
  PieceLetters parsed;
  std::ranges::copy(names, parsed.letters_.begin());
  return parsed;
}

std::string PieceLetters::ToEnglish(std::string_view move) const {
  std::string english;
  while (!move.empty()) {
    char letter = move[0];
    size_t length = 0;
    for (size_t piece = 0; piece < letters_.size(); ++piece) {
      if (letters_[piece].size() > length && move.starts_with(letters_[piece])) {
        letter = kEnglish[piece];
        length = letters_[piece].size();
      }
    }
    english += letter;
    move.remove_prefix(std::max<size_t>(length, 1));
  }
  return english;
}

}  // namespace flagfall
