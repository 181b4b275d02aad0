#include "adjudicator/protocol/handler.h"

#include "adjudicator/base/status.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/read_request.h"
#include "adjudicator/protocol/ruling_message.h"
#include "adjudicator/version.h"

namespace flagfall {
namespace {

v1::ErrorCode ErrorCodeOf(const absl::Status& status) {
  if (absl::IsOutOfRange(status)) return v1::ERROR_CODE_TOO_LARGE;
  if (absl::IsUnavailable(status)) return v1::ERROR_CODE_UNAVAILABLE;
  return absl::IsUnimplemented(status) ? v1::ERROR_CODE_UNSUPPORTED
                                       : v1::ERROR_CODE_INVALID_ARGUMENT;
}

template <typename Question>
Wanted WantedBy(const Question& asked) {
  return {asked.shorten() ? Wanted::kShortest : Wanted::kAsFound, asked.certificate()};
}

}  // namespace

HandlerOptions HandlerOptions::For(std::optional<RuleBook> rules, std::optional<RuleBook> shadow,
                                   bool verify) {
  const bool is_watching = shadow && shadow != RuleBook::kLichess;
  return {rules.value_or(is_watching ? RuleBook::kLichess : kDefaultRuleBook), shadow, verify};
}

void Refuse(const absl::Status& status, v1::Response& response) {
  response.mutable_error()->set_code(ErrorCodeOf(status));
  response.mutable_error()->set_message(std::string(status.message()));
}

v1::Response RequestHandler::Respond(const v1::Request& request, const std::atomic<bool>* stop) {
  Allowance allowance{.stop = stop};
  if (request.deadline_ms() != 0) {
    allowance.deadline =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(request.deadline_ms());
  }
  v1::Response response;
  Try(request, allowance, response);
  return response;
}

Attempt RequestHandler::Try(const v1::Request& request, const Allowance& allowance,
                            v1::Response& response) {
  response.Clear();
  response.set_id(request.id());
  Attempt attempt;
  const absl::Status status = Answer(request, allowance, attempt, response);
  if (!status.ok()) Refuse(status, response);
  return attempt;
}

absl::Status RequestHandler::Answer(const v1::Request& request, const Allowance& allowance,
                                    Attempt& attempt, v1::Response& response) {
  if (request.has_info()) {
    Describe(*response.mutable_info());
    return absl::OkStatus();
  }
  if (request.kind_case() == v1::Request::KIND_NOT_SET) {
    return Invalid("request: needs one of adjudicate, analyze and info");
  }
  // Not in ReadGame(), which also reads the requests of old logs.
  if (request.game().moves().empty() && IsBoardAlone(request.game().fen())) {
    return Invalid("game.fen: ", kNoTurnMessage);
  }
  ASSIGN_OR_RETURN(const GameState& game, ReadGame(request.game(), played_));
  Inquiry inquiry(engine_, game.position(), allowance.trial);
  inquiry.HoldTo([this, &request]() -> std::optional<GivenGame> {
    const v1::Game& given = request.game();
    if (given.fen().empty() || ParseVariantName(given.variant())->castling == Castling::kNever)
      return std::nullopt;
    return GivenGame{given.fen(), played_.moves};
  });
  attempt.budget = request.max_nodes();
  if (attempt.budget == 0) attempt.budget = request.has_analyze() ? kAnalysisNodes : kRulingNodes;
  const SearchLimits limits{
      .max_nodes = attempt.budget, .deadline = allowance.deadline, .stop = allowance.stop};
  if (request.has_adjudicate()) {
    ASSIGN_OR_RETURN(const Incident& incident, ReadIncident(request.adjudicate(), game, limits));
    RETURN_IF_ERROR(Rule(request.adjudicate(), incident, inquiry, *response.mutable_ruling()));
  } else {
    ASSIGN_OR_RETURN(const Query& query, ReadQuery(request.analyze(), limits));
    ToProto(inquiry.Explain(query, WantedBy(request.analyze())), *response.mutable_analysis());
  }
  attempt.hindrance = inquiry.hindrance();
  attempt.rejected_proofs = inquiry.rejected_proofs();
  // A comparison with the shadow book must never cost a server its ruling.
  if (response.ruling().shadow_cut_short() && attempt.hindrance != Hindrance::kTrialEnded) {
    attempt.hindrance = Hindrance::kNone;
  }
  if (attempt.hindrance != Hindrance::kMemory) return absl::OkStatus();
  return absl::UnavailableError("the search needs more than the memory limit allows");
}

absl::Status RequestHandler::Rule(const v1::Adjudicate& asked, const Incident& incident,
                                  Inquiry& inquiry, v1::Ruling& out) const {
  const RuleBook book = FromProto(asked.rules()).value_or(options_.rules);
  const absl::StatusOr<Decision> decision = inquiry.Rule(book, incident, WantedBy(asked));
  if (!decision.ok()) return At("adjudicate.rules", decision.status());
  ToProto(*decision, inquiry.position().variant, out);
  if (!options_.shadow || book != options_.rules || inquiry.hindrance() != Hindrance::kNone) {
    return absl::OkStatus();
  }
  const absl::StatusOr<Decision> shadow = inquiry.Rule(*options_.shadow, incident, WantedBy(asked));
  if (!shadow.ok()) return absl::OkStatus();
  if (inquiry.hindrance() != Hindrance::kNone) {
    out.set_shadow_cut_short(true);
  } else if (shadow->ruling.Result() != out.result()) {
    ToProto(*shadow, inquiry.position().variant, *out.mutable_shadow());
  }
  return absl::OkStatus();
}

void RequestHandler::Describe(v1::Info& info) const {
  info.set_version(kVersion);
  for (Variant variant : kVariants) info.add_variants(VariantKey(variant));
  for (RuleBook book : kRuleBooks) info.add_rule_books(RuleBookKey(book));
  info.set_default_rules(ToProto(options_.rules));
  if (options_.shadow) info.set_shadow_rules(ToProto(*options_.shadow));
  info.set_verify(options_.verify);
}

}  // namespace flagfall
