#include "adjudicator/engine/engine.h"

#include <algorithm>
#include <new>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "adjudicator/base/memory_share.h"
#include "adjudicator/base/status.h"
#include "adjudicator/certifier/certifier.h"
#include "adjudicator/prover/prover.h"
#include "adjudicator/rules/adjudicate.h"
#include "adjudicator/verifier/given.h"
#include "adjudicator/verifier/verifier.h"

namespace flagfall {
namespace {

// A ruling gets the quick proofs and this much search even when its deadline has passed.
constexpr uint64_t kNodesDespiteDeadline = 1'000;
// Most of the gain from shortening comes from its first nodes.
constexpr uint64_t kFirstShorteningNodes = 8'000;
constexpr size_t kLongestEasyLine = 20;

SearchLimits Uninterrupted(const SearchLimits& limits) {
  return {limits.max_nodes, limits.move_limit};
}

// Whether an answer to `asked` also serves for `query`.
bool Serves(const Query& asked, const Analysis& answer, const Query& query) {
  if (asked.winner != query.winner || asked.limits.move_limit != query.limits.move_limit) {
    return false;
  }
  return answer.verdict() != Verdict::kUndetermined ||
         (asked.effort >= query.effort && asked.limits.max_nodes >= query.limits.max_nodes);
}

absl::Status VerifyWithin(const v1::Certificate& certificate, const SearchLimits& limits,
                          MemoryPool& memory) {
  size_t held = 0;
  const absl::Cleanup give_back = [&] { memory.Give(held); };
  return verifier::Verify(certificate, {.interrupted = [&] { return limits.IsInterrupted(); },
                                        .take_memory =
                                            [&](size_t bytes) {
                                              const bool granted = memory.Take(bytes);
                                              held += granted ? bytes : 0;
                                              return granted;
                                            }});
}

absl::Status CheckIsAbout(const std::optional<GivenGame>& given,
                          const v1::Certificate& certificate) {
  if (!given) return absl::OkStatus();
  std::vector<verifier::GivenMove> moves;
  moves.reserve(given->moves.size());
  for (Move move : given->moves) moves.push_back({move.from, move.to, move.role});
  return verifier::CheckClaim(certificate.variant(), given->fen, moves, certificate.fen());
}

}  // namespace

struct Engine::Workspace {
  Workspace(const EngineOptions& options, MemoryPool& pool)
      : verify(options.verify), memory(pool) {}

