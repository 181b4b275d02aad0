#include "adjudicator/engine/engine.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/engine/analysis_message.h"
#include "adjudicator/engine/evidence.h"
#include "adjudicator/engine/read_request.h"
#include "adjudicator/engine/ruling_message.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/prover.h"
#include "adjudicator/rules/adjudicate.h"
#include "adjudicator/version.h"

namespace flagfall {
namespace {

v1::ErrorCode ErrorCodeOf(const absl::Status& status) {
  if (absl::IsOutOfRange(status)) return v1::ERROR_CODE_TOO_LARGE;
  return absl::IsUnimplemented(status) ? v1::ERROR_CODE_UNSUPPORTED
                                       : v1::ERROR_CODE_INVALID_ARGUMENT;
}

// Returns the budget that `limits` had before.
uint64_t Restrict(SearchLimits& limits, const Allowance& allowance) {
  limits.deadline = allowance.deadline;
  limits.stop = allowance.stop;
  return std::exchange(limits.max_nodes, std::min(limits.max_nodes, allowance.node_cap));
}

Attempt AttemptBy(const EvidenceGatherer& analyst, SearchEnd end, uint64_t budget) {
  return {analyst.put_off_shortening() ? SearchEnd::kOutOfNodes : end, budget,
          analyst.rejected_proofs()};
}

}  // namespace

class Engine::Workspace {
 public:
  Workspace(const EngineOptions& options, MemoryPool& memory)
      : options_(options), memory_(memory), prover_(memory) {}

  absl::StatusOr<Attempt> Try(const v1::Request& request, const Allowance& allowance,
                              v1::Response& response) {
    if (request.has_info()) {
      Describe(*response.mutable_info());
      return Attempt{};
    }
    if (request.kind_case() == v1::Request::KIND_NOT_SET) {
      return absl::InvalidArgumentError("request: needs one of adjudicate, analyze and info");
    }
    const absl::StatusOr<GameState> game = ReadGame(request.game(), played_);
    if (!game.ok()) return game.status();
    return request.has_adjudicate()
               ? Rule(request, *game, allowance, *response.mutable_ruling())
               : Analyze(request, game->position(), allowance, *response.mutable_analysis());
  }

 private:
  void Describe(v1::Info& info) const {
    info.set_version(kVersion);
    for (Variant variant : kVariants) info.add_variants(VariantKey(variant));
    for (RuleBook book : kRuleBooks) info.add_rule_books(RuleBookKey(book));
    info.set_default_rules(ToProto(options_.rules));
    info.set_shadow(options_.shadow.has_value());
    if (options_.shadow) info.set_shadow_rules(ToProto(*options_.shadow));
    info.set_verify(options_.verify);
  }

  template <typename Question>
  EvidenceWanted WantedBy(const Question& asked, const Allowance& allowance,
                          uint64_t budget) const {
    return {.for_people = asked.shorten(),
            .certificate = asked.certificate(),
            .verify = options_.verify,
            .in_haste = allowance.node_cap < budget};
  }

  absl::StatusOr<Attempt> Analyze(const v1::Request& request, const Position& pos,
                                  const Allowance& allowance, v1::Analysis& out) {
    absl::StatusOr<Query> query = ReadQuery(request);
    if (!query.ok()) return query.status();
    const uint64_t budget = Restrict(query->limits, allowance);
    EvidenceGatherer analyst(prover_, WantedBy(request.analyze(), allowance, budget), memory_);
    const Analysis analysis = analyst.Analyze(pos, *query);
    ToProto(analysis, pos, query->winner, out);
    analyst.AddEvidence(out);
    return AttemptBy(analyst, SearchEndOf(analysis), budget);
  }

  absl::StatusOr<Attempt> Rule(const v1::Request& request, const GameState& game,
                               const Allowance& allowance, v1::Ruling& out) {
    absl::StatusOr<Incident> incident = ReadIncident(request, game);
    if (!incident.ok()) return incident.status();
    const uint64_t budget = Restrict(incident->limits, allowance);
    incident->moves_cleared = allowance.moves_cleared;
    const RuleBook book = FromProto(request.adjudicate().rules()).value_or(options_.rules);
    EvidenceGatherer analyst(prover_, WantedBy(request.adjudicate(), allowance, budget), memory_);
    const absl::StatusOr<Ruling> ruling = Adjudicate(book, *incident, analyst);
    if (!ruling.ok()) {
      return absl::Status(ruling.status().code(),
                          absl::StrCat("adjudicate.rules: ", ruling.status().message()));
    }
    ToProto(*ruling, game.position(), out);
    analyst.AddEvidence(out);
    const bool shadowed =
        options_.shadow && book == options_.rules && ruling->search_end != SearchEnd::kInterrupted;
    const SearchEnd shadow_end =
        shadowed ? AddShadow(*incident, analyst, out) : SearchEnd::kComplete;
    return AttemptBy(analyst, shadow_end == SearchEnd::kComplete ? ruling->search_end : shadow_end,
                     budget);
  }

  SearchEnd AddShadow(const Incident& incident, EvidenceGatherer& analyst, v1::Ruling& out) {
    const absl::StatusOr<Ruling> shadow = Adjudicate(*options_.shadow, incident, analyst);
    if (!shadow.ok()) return SearchEnd::kComplete;
    if (shadow->search_end == SearchEnd::kInterrupted) {
      out.set_shadow_cut_short(true);
    } else if (shadow->Result() != out.result()) {
      ToProto(*shadow, incident.game.position(), *out.mutable_shadow());
      analyst.AddEvidence(*out.mutable_shadow());
    }
    return shadow->search_end;
  }

  const EngineOptions options_;
  MemoryPool& memory_;
  Prover prover_;
  PlayedMoves played_;
};

Engine::Engine(const EngineOptions& options, MemoryPool& memory)
    : workspace_(std::make_unique<Workspace>(options, memory)) {}

Engine::~Engine() = default;

v1::Response Engine::Respond(const v1::Request& request, const std::atomic<bool>* stop) {
  Allowance allowance{.stop = stop};
  if (request.deadline_ms() != 0) {
    allowance.deadline =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(request.deadline_ms());
  }
  v1::Response response;
  Try(request, allowance, response);
  return response;
}

Attempt Engine::Try(const v1::Request& request, const Allowance& allowance,
                    v1::Response& response) {
  response.Clear();
  response.set_id(request.id());
  const absl::StatusOr<Attempt> attempt = workspace_->Try(request, allowance, response);
  if (attempt.ok()) return *attempt;
  response.mutable_error()->set_code(ErrorCodeOf(attempt.status()));
  response.mutable_error()->set_message(std::string(attempt.status().message()));
  return {};
}

}  // namespace flagfall
