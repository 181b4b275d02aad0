#include "adjudicator/material/horde/text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"

namespace flagfall {

PatternGroup GroupFor(const Army& white, std::span<const HordePattern> patterns) {
  return {white, PatternsFor(white, patterns)};
}

std::vector<PatternGroup> AllGroups(std::span<const HordePattern> patterns) {
  std::vector<PatternGroup> groups;
  const auto add = [&](const Army& white) {
    const auto covers = [&](const PatternGroup& group) {
      return group.white == white || group.white == white.WithShadesSwapped();
    };
    if (std::ranges::none_of(groups, covers)) groups.push_back(GroupFor(white, patterns));
  };
  for (const HordePattern& pattern : patterns) {
    if (pattern.white.Size() > 1) add(Army::Spelt("P"));
    add(pattern.white);
  }
  return groups;
}

std::string PatternDiagrams(std::span<const PatternGroup> groups) {
  std::string text;
  for (const PatternGroup& group : groups) {
    absl::StrAppend(&text, text.empty() ? "" : "\n", "== White has ", DescribeArmy(group.white),
                    "\n");
    for (const HordePattern& pattern : group.patterns) {
      absl::StrAppend(&text, "\nBlack needs ", DescribeArmy(pattern.black), " besides the king");
      if (pattern.white != group.white) {
        absl::StrAppend(&text, "; White mates with ", DescribeArmy(pattern.white));
      }
      absl::StrAppend(&text, ".\n", DrawBoard(pattern.mate), "  ", WriteFen(pattern.mate),
                      "\n  after ", WriteSanLine(pattern.start, pattern.line), " from ",
                      WriteFen(pattern.start), "\n");
    }
  }
  return text;
}

// No value can hold a character that JSON would escape.
std::string PatternJson(std::span<const PatternGroup> groups) {
  std::vector<std::string> objects;
  for (const PatternGroup& group : groups) {
    for (const HordePattern& pattern : group.patterns) {
      objects.push_back(absl::StrFormat(
          R"(  {"white":"%s","black":"%s","fen":"%s","start":"%s","line":["%s","%s"]})",
          group.white.Letters(), pattern.black.Letters(), WriteFen(pattern.mate),
          WriteFen(pattern.start), WriteUci(Variant::kHorde, pattern.line[0]),
          WriteUci(Variant::kHorde, pattern.line[1])));
    }
  }
  return absl::StrCat("[\n", absl::StrJoin(objects, ",\n"), "\n]\n");
}

std::string PatternMarkdown(std::span<const PatternGroup> groups) {
  std::string text = "| White has | Black needs one of |\n|---|---|\n";
  std::vector<std::string> unaided;
  for (const PatternGroup& group : groups) {
    std::vector<std::string> needs;
    needs.reserve(group.patterns.size());
    for (const HordePattern& pattern : group.patterns) needs.push_back(pattern.black.Letters());
    if (needs.size() == 1 && needs[0].empty()) {
      unaided.push_back(group.white.Letters());
    } else {
      absl::StrAppend(&text, "| ", group.white.Letters(), " | ", absl::StrJoin(needs, ", "),
                      " |\n");
    }
  }
  if (!unaided.empty())
    absl::StrAppend(&text, "| ", absl::StrJoin(unaided, ", "), " | nothing |\n");
  return text;
}

std::string HordeTableSource(std::span<const HordePattern> patterns) {
  std::string text =
      "// Written by `flagfall horde patterns --format source`. A test fails if it is out of "
      "date.\n"
      "// White's men, Black's men besides the king, and a mate that they form.\n";
  for (const HordePattern& pattern : patterns) {
    absl::StrAppendFormat(&text, "{\"%s\", \"%s\", \"%s\"},\n", pattern.white.Letters(),
                          pattern.black.Letters(), WriteFen(pattern.mate));
  }
  return text;
}

}  // namespace flagfall
