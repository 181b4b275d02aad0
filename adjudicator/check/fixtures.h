// Checks that the expectations which a repository keeps, as position files or PGN, are true.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "adjudicator/check/against.h"
#include "adjudicator/check/outcome.h"
#include "adjudicator/formats/piece_letters.h"

namespace flagfall {

struct FixtureOptions {
  // By default position files are held to the truth, which is FIDE's rule, and PGN to the audit.
  std::optional<RuleBook> rules = std::nullopt;
  std::optional<Variant> variant = std::nullopt;  // For rows that name none.
  std::optional<PieceLetters> piece_letters = std::nullopt;
  // Below full effort, "winnable" passes unless it is disproved.
  Effort effort = Effort::kFull;
  uint64_t max_nodes = kAnalysisNodes;
  int threads = 1;
  bool skip_unrelated = false;  // A file that is not PGN and has rows, but no answers, passes.
  Against* against = nullptr;   // If set, its child is asked about the rows too.

  RuleBook book() const { return rules.value_or(RuleBook::kFide); }
};

// Streams the file, and tells PGN from position files by the name and the text. Every failure is an
// outcome, and a file with nothing to check is a warning.
void CheckFile(const std::string& path, const FixtureOptions& options, const OutcomeSink& sink);

}  // namespace flagfall
