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

using Replacement = std::pair<std::string_view, std::string_view>;

std::string ReplaceNames(std::string_view text, Replacement first, Replacement second) {
  // One may begin the other.
  if (first.first.size() < second.first.size()) std::swap(first, second);
  std::string rest;
  for (size_t at = 0; at < text.size();) {
    const auto stands_here = [&](std::string_view name) {
      const size_t end = at + name.size();
      return !name.empty() && SameLetters(text.substr(at, name.size()), name) &&
             (at == 0 || !IsWordByte(text[at - 1])) &&
             (end == text.size() || !IsWordByte(text[end]));
    };
    const Replacement kept = {text.substr(at, 1), text.substr(at, 1)};
    const auto [found, put] = stands_here(first.first)    ? first
                              : stands_here(second.first) ? second
                                                          : kept;
    rest += put;
    at += found.size();
  }
  return rest;
}

Words WithColorsForNames(std::string_view text, std::string_view white, std::string_view black) {
  if (SameLetters(white, black)) return Words(text);
  return Words(ReplaceNames(EndOf(text), {white, "white"}, {black, "black"}));
}

// Nothing if both colours come before one of the phrases, or neither.
std::optional<Color> SubjectOf(const Words& words,
                               std::initializer_list<std::string_view> phrases) {
  const auto is_subject = [&](const std::string& color) {
    return words.Has({color}) && std::ranges::any_of(phrases, [&](std::string_view phrase) {
             return words.Has({color + std::string(phrase)});
           });
  };
  const bool white = is_subject(" white ");
  return white == is_subject(" black ") ? std::nullopt : std::optional(white ? kWhite : kBlack);
}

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
      {"agreed", kOther},    {"repetition", kOther},  {"insufficient", kOther},
      {"50move", kOther},    {"?", kUnstated},        {"-", kUnstated}};
  for (const auto& [known, termination] : kNames) {
    if (SameLetters(name, known)) return termination;
  }
  return std::nullopt;
}

bool SayTimeout(const Words& words) {
  if (words.Has({" nearly lost ", " almost lost ", " nearly ran ", " almost ran ", " have won on ",
                 " have lost on "})) {
    return false;
  }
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
  if (words.Has({" abandoned ", " abandonment ", " disqualif", " by default ", " disconnect",
                 " stalls ", " stalled ", " infraction ", " forfeit"})) {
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

bool GivesAnotherCauseOfDraw(std::string_view text) {
  const Words words(text);
  if (words.Has({" both flags ", " both players ", " both sides ", " double flag", " agreed ",
                 " agreement "})) {
    return true;
  }
  return words.Has({" draw by ", " drawn by "}) &&
         !words.Has({" time", " flag", " material ", " insufficient "});
}

std::optional<Color> LoserInWords(std::string_view text, std::string_view white,
                                  std::string_view black) {
  if (text.empty()) return std::nullopt;
  const Words words = WithColorsForNames(text, white, black);
  if (const std::optional<Color> loser =
          SubjectOf(words, {"ran out ", "loses on time ", "lost on time ", "forfeits on time ",
                            "s flag fell ", "overstepped ", "exceeded the time ", "resigns ",
                            "resigned ", "left the game "})) {
    return loser;
  }
  const std::optional<Color> winner = SubjectOf(words, {"wins on time ", "won on time "});
  return winner ? std::optional(Opponent(*winner)) : std::nullopt;
}

GameResult ResultInWords(std::string_view text, std::string_view white, std::string_view black) {
  const Words words = WithColorsForNames(text, white, black);
  if (words.Has({" draw ", " drawn ", " stalemate "})) return GameResult::kDraw;
  if (const auto winner = SubjectOf(words, {"won ", "wins ", "win "})) return WinFor(*winner);
  const std::optional<Color> loser =
      SubjectOf(words, {"lost ", "loses ", "forfeits ", "resigns ", "resigned "});
  return loser ? WinFor(Opponent(*loser)) : GameResult::kUnknown;
}

bool SpeaksOfResult(std::string_view text) {
  // Only as a word of its own: engines write figures such as "+1.0" and "mb=+0-1+0".
  for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find_first_of(" \t\r\n,.;!()\"", at), text.size());
    if (end - at > 2 && ParseGameResult(text.substr(at, end - at)) != GameResult::kUnknown)
      return true;
  }
  return Words(text).Has({" win ", " wins ", " won ", " victorious ", " loss ", " loses ", " lost ",
                          " forfeits ", " draw ", " drawn "});
}

std::string WithoutNames(std::string_view text, std::string_view white, std::string_view black) {
  return ReplaceNames(text, {white, "…"}, {black, "…"});
}

}  // namespace flagfall
