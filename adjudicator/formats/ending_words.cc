#include "adjudicator/formats/ending_words.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

// The verdict comes last in an engine's long comment, so only the end is read.
std::string_view EndOf(std::string_view text) {
  constexpr size_t kLongest = 200;
  return text.substr(text.size() - std::min(text.size(), kLongest));
}

// Digits and underscores bind, so that a player's name is one word.
bool IsWordByte(char byte) { return IsLetter(byte) || IsDigit(byte) || byte == '_'; }

// The words of a text in lower case, each between spaces.
class Words {
 public:
  explicit Words(std::string_view text) {
    for (char byte : EndOf(text)) {
      if (IsWordByte(byte)) {
        words_ += Lower(byte);
      } else if (!words_.ends_with(' ')) {
        words_ += ' ';
      }
    }
    if (!words_.ends_with(' ')) words_ += ' ';
  }

  bool Has(std::initializer_list<std::string_view> phrases) const {
    return std::ranges::any_of(
        phrases, [&](std::string_view phrase) { return words_.find(phrase) != std::string::npos; });
  }
  bool Are(std::initializer_list<std::string_view> phrases) const {
    return std::ranges::find(phrases, words_) != phrases.end();
  }

 private:
  std::string words_ = " ";
};

// Values that make up a whole tag or status: PGN's, Lichess's and chess.com's.
std::optional<Termination> TerminationNamed(std::string_view name) {
  using enum Termination;
  static constexpr std::pair<std::string_view, Termination> kNames[] = {
      {"Normal", kNormal},   {"Time forfeit", kFlag}, {"resign", kResignation},
      {"outoftime", kFlag},  {"mate", kOther},        {"draw", kOther},
      {"stalemate", kOther}, {"variantEnd", kOther},  {"created", kOther},
      {"started", kOther},   {"aborted", kOther},     {"insufficientMaterialClaim", kOther},
      {"checkmate", kOther}, {"checkmated", kOther},  {"cheat", kForfeit},
      {"noStart", kForfeit}, {"death", kForfeit},     {"emergency", kForfeit},
      {"?", kUnstated},      {"-", kUnstated}};
  for (const auto& [known, termination] : kNames) {
    if (SameLetters(name, known)) return termination;
  }
  return std::nullopt;
}

bool SayTimeout(const Words& words) {
  return words.Has({" wins on time ", " won on time ", " win on time ", " loses on time ",
                    " lost on time ", " loss on time ", " forfeits on time ", " forfeit on time ",
                    " forfeited on time ", " time forfeit ", " ran out of time ", " by timeout ",
                    " by time and ", " flag fell ", " flag fall ", " overstepped the time ",
                    " exceeded the time ", " zeit berschreitung ", " zeitueberschreitung "}) ||
         words.Are({" time ", " zeit ", " on time ", " timeout ", " time out ", " outoftime ",
                    " out of time ", " timeforfeit ", " time_forfeit ", " flag ", " flagged ",
                    " timevsinsufficient "});
}

Termination OtherEndingIn(const Words& words) {
  if (words.Has({" resigns ", " resigned ", " resignation "})) return Termination::kResignation;
  // A forfeit that may have been on time is not understood well enough to be passed over.
  if (words.Has({" time", " clock", " flag"})) return Termination::kNotUnderstood;
  if (words.Has({" illegal move", " invalid move"})) return Termination::kIllegalMove;
  if (words.Has({" adjudicat"})) return Termination::kAdjudication;
  if (words.Has({" abandoned ", " abandonment ", " disconnect", " stalls ", " stalled ",
                 " infraction ", " forfeit"})) {
    return Termination::kForfeit;
  }
  return Termination::kNotUnderstood;
}

}  // namespace

Termination TerminationInWords(std::string_view text, std::string_view white,
                               std::string_view black) {
  // An annotator's "Time" may follow a clock reading.
  if (text.starts_with("[%")) text = Trim(text.substr(text.find(']') + 1));
  if (text.empty()) return Termination::kUnstated;
  if (const std::optional<Termination> named = TerminationNamed(text)) return *named;
  const Words words(text);
  if (words.Has({" won by resignation "})) return Termination::kResignation;
  if (words.Has({" won game abandoned "})) return Termination::kForfeit;
  if (words.Has({" won by checkmate ", " both players ran out "})) return Termination::kOther;
  if (SayTimeout(words)) return Termination::kFlag;
  if (words.Has({" drawn by ", " draw by "})) return Termination::kOther;
  return OtherEndingIn(Words(WithoutNames(EndOf(text), white, black)));
}

std::optional<Color> FlaggedInWords(std::string_view text) {
  if (!Mentions(EndOf(text), "white") && !Mentions(EndOf(text), "black")) return std::nullopt;
  const Words words(text);
  for (Color color : kColors) {
    const std::string name = color == kWhite ? " white " : " black ";
    if (words.Has({name + "ran out ", name + "loses on time ", name + "lost on time ",
                   name + "forfeits on time "})) {
      return color;
    }
  }
  return std::nullopt;
}

std::string WithoutNames(std::string_view text, std::string_view white, std::string_view black) {
  if (white.size() < black.size()) std::swap(white, black);  // One may begin the other.
  std::string rest;
  for (size_t at = 0; at < text.size();) {
    const auto stands_here = [&](std::string_view name) {
      const size_t end = at + name.size();
      return !name.empty() && SameLetters(text.substr(at, name.size()), name) &&
             (at == 0 || !IsWordByte(text[at - 1])) &&
             (end == text.size() || !IsWordByte(text[end]));
    };
    const size_t length = stands_here(white) ? white.size() : stands_here(black) ? black.size() : 0;
    rest += length > 0 ? "…" : text.substr(at, 1);
    at += std::max<size_t>(length, 1);
  }
  return rest;
}

}  // namespace flagfall
