#include "adjudicator/engine/evidence.h"

#include "adjudicator/material/horde/table.h"
#include "adjudicator/prover/explain.h"

namespace flagfall {
namespace {

void AddReach(const Reach& reach, Evidence& out) {
  out.frozen = reach.never_moves;
  for (Color color : kColors) {
    const Reach::Side& side = reach.sides[color];
    out.regions[color] = {side.may_stand[kKing], side.MayStandBesidesKing()};
  }
}

void AddProof(const Proof& proof, Evidence& out) {
  std::visit(
      Cases{[](const GameOverProof&) {},
            [&](const MaterialProof& lack) { out.material_rule = MaterialRuleKey(lack.rule); },
            [&](const ForcedLinesProof& search) { out.positions = search.positions; },
            [&](const BlockadeProof& blockade) { AddReach(blockade.reach, out); },
            [&](const CaseSplitProof& split) {
              AddReach(split.cases.front().reach, out);
              out.needed = split.cases.front().kept;
            },
            [&](const ExhaustionProof& search) { out.positions = search.positions; },
            [&](const RelaxedSearchProof& search) { out.abstract_states = search.states; },
            [&](const MoveLimitProof& search) { out.positions = search.positions; }},
      proof);
}

}  // namespace

Evidence Evidence::Of(const Position& pos, Color side, const Analysis& analysis) {
  Evidence evidence{.pos = pos,
                    .side = side,
                    .verdict = analysis.verdict(),
                    .reason = analysis.reason(),
                    .explanation = ExplainReason(analysis, side),
                    .nodes = analysis.nodes,
                    .line = {analysis.line().begin(), analysis.line().end()}};
  if (const Proof* proof = analysis.proof()) {
    AddProof(*proof, evidence);
  } else {
    evidence.mating_pattern = HordeMatingPattern(pos, side);
  }
  return evidence;
}

}  // namespace flagfall
