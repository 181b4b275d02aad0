#include "adjudicator/engine/bench/corpus.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <string>

#include "absl/strings/str_split.h"
#include "adjudicator/forced/win_search.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/prover.h"

namespace flagfall {

std::vector<BenchQuestion> BenchCorpus() {
  static constexpr const char* kRows[] = {
#include "adjudicator/engine/bench/corpus.inc"
  };
  std::vector<BenchQuestion> corpus;
  for (const char* row : kRows) {
    const std::vector<std::string> fields = absl::StrSplit(row, '\t');
    corpus.push_back({ParseFen(fields[1], ParseVariant(fields[0]).value()).value(),
                      fields[2] == "white" ? kWhite : kBlack});
  }
  return corpus;
}

BenchRound TimeProver(const std::vector<BenchQuestion>& questions, Query query, int64_t rounds) {
  Prover prover;
  BenchRound best{std::vector(questions.size(), std::numeric_limits<double>::infinity())};
  for (int64_t round = 0; round < rounds; ++round) {
    // Each time includes one reading of the clock.
    auto last = std::chrono::steady_clock::now();
    for (size_t index = 0; index < questions.size(); ++index) {
      query.winner = questions[index].winner;
      const Analysis analysis = prover.Analyze(questions[index].pos, query);
      if (round == 0) {
        best.undetermined += analysis.verdict() == Verdict::kUndetermined;
        best.nodes += analysis.nodes;
      }
      const auto now = std::chrono::steady_clock::now();
      const std::chrono::duration<double, std::micro> taken = now - last;
      best.micros[index] = std::min(best.micros[index], taken.count());
      last = now;
    }
  }
  return best;
}

uint64_t NodeSignature() {
  constexpr SearchLimits kLimits = {.max_nodes = 20'000};
  constexpr SearchLimits kBestPlayLimits = {.max_nodes = 500};
  // Shortening is slow, so it gets a sample.
  constexpr int kRowsPerShortening = 100;
  Prover prover;
  uint64_t signature = 0;
  for (int row = 0; const auto& [pos, winner] : BenchCorpus()) {
    signature += prover.Analyze(pos, {winner, Effort::kQuick}).nodes;
    const Query query{winner, Effort::kFull, kLimits};
    const Analysis analysis = prover.Analyze(pos, query);
    signature += analysis.nodes + analysis.line().size();
    if (row++ % kRowsPerShortening == 0 && analysis.verdict() == Verdict::kWinnable) {
      signature += prover.Shorten(pos, query, analysis.line()).size();
    }
    signature +=
        WinSearch({.winner = winner, .max_moves = 2, .limits = kBestPlayLimits}).Run(pos).nodes;
  }
  return signature;
}

}  // namespace flagfall