  const bool verify;
  MemoryShare memory;
  Prover prover{memory};
};

Engine::Engine(const EngineOptions& options, MemoryPool& memory)
    : workspace_(std::make_unique<Workspace>(options, memory)) {}

Engine::Engine(Engine&& other) noexcept = default;
Engine::~Engine() = default;

bool Inquiry::IsTrial(const SearchLimits& limits) const {
  return trial_.end || trial_.node_cap < limits.max_nodes;
}

SearchLimits Inquiry::WithinTrial(SearchLimits limits) const {
  limits.max_nodes = std::min(limits.max_nodes, trial_.node_cap);
  if (trial_.end) limits.deadline = std::min(*trial_.end, limits.deadline.value_or(*trial_.end));
  return limits;
}

void Inquiry::NoteInterrupted(const SearchLimits& limits) {
  hindrance_ =
      std::max(hindrance_, IsTrial(limits) ? Hindrance::kTrialEnded : Hindrance::kInterrupted);
}

void Inquiry::NoteOutOfNodes(const SearchLimits& limits) {
  if (trial_.node_cap < limits.max_nodes) hindrance_ = Hindrance::kTrialEnded;
}

template <typename Work>
auto Inquiry::WithMemory(const SearchLimits& limits, Work work) {
  MemoryShare& memory = workspace_->memory;
  memory.Begin();
  auto result = work();
  memory.End();
  if (!memory.was_refused()) return result;
  if (!IsTrial(limits)) {
    memory.Begin();
    workspace_->prover.ReleaseMemory();
    memory.BeginAsWaiter(limits);
    const absl::Cleanup end = [&] { memory.End(); };
    result = work();
    if (!memory.was_refused()) return result;
    if (!limits.IsInterrupted()) hindrance_ = std::max(hindrance_, Hindrance::kMemory);
  }
  NoteInterrupted(limits);
  return result;
}

Analysis Inquiry::Search(const Query& query) {
  const Query capped = {query.winner, query.effort, WithinTrial(query.limits)};
  return WithMemory(query.limits, [&] { return workspace_->prover.Analyze(pos_, capped); });
}

Inquiry::Answer& Inquiry::AnswerTo(const Query& query, bool is_for_ruling) {
  for (Answer& known : answers_) {
    if (Serves(known.query, known.analysis, query)) return known;
  }
  Answer& answer = answers_.emplace_front(Answer{query, Search(query)});
  if (is_for_ruling && answer.analysis.IsCutShort() && hindrance_ <= Hindrance::kInterrupted &&
      !IsTrial(query.limits)) {
    Query least = {query.winner, query.effort, Uninterrupted(query.limits)};
    least.limits.max_nodes = std::min(least.limits.max_nodes, kNodesDespiteDeadline);
    Analysis analysis = Search(least);
    if (analysis.reason() != Reason::kOutOfNodes) answer.analysis = std::move(analysis);
  }
  if (workspace_->verify && answer.analysis.proof()) Check(answer);
  if (answer.analysis.IsCutShort()) NoteInterrupted(query.limits);
  if (answer.analysis.reason() == Reason::kOutOfNodes) NoteOutOfNodes(query.limits);
  return answer;
}

// Makes the certificate and, unless checking is off, withdraws a proof that is not accepted.
void Inquiry::Check(Answer& answer) {
  Query query = answer.query;
  const bool is_cheap =
      query.effort != Effort::kFull || answer.analysis.nodes <= kNodesDespiteDeadline;
  if (is_cheap) query.limits = Uninterrupted(query.limits);
  const SearchLimits limits = std::exchange(query.limits, WithinTrial(query.limits));
  MemoryShare& memory = workspace_->memory;
  answer.certificate = WithMemory(limits, [&]() -> Certified {
    try {
      ASSIGN_OR_RETURN(v1::Certificate made,
                       Certify(pos_, query, *answer.analysis.proof(), memory));
      if (workspace_->verify) {
        RETURN_IF_ERROR(VerifyWithin(made, query.limits, memory));
        if (given_) RETURN_IF_ERROR(CheckIsAbout(given_(), made));
      }
      return std::make_shared<const v1::Certificate>(std::move(made));
    } catch (const std::bad_alloc&) {
      // Outside the search tables, a failed allocation throws.
      memory.NoteFailure();
      return absl::ResourceExhaustedError("the memory ran out");
    }
  });
  if (answer.certificate->ok()) return;
  const bool was_stopped = absl::IsCancelled(answer.certificate->status());
  if (was_stopped) NoteInterrupted(limits);
  if (!workspace_->verify) return;
  answer.analysis.outcome = was_stopped            ? Undetermined::kInterrupted
                            : memory.was_refused() ? Undetermined::kOutOfMemory
                                                   : Undetermined::kNotVerified;
  rejected_proofs_ += !answer.analysis.IsCutShort();
}

void Inquiry::Shorten(Answer& answer, Wanted::Lines lines) {
  if (lines <= answer.lines || answer.analysis.line().empty()) return;
  const Query& query = answer.query;
  if (IsTrial(query.limits)) return NoteInterrupted(query.limits);
  const auto shorten = [&](uint64_t nodes) {
    answer.analysis.outcome = Win{WithMemory(query.limits, [&] {
      return workspace_->prover.Shorten(pos_, query, answer.analysis.line(), nodes);
    })};
  };
  if (lines == Wanted::kShorter) shorten(kFirstShorteningNodes);
  if (lines == Wanted::kShortest || answer.analysis.line().size() > kLongestEasyLine) {
    shorten(kShorteningNodes);
  }
  answer.lines = lines;
  if (query.limits.IsInterrupted()) NoteInterrupted(query.limits);
}

Evidence Inquiry::EvidenceOf(Answer& answer, const Wanted& wanted) {
  Shorten(answer, wanted.lines);
  Evidence evidence = Evidence::Of(pos_, answer.query.winner, answer.analysis);
  if (!answer.analysis.proof()) return evidence;
  evidence.verified = workspace_->verify;
  if (wanted.certificate) {
    if (!answer.certificate) Check(answer);
    evidence.certificate = answer.certificate->value_or(nullptr);
    evidence.no_certificate = std::string(answer.certificate->status().message());
  }
  if (wanted.lines != Wanted::kAsFound) {
    const SearchLimits& limits = answer.query.limits;
    const Query query = {answer.query.winner, Effort::kQuick, WithinTrial(limits)};
    evidence.forced = WithMemory(limits, [&] {
      return ListForcedLines(pos_, query, *answer.analysis.proof(), workspace_->prover);
    });
    if (query.limits.IsInterrupted()) NoteInterrupted(limits);
    std::string only_line = ExplainOnlyLine(pos_, evidence.forced);
    if (!only_line.empty()) evidence.explanation = std::move(only_line);
  }
  return evidence;
}

const Analysis& Inquiry::Decide(const Query& query) { return AnswerTo(query).analysis; }

Evidence Inquiry::Explain(const Query& query, const Wanted& wanted) {
  return EvidenceOf(AnswerTo(query), wanted);
}

// What a rule book is given to ask.
class Inquiry::BookAnalyst final : public Analyst {
 public:
  BookAnalyst(Inquiry& inquiry, Wanted::Lines lines) : inquiry_(inquiry), lines_(lines) {}

  Analysis Analyze(const Query& query) override {
    Answer& answer = inquiry_.AnswerTo(query, /*is_for_ruling=*/true);
    inquiry_.Shorten(answer, lines_);
    last_answers_[query.winner] = &answer;
    return answer.analysis;
  }

  ForcedWin FindForcedWin(Color winner, const SearchLimits& limits) override {
    ForcedWin win = inquiry_.WithMemory(limits, [&] {
      return SearchForcedWin(inquiry_.pos_, winner, inquiry_.WithinTrial(limits),
                             inquiry_.workspace_->memory);
    });
    if (win.report.finding == WinReport::kOutOfNodes) inquiry_.NoteOutOfNodes(limits);
    if (win.report.finding == WinReport::kInterrupted) inquiry_.NoteInterrupted(limits);
    return win;
  }

  Answer& LastAnswerAbout(Color side) { return *last_answers_[side]; }

 private:
  Inquiry& inquiry_;
  Wanted::Lines lines_;
  std::array<Answer*, 2> last_answers_{};
};

absl::StatusOr<Decision> Inquiry::Rule(RuleBook book, const Incident& incident,
                                       const Wanted& wanted) {
  RETURN_IF_ERROR(CheckCovered(book, pos_.variant, incident.event));
  BookAnalyst analyst(*this, wanted.lines);
  Decision decision{Adjudicate(book, incident, analyst)};
  if (hindrance_ == Hindrance::kTrialEnded) return decision;
  for (const std::optional<Color> side : decision.ruling.sides_asked) {
    if (side) decision.evidence.push_back(EvidenceOf(analyst.LastAnswerAbout(*side), wanted));
  }
  return decision;
}

}  // namespace flagfall
