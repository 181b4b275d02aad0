// The question "can this side still win?", and its answer with the evidence.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "adjudicator/board/bitboard.h"
#include "adjudicator/board/types.h"
#include "adjudicator/material/material.h"

namespace flagfall {

enum class Effort : uint8_t {
  kMaterial,  // A win already on the board, then material alone.
  kQuick,     // Cheap proofs of "unwinnable" only.
  kFull,      // A proof or a winning line, as far as the budget goes.
};

// Budgets count nodes, so that an answer is the same on every machine.
inline constexpr uint64_t kRulingNodes = 500'000;       // About 100 ms.
inline constexpr uint64_t kAnalysisNodes = 50'000'000;  // About 10 s.

struct Query {
  Color winner = kWhite;
  Effort effort = Effort::kFull;
  // Full effort only. The quick proofs have a small fixed budget and are always tried.
  uint64_t max_nodes = kAnalysisNodes;
  // This many half-moves without capture or pawn move end the game; 0 ignores the counter, as
  // Crazyhouse always does.
  int move_limit = 0;
  // Safety nets: the search gives up well within a millisecond of either.
  std::optional<std::chrono::steady_clock::time_point> deadline = std::nullopt;
  const std::atomic<bool>* stop = nullptr;
};

enum class Verdict : uint8_t { kUndetermined, kWinnable, kUnwinnable };

enum class Reason : uint8_t {
  // Undetermined.
  kNoProof,      // Material or quick effort found nothing.
  kOutOfNodes,   // The budget, or the memory bound, was reached.
  kInterrupted,  // By the deadline or the stop flag.
  // Winnable.
  kAlreadyWon,
  kHelpmate,  // See the line; in a variant it may end in any kind of win.
  // Unwinnable.
  kGameOver,     // The game has already ended otherwise.
  kMaterial,     // See Proof::material_rule.
  kForcedLines,  // Every one of a few short lines ends without the win.
  kBlockade,     // See Proof::never_moves and Proof::may_reach.
  kExhaustion,   // Every reachable position was visited or cut off by another proof.
  kMoveLimit,    // Every line meets the move limit first.
};

struct Proof {
  MaterialRule material_rule = MaterialRule::kNone;
  // Blockade: men that can neither move nor be taken...
  Bitboard never_moves = 0;
  // ...and, by colour, supersets of where the king and where the other men can ever stand.
  std::array<Bitboard, 2> king_may_reach{};
  std::array<Bitboard, 2> may_reach{};
  // Forced lines, exhaustion and move limit: how many positions were visited.
  uint64_t positions = 0;
};

struct Analysis {
  // Sets the reason, and the verdict that goes with it.
  void Conclude(Reason why) {
    reason = why;
    verdict = why >= Reason::kGameOver     ? Verdict::kUnwinnable
              : why >= Reason::kAlreadyWon ? Verdict::kWinnable
                                           : Verdict::kUndetermined;
  }

  Verdict verdict = Verdict::kUndetermined;
  Reason reason = Reason::kNoProof;
  std::vector<Move> line;  // Legal, and replayed to the win before it is returned.
  Proof proof;
  uint64_t nodes = 0;
};

}  // namespace flagfall
