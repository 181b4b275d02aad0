// Mating patterns written out: for people, for programs, for the docs and for the table itself.
#pragma once

#include <span>
#include <string>

#include "adjudicator/material/horde/patterns.h"

namespace flagfall {

// Patterns under the white material that is to form them.
struct PatternGroup {
  Army white;
  std::vector<HordePattern> patterns;
};

PatternGroup GroupFor(const Army& white, std::span<const HordePattern> patterns);
// A group for each white army of `patterns`, leaving out mirror images, and one for the lone pawn.
std::vector<PatternGroup> AllGroups(std::span<const HordePattern> patterns);

std::string PatternDiagrams(std::span<const PatternGroup> groups);
std::string PatternJson(std::span<const PatternGroup> groups);
std::string PatternMarkdown(std::span<const PatternGroup> groups);
// The contents of table.inc.
std::string HordeTableSource(std::span<const HordePattern> patterns);

}  // namespace flagfall
