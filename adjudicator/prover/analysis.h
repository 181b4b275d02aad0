// The question "can this side still win?", and its answer with the evidence.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "adjudicator/base/search_limits.h"
#include "adjudicator/board/position.h"
#include "adjudicator/prover/proof.h"

namespace flagfall {

enum class Effort : uint8_t {
  kMaterial,  // An ending already on the board, then material alone.
  kQuick,     // Cheap proofs of "unwinnable" only.
  kFull,      // A proof or a winning line, as far as the budget goes.
};

struct Query {
  Color winner = kWhite;
  Effort effort = Effort::kFull;
  // Only full effort heeds the node budget: the quick proofs have a small fixed one.
  SearchLimits limits = {};
};

// Why a question was left open.
enum class Undetermined : uint8_t {
  kNoProof,      // Material or quick effort found nothing.
  kOutOfNodes,   // A larger budget may settle it.
  kTableFull,    // The search holds as many positions as it ever can.
  kOutOfMemory,  // The memory limit, or a failed allocation, cut it short.
  kInterrupted,  // The deadline or the stop flag cut it short.
  kNotVerified,  // There was a proof, but the independent checker did not accept it.
};

// Legal moves that end in a win, replayed before they are returned. None if it is on the board.
struct Win {
  std::vector<Move> line;
};

enum class Verdict : uint8_t { kUndetermined, kWinnable, kUnwinnable };

// A flat name for each outcome, for records and tables. The numbers are those of
// flagfall.v1.Reason.
enum class Reason : uint8_t {
  kNoProof = 1,
  kOutOfNodes = 2,
  kInterrupted = 3,
  kTableFull = 13,
  kOutOfMemory = 14,
  kNotVerified = 15,
  kAlreadyWon = 4,
  kHelpmate = 5,
  kGameOver = 6,
  kMaterial = 7,
  kForcedLines = 8,
  kBlockade = 9,
  kExhaustion = 10,
  kMoveLimit = 11,
  kRelaxedSearch = 12,
};

// A stable name for records and summaries, such as "blockade".
std::string ReasonKey(Reason reason);

// The verdict follows from the evidence, so "unwinnable" cannot be said without a Proof.
struct Analysis {
  std::variant<Undetermined, Win, Proof> outcome = Undetermined::kNoProof;
  uint64_t nodes = 0;

  Verdict verdict() const {
    if (proof()) return Verdict::kUnwinnable;
    return std::holds_alternative<Win>(outcome) ? Verdict::kWinnable : Verdict::kUndetermined;
  }
  Reason reason() const;
  // By a deadline, a stop flag or the memory limit: another run may give another answer.
  bool IsCutShort() const;

  // Empty unless winnable.
  std::span<const Move> line() const {
    const Win* win = std::get_if<Win>(&outcome);
    return win ? win->line : std::span<const Move>();
  }
  // Null unless unwinnable.
  const Proof* proof() const { return std::get_if<Proof>(&outcome); }
  // Null unless the proof is of that kind.
  template <typename Kind>
  const Kind* proof() const {
    return std::get_if<Kind>(proof());
  }
};

}  // namespace flagfall
