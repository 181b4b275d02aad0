// What one query may spend: nodes, time and memory.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>

#include "adjudicator/base/memory_pool.h"
#include "adjudicator/base/search_limits.h"
#include "adjudicator/prover/analysis.h"

namespace flagfall {

// What the tables of one search hold of a pool. It outlives them.
struct MemoryAccount {
  // For a search that runs outside a Prover. It draws on the pool of the process.
  static MemoryAccount& OfThread() {
    thread_local MemoryAccount account{MemoryPool::OfProcess()};
    return account;
  }

  MemoryPool& pool;
  size_t held = 0;
};

struct BlockDeleter {
  MemoryAccount* account = nullptr;
  size_t bytes = 0;

  void operator()(void* block) const {
    std::free(block);
    account->pool.Give(bytes);
    account->held -= bytes;
  }
};

// Uninitialised room for items that need no destructor.
template <typename T>
using Block = std::unique_ptr<T[], BlockDeleter>;

// A search never chooses its moves by what is left, so a larger budget gives the same answer
// wherever a smaller one gives any.
class Budget {
 public:
  explicit Budget(const SearchLimits& limits, MemoryAccount& memory = MemoryAccount::OfThread())
      : limits_(limits), memory_(memory) {}

  void Spend(uint64_t nodes = 1) { spent_ += nodes; }
  uint64_t spent() const { return spent_; }

  bool IsUsedUp() {
    if (spent_ >= next_look_) {
      next_look_ = spent_ + kNodesBetweenLooks;
      LookAtClock();
    }
    return IsCutShort() || spent_ >= limits_.max_nodes;
  }

  // For long steps that visit no nodes. Returns whether to give up.
  bool LookAtClock() {
    if (!IsCutShort() && limits_.IsInterrupted()) shortage_ = Undetermined::kInterrupted;
    return IsCutShort();
  }

  // Null if the pool or the system refuses, and then the budget is used up. It uses malloc, since a
  // failed `new` cannot be caught in a WebAssembly build.
  template <typename T>
  Block<T> Allocate(size_t count) {
    const size_t bytes = count * sizeof(T);
    if (memory_.pool.Take(bytes)) {
      if (void* room = std::malloc(bytes)) {
        memory_.held += bytes;
        return Block<T>(static_cast<T*>(room), {&memory_, bytes});
      }
      memory_.pool.Give(bytes);
      memory_.pool.NoteFailure();
    }
    shortage_ = Undetermined::kOutOfMemory;
    return nullptr;
  }

  // By time or memory.
  bool IsCutShort() const { return shortage_ != Undetermined::kOutOfNodes; }
  // What ran out, once the budget is used up.
  Undetermined shortage() const { return shortage_; }

 private:
  static constexpr uint64_t kNodesBetweenLooks = 256;

  const SearchLimits& limits_;
  MemoryAccount& memory_;
  uint64_t spent_ = 0;
  uint64_t next_look_ = 0;
  Undetermined shortage_ = Undetermined::kOutOfNodes;
};

}  // namespace flagfall
