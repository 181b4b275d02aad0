// The memory of the search tables, counted against a MemoryPool.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

#include "adjudicator/base/memory_pool.h"

namespace flagfall {

// What the tables of one search hold of a pool. It outlives them.
class MemoryAccount {
 public:
  explicit MemoryAccount(MemoryPool& pool) : pool_(pool) {}

  // For a search that runs outside a Prover. It draws on the pool of the process.
  static MemoryAccount& OfThread() {
    thread_local MemoryAccount account(MemoryPool::OfProcess());
    return account;
  }

  MemoryPool& pool() const { return pool_; }
  size_t held() const { return held_; }

  [[nodiscard]] bool Take(size_t bytes) {
    if (!pool_.Take(bytes)) return false;
    held_ += bytes;
    return true;
  }
  void Give(size_t bytes) {
    pool_.Give(bytes);
    held_ -= bytes;
  }

 private:
  MemoryPool& pool_;
  size_t held_ = 0;
};

struct BlockDeleter {
  MemoryAccount* account = nullptr;
  size_t bytes = 0;

  void operator()(void* block) const {
    std::free(block);
    account->Give(bytes);
  }
};

// Uninitialised room for items that need no destructor.
template <typename T>
using Block = std::unique_ptr<T[], BlockDeleter>;

// Null if the pool or the system refuses. It uses malloc, since a failed `new` cannot be caught in
// a WebAssembly build.
template <typename T>
Block<T> Allocate(size_t count, MemoryAccount& account) {
  const size_t bytes = count * sizeof(T);
  if (!account.Take(bytes)) return nullptr;
  Block<T> block(static_cast<T*>(std::malloc(bytes)), {&account, bytes});
  if (!block) {
    account.Give(bytes);
    account.pool().NoteFailure();
  }
  return block;
}

}  // namespace flagfall
