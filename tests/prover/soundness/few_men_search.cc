#include "tests/prover/soundness/few_men_search.h"

#include "adjudicator/board/board.h"

namespace flagfall {

bool FewMenSearch::Covers(const Question& question) {
  return Count(question.pos.Occupied()) <= kMostMen && question.move_limit == 0 &&
         question.pos.variant != Variant::kCrazyhouse;
}

FewMenSearch::State FewMenSearch::StateOf(const Position& pos, Color winner) {
  State state{
      {0, pos.checks_needed, pos.castling_files, pos.en_passant, pos.turn, winner, pos.variant}, 0};
  for (Role role : kRoles) {
    if (!pos.Men(role)) continue;
    for (Color color : kColors) {
      for (Square square : Squares(pos.Men(color, role))) {
        state.setting.men = state.setting.men << 4 | (1 + 2 * role + color);
        state.squares = state.squares << 6 | square;
      }
    }
  }
  return state;
}

Position FewMenSearch::PositionOf(State state) {
  const Setting& setting = state.setting;
  Position pos{.checks_needed = setting.checks_needed,
               .castling_files = setting.castling_files,
               .en_passant = setting.en_passant,
               .turn = setting.turn,
               .variant = setting.variant};
  for (int men = setting.men; men != 0; men >>= 4, state.squares >>= 6) {
    const int man = men % 16 - 1;
    pos.Put(static_cast<Color>(man % 2), static_cast<Role>(man / 2),
            static_cast<Square>(state.squares % 64));
  }
  return pos;
}

void FewMenSearch::Reach(const State& state) {
  std::vector<bool>& reached = reached_[state.setting];
  if (reached.empty()) reached.resize(size_t{1} << (6 * kMostMen));
  if (reached[state.squares]) return;
  reached[state.squares] = true;
  queue_.push_back(state);
}

bool FewMenSearch::FindsWin(const Question& question) {
  for (Reach(StateOf(question.pos, question.winner)); !queue_.empty(); queue_.pop_front()) {
    ++states_;
    const Position pos = PositionOf(queue_.front());
    const Ending ending = EndingOf(pos);
    if (ending.IsWonBy(question.winner)) {
      reached_.clear();
      queue_.clear();
      return true;
    }
    if (ending.IsOver()) continue;
    for (Move move : LegalMoves(pos)) Reach(StateOf(Played(pos, move), question.winner));
  }
  return false;
}

}  // namespace flagfall
