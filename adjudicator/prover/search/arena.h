// A list of fixed capacity whose memory the system supplies only as it is first used.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

namespace flagfall {

template <typename T>
class Arena {
 public:
  explicit Arena(uint32_t capacity) : capacity_(capacity) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() {
    if (items_) std::allocator<T>().deallocate(items_, capacity_);
  }

  // Must come before the first use. Constant time.
  void Reset() {
    if (!items_) items_ = std::allocator<T>().allocate(capacity_);
    size_ = 0;
  }

  uint32_t size() const { return size_; }
  uint32_t room() const { return capacity_ - size_; }
  T& operator[](uint32_t index) { return items_[index]; }
  const T& operator[](uint32_t index) const { return items_[index]; }

  // Needs room. Returns the index.
  template <typename... Fields>
  uint32_t Add(Fields&&... fields) {
    new (items_ + size_) T{std::forward<Fields>(fields)...};
    return size_++;
  }

 private:
  T* items_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_;
};

}  // namespace flagfall
