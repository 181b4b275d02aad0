#include "tests/prover/soundness/examiner.h"

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/certifier/certifier.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"
#include "adjudicator/verifier/verifier.h"

namespace flagfall {
namespace {

constexpr int64_t kMostQuestionsWithoutProof = 200'000;
constexpr size_t kMostFaults = 10;

bool IsWinningLine(const Question& question, std::span<const Move> line) {
  Position pos = question.pos;
  for (Move move : line) {
    if (question.move_limit > 0 && pos.halfmove_clock >= question.move_limit) return false;
    if (!IsLegal(pos, move)) return false;
    Play(pos, move);
  }
  return EndingOf(pos).IsWonBy(question.winner);
}

size_t Fingerprint(const Question& question) {
  const Position& pos = question.pos;
  return absl::HashOf(pos.by_color, pos.by_role, pos.promoted, pos.pockets, pos.checks_needed,
                      pos.castling_files, pos.en_passant, pos.turn, question.winner,
                      question.move_limit, question.move_limit ? pos.halfmove_clock : 0);
}

}  // namespace

Examiner::Examiner(Analyzer analyzer, size_t state_limit)
    : analyzer_(std::move(analyzer)), state_limit_(state_limit) {}

void Examiner::Examine(const Question& question) {
  const Analysis analysis = Ask(question);
  if (analysis.verdict() == Verdict::kUnwinnable) TestProof(question, analysis);
}

void Examiner::Fuzz(Breeder& breeder, int64_t proofs) {
  absl::flat_hash_set<size_t> asked;
  for (int64_t barren = 0; findings_.proofs < proofs && barren < kMostQuestionsWithoutProof;
       ++barren) {
    const Question question = breeder.Next();
    if (!asked.insert(Fingerprint(question)).second) continue;
    const Analysis analysis = Ask(question);
    if (analysis.verdict() != Verdict::kUnwinnable || HasHadItsShare(analysis.reason())) continue;
    TestProof(question, analysis);
    if (findings_.faults.size() >= kMostFaults) return;
    breeder.Keep(question, analysis.reason());
    barren = 0;
  }
}

Analysis Examiner::Ask(const Question& question) {
  Analysis analysis = analyzer_(question);
  ++findings_.questions;
  if (analysis.verdict() == Verdict::kWinnable) {
    ++findings_.lines;
    if (!IsWinningLine(question, analysis.line())) {
      Report("bad line", question, analysis, analysis.line());
    }
  }
  return analysis;
}

void Examiner::TestProof(const Question& question, const Analysis& analysis) {
  ++findings_.proofs;
  ProofCounts& counts = findings_.by_reason[analysis.reason()];
  std::vector<Move> line;
  switch (Search(question, line)) {
    case PlainSearch::kNoWin:
      ++counts.complete;
      break;
    case PlainSearch::kNoWinSoFar:
      ++counts.up_to_limit;
      break;
    case PlainSearch::kWin:
      ++counts.refuted;
      Report("false draw", question, analysis, line);
      break;
  }
  // Ample for a true proof. The certifier would follow a false one through millions of positions.
  MemoryPool memory((4 << 20) + 1024 * analysis.nodes);
  const absl::StatusOr<v1::Certificate> certificate =
      Certify(question.pos, QueryOf(question), *analysis.proof(), memory);
  const absl::Status verdict =
      certificate.ok() ? verifier::Verify(*certificate) : certificate.status();
  counts.accepted += verdict.ok();
  if (!verdict.ok()) Report("rejected", question, analysis, {}, std::string(verdict.message()));
}

// With kWin, `line` has the moves.
PlainSearch::Outcome Examiner::Search(const Question& question, std::vector<Move>& line) {
  if (state_limit_ == 0) return PlainSearch::kNoWinSoFar;
  const PlainSearch::Outcome outcome = search_.Run(question, state_limit_);
  if (outcome == PlainSearch::kNoWin) return outcome;
  line = search_.Line();
  if (outcome == PlainSearch::kWin || (!line.empty() && FindsWinAfter(question, line))) {
    return PlainSearch::kWin;
  }
  line.clear();
  return FindsWinAfter(question, line) ? PlainSearch::kWin : PlainSearch::kNoWinSoFar;
}

// A wall that falls may leave the mate too far off for plain search, but not for the prover, whose
// faulty rule may not come into play there. Its line counts only if it replays.
bool Examiner::FindsWinAfter(const Question& question, std::vector<Move>& line) {
  Position pos = question.pos;
  for (Move move : line) Play(pos, move);
  const Analysis analysis = second_opinion_.Analyze(
      pos, {.winner = question.winner,
            .limits = {.max_nodes = std::min<uint64_t>(state_limit_, 100'000),
                       .move_limit = question.move_limit}});
  line.insert(line.end(), analysis.line().begin(), analysis.line().end());
  return analysis.verdict() == Verdict::kWinnable && IsWinningLine(question, line);
}

// Cheap kinds of proof are so plentiful that they would crowd out the delicate ones.
bool Examiner::HasHadItsShare(Reason reason) {
  const int percent = reason == Reason::kGameOver    ? 2
                      : reason == Reason::kMoveLimit ? 10
                      : reason == Reason::kMaterial  ? 20
                                                     : 100;
  return findings_.by_reason[reason].Total() > 10 + findings_.proofs * percent / 100;
}

void Examiner::Report(const std::string& fault, const Question& question, const Analysis& analysis,
                      std::span<const Move> line, const std::string& detail) {
  std::string text =
      absl::StrCat(fault, "\t", VariantKey(question.pos.variant), "\t", WriteFen(question.pos),
                   "\t", ColorName(question.winner), "\t", ReasonKey(analysis.reason()), "\tlimit ",
                   question.move_limit, "\t");
  for (Move move : line) absl::StrAppend(&text, WriteUci(question.pos.variant, move), " ");
  if (detail.empty()) text.pop_back();
  text += detail;
  findings_.faults.push_back(std::move(text));
}

}  // namespace flagfall
