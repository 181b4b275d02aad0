#include "adjudicator/rules/ruling.h"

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

void Ruling::RestOn(const Analysis& analysis, Color side) {
  sides_asked[sides_asked[0] ? 1 : 0] = side;
  cut_short |= analysis.IsCutShort();
}

std::string Ruling::Result() const {
  if (!EndsGame()) return "*";
  if (!winner) return "1/2-1/2";
  return *winner == kWhite ? "1-0" : "0-1";
}

}  // namespace flagfall
