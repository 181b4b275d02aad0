#include "adjudicator/audit/fix/correction.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/formats/ending_words.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// A part of the game's text, and what takes its place.
using Edit = std::pair<std::string_view, std::string>;

struct EndingPhrases {
  const char* tag;
  const char* deed = nullptr;  // Of the player who lost.
};

EndingPhrases PhrasesFor(v1::GameEnd ending) {
  switch (ending) {
    case v1::GAME_END_FLAG:
    case v1::GAME_END_FLAG_OR_LEFT:
      return {"time forfeit", "ran out of time"};
    case v1::GAME_END_LEFT:
      return {"time forfeit", "left the game"};
    case v1::GAME_END_RESIGNATION:
      return {"resignation", "resigned"};
    case v1::GAME_END_ILLEGAL_MOVE:
      return {"illegal move", "made an illegal move"};
    case v1::GAME_END_FORFEIT:
      return {"abandoned"};
    default:
      return {"?"};
  }
}

// Any other words may claim the result, in whatever language.
bool OnlyNamesAnEnding(std::string_view value) {
  return IsWord(value, {"", "timeforfeit", "time", "timeout", "normal", "abandoned", "adjudication",
                        "rulesinfraction", "illegalmove", "death", "emergency", "unterminated",
                        "stalledconnection", "resignation"});
}

// Returns the words that were not understood, for the comment to keep.
std::string CorrectTags(const PgnGame& game, const v1::Finding& finding, std::vector<Edit>& edits) {
  std::string unknown_words;
  for (const auto& [name, written] : game.tags) {
    const std::string_view value = Trim(written);
    if (SameLetters(name, "Result") ||
        (Mentions(name, "result") && ParseGameResult(value) != GameResult::kUnknown)) {
      edits.emplace_back(written, finding.correct_result());
    } else if (Mentions(name, "termination") ? !OnlyNamesAnEnding(value)
                                             : Mentions(name, "result") && SpeaksOfResult(value)) {
      edits.emplace_back(written, PhrasesFor(finding.ending()).tag);
      if (edits.back().second != "?" || value == "?") continue;
      absl::StrAppend(&unknown_words, " The old ", std::string(name), " was \"",
                      absl::StrReplaceAll(std::string(value), {{"}", ")"}}), "\".");
    }
  }
  return unknown_words;
}

// Only a program's short formula goes. A person's note stays, marked as outdated, and so does an
// earlier correction.
std::string WithoutClaims(std::string_view comment) {
  constexpr int kMostWordsOfAFormula = 9;
  std::string kept;
  for (size_t at = 0, end = 0; at < comment.size(); at = end) {
    end =
        std::min({comment.find(',', at + 1), comment.find(". ", at + 1), comment.find("[%", at + 1),
                  std::min(comment.find(']', at), comment.size() - 1) + 1});
    const std::string_view clause = comment.substr(at, end - at);
    if (!SpeaksOfResult(clause)) {
      kept += kept.empty() && clause.starts_with(", ") ? clause.substr(2) : clause;
    } else if (std::ranges::count(Trim(clause), ' ') >= kMostWordsOfAFormula ||
               clause.find(kCorrectionMark) != clause.npos) {
      return std::string("Before the correction: ").append(comment);
    }
  }
  return kept;
}

// All that follows the last move.
std::string_view TailOf(std::string_view movetext) {
  auto start = movetext.begin();
  MainLineReader reader(movetext);
  for (std::string_view move; !(move = reader.Next()).empty();) start = move.end();
  return {start, movetext.end()};
}

void CorrectTail(std::string_view tail, const std::string& comment, const std::string& result,
                 std::vector<Edit>& edits) {
  bool has_marker = false;
  int depth = 0;
  for (size_t at = 0, end = 0; (at = SkipSpace(tail, at)) < tail.size(); at = end) {
    const char first = tail[at];
    depth += (first == '(') - (first == ')');
    end = std::min(first == '{'   ? tail.find('}', at)
                   : first == ';' ? tail.find_first_of("\r\n", at)
                                  : tail.find_first_of(" \t\r\n{(); ", at + 1),
                   tail.size());
    const std::string_view word = tail.substr(at, end - at);
    if (first == '(' || first == ')') end = at + 1;
    end = std::min(end + (first == '{'), tail.size());
    if (depth > 0) continue;
    if (first == '{' || first == ';') {
      const std::string kept = WithoutClaims(word.substr(1));
      if (kept.size() + 1 == word.size()) continue;
      const bool is_gone = first == '{' && std::ranges::none_of(kept, [](char byte) {
                             return IsLetter(byte) || IsDigit(byte);
                           });
      is_gone
          ? edits.emplace_back(tail.substr(at, end - at + tail.substr(end).starts_with(' ')), "")
          : edits.emplace_back(word.substr(1), kept);
    } else if (word == "*" || ParseGameResult(word) != GameResult::kUnknown) {
      edits.emplace_back(word, std::exchange(has_marker, true)
                                   ? result
                                   : absl::StrCat(at == 0 ? " " : "", comment, " ", result));
    }
  }
  if (!has_marker) {
    const bool is_in_remark = tail.find(';', tail.find_last_of("}\n") + 1) != tail.npos;
    edits.emplace_back(tail.substr(tail.size()),
                       absl::StrCat(is_in_remark ? "\n" : " ", comment, " ", result));
  }
}

}  // namespace

std::string ReasonForCorrection(const Finding& finding) {
  const v1::Finding& record = finding.record;
  if (record.kind() == v1::KIND_PLAYED_ON) return "The position was dead before the game ended.";
  const Evidence& evidence = finding.evidence.front();
  const Color side = record.colors_swapped() ? Opponent(evidence.side) : evidence.side;
  std::string reason =
      !record.board_ending().empty()
          ? absl::StrCat("The game was over by ", record.board_ending(), ".")
      : record.kind() == v1::KIND_AGAINST_RULE ? "The rule book says so."
      : evidence.verdict == Verdict::kWinnable
          ? absl::StrCat(ColorName(side), " still had a way to ",
                         HasStandardRules(evidence.pos.variant) ? "mate." : "reach the goal.")
      : record.colors_swapped()
          ? absl::StrCat(ColorName(side), " had no chance left.")
          : absl::StrCat(ColorName(side), " had no chance left: ", evidence.explanation, ".");
  if (finding.late_move) reason.append(" ").append(kLateMoveMark);
  const char* deed = PhrasesFor(record.ending()).deed;
  if (record.ending() == v1::GAME_END_UNKNOWN) reason += " How the game ended is not known.";
  return deed ? absl::StrCat(reason, " ", ColorName(Opponent(side)), " ", deed, ".") : reason;
}

std::string CorrectedGame(const PgnGame& game, const Finding& finding) {
  std::vector<Edit> edits;
  const std::string unknown_words = CorrectTags(game, finding.record, edits);
  const std::string comment =
      absl::StrCat("{", std::string(kCorrectionMark), finding.record.result(), ". ",
                   ReasonForCorrection(finding), unknown_words, "}");
  CorrectTail(TailOf(game.movetext), comment, finding.record.correct_result(), edits);
  std::string text;
  auto done = game.text.begin();
  for (const auto& [old_part, new_part] : edits) {
    text.append(done, old_part.begin()).append(new_part);
    done = old_part.end();
  }
  return text.append(done, game.text.end());
}

}  // namespace flagfall
