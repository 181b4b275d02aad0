#include "adjudicator/wording/evidence_text.h"

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

std::string DescribeWin(const Evidence& evidence) {
  if (evidence.line.empty()) return "";
  Position end = evidence.pos;
  for (Move move : evidence.line) end = Played(end, move);
  return absl::StrCat(DescribeLines(evidence), "\nIt ends in ", WriteFen(end), "\n\n",
                      DrawBoard(end));
}

std::string DescribeProof(const Evidence& evidence) {
  const ForcedTree& forced = evidence.forced;
  std::string text;
  // The explanation spells out a single line.
  if (forced.lines.size() > (forced.all_lines ? 1 : 0)) {
    text = absl::StrCat(TitleOfLines(evidence), "\n", DescribeLines(evidence));
  }
  if (evidence.frozen) absl::StrAppend(&text, "\n", DrawEvidence(evidence));
  return evidence.verified ? text + "The independent checker accepts this proof.\n" : text;
}

std::string DescribeMatingPattern(const Evidence& evidence) {
  if (!evidence.mating_pattern) return "";
  return absl::StrCat("\nThe material is sufficient, as these pieces can form the mate ",
                      WriteFen(*evidence.mating_pattern), "\n\n",
                      DrawBoard(*evidence.mating_pattern));
}

}  // namespace

std::string TitleOfLines(const Evidence& evidence) {
  const std::string side = ColorName(evidence.side);
  if (!evidence.line.empty()) return absl::StrCat("One way for ", side, " to win:");
  if (!evidence.forced.all_lines) return absl::StrCat("The main lines; none wins for ", side, ":");
  return evidence.forced.lines.size() == 1
             ? "The only way to go on:"
             : absl::StrCat("Every way to go on; none wins for ", side, ":");
}

std::string DescribeLines(const Evidence& evidence) {
  if (!evidence.line.empty()) return Wrapped("  " + WriteSanLine(evidence.pos, evidence.line), 2);
  std::string text;
  for (const auto& [moves, end] : evidence.forced.lines) {
    text += Wrapped(
        absl::StrCat("  ", WriteSanLine(evidence.pos, moves), ", and ", Printable(end), "."), 4);
  }
  return text;
}

std::string DrawEvidence(const Evidence& evidence) {
  if (!evidence.frozen) return DrawBoard(evidence.pos) + "\n";
  return DrawBlockade(evidence.pos, evidence.frozen,
                      {evidence.regions[kWhite].king, evidence.regions[kBlack].king});
}

std::string DescribeEvidence(const Evidence& evidence) {
  const auto answer = [&](const char* word) {
    return Wrapped(absl::StrCat("Can ", ColorName(evidence.side), " still win? ", word, ": ",
                                evidence.explanation, "."),
                   0);
  };
  if (evidence.verdict == Verdict::kUnwinnable) return answer("No") + DescribeProof(evidence);
  const std::string pattern = DescribeMatingPattern(evidence);
  if (evidence.verdict == Verdict::kWinnable)
    return answer("Yes") + DescribeWin(evidence) + pattern;
  const char* advice =
      evidence.reason == Reason::kOutOfNodes    ? "A larger --max-nodes may settle it.\n"
      : evidence.reason == Reason::kOutOfMemory ? "A larger --memory may settle it.\n"
                                                : "";
  return answer("Undetermined") + advice + pattern;
}

}  // namespace flagfall
