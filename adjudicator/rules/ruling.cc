#include "adjudicator/rules/ruling.h"

#include <utility>

namespace flagfall {

std::string GameStatusKey(GameStatus status) {
  switch (status) {
    case GameStatus::kStarted:
      return "started";
    case GameStatus::kMate:
      return "mate";
    case GameStatus::kResign:
      return "resign";
    case GameStatus::kStalemate:
      return "stalemate";
    case GameStatus::kTimeout:
      return "timeout";
    case GameStatus::kDraw:
      return "draw";
    case GameStatus::kOutOfTime:
      return "outoftime";
    case GameStatus::kInsufficientMaterialClaim:
      return "insufficientMaterialClaim";
    case GameStatus::kVariantEnd:
      return "variantEnd";
  }
  return "";
}

SearchEnd SearchEndOf(const Analysis& analysis) {
  if (analysis.reason() == Reason::kOutOfNodes) return SearchEnd::kOutOfNodes;
  if (analysis.IsCutShort()) return SearchEnd::kInterrupted;
  return SearchEnd::kComplete;
}

void Ruling::AddEvidence(Analysis evidence, Color side) {
  const SearchEnd end = SearchEndOf(evidence);
  if (end != SearchEnd::kComplete && search_end != SearchEnd::kInterrupted) search_end = end;
  if (!analysis) analyzed = side;
  (analysis ? other_analysis : analysis) = std::move(evidence);
}

std::string Ruling::Result() const {
  if (!EndsGame()) return "*";
  if (!winner) return "1/2-1/2";
  return *winner == kWhite ? "1-0" : "0-1";
}

}  // namespace flagfall
