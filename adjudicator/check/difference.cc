#include "adjudicator/check/difference.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/check/forces.h"

namespace flagfall {
namespace {

// A claimed draw deserves a real search. Nearly every claimed win is right, and one that goes
// unrefuted costs only a missed draw that is not reported.
constexpr uint64_t kNodesForClaimedDraw = kRulingNodes;
constexpr uint64_t kNodesForClaimedWin = 300;

std::string DescribeKind(const Difference& difference) {
  switch (difference.type) {
    case Difference::kMissedDraw:
      return difference.cause.name;
    case Difference::kUnprovenDraw:
      return "undetermined";
    case Difference::kFalseDraw:
      break;
  }
  const Forces forces = Forces::Of(difference.question());
  const bool en_passant = difference.question().pos.en_passant != kNoSquare;
  return absl::StrCat(DescribeArmy(forces.own), " against ", DescribeArmy(forces.other),
                      en_passant ? ", with en passant" : "");
}

}  // namespace

bool Difference::IsLike(const Difference& other) const {
  return type == other.type && cause.name == other.cause.name &&
         question().pos.variant == other.question().pos.variant;
}

std::string Difference::Name() const {
  return absl::StrCat(kTypeNames[type], " (", DescribeKind(*this), ")");
}

std::optional<Difference> Examine(Referee& referee, const Question& question, Reply reply,
                                  uint64_t max_nodes) {
  if (reply == Reply::kSkip) return std::nullopt;
  const bool claims_draw = reply == Reply::kUnwinnable;
  if (max_nodes == 0) max_nodes = claims_draw ? kNodesForClaimedDraw : kNodesForClaimedWin;
  absl::StatusOr<CheckEvidence> evidence = referee.Decide(question, max_nodes);
  if (!evidence.ok()) return std::nullopt;
  const Verdict verdict = evidence->verdict;
  if (claims_draw == (verdict == Verdict::kUnwinnable)) return std::nullopt;
  Difference difference = {.evidence = *std::move(evidence)};
  if (!claims_draw) {
    difference.type = Difference::kMissedDraw;
    difference.cause = referee.CauseOfDraw(difference.evidence);
  } else if (verdict == Verdict::kUndetermined) {
    difference.type = Difference::kUnprovenDraw;
  }
  return difference;
}

}  // namespace flagfall
