// Searching text 64 bytes at a time: each test gives a word with one bit for each byte.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace flagfall {

class ByteMasks {
 public:
  static constexpr size_t kWidth = 64;

  // The bytes from `at` on. Those past the end of the text read as spaces.
  [[gnu::always_inline]] ByteMasks(std::string_view text, size_t at) {
    if (text.size() - at >= kWidth) [[likely]] {
      Load(text.data() + at);
    } else {
      std::array<char, kWidth> padded;
      padded.fill(' ');
      text.copy(padded.data(), kWidth, at);
      Load(padded.data());
    }
  }

  template <char... kBytes>
  uint64_t AnyOf() const {
    const auto mask = [](Lane lane) {
      return Gather(((lane == static_cast<uint8_t>(kBytes)) | ...));
    };
    return mask(lanes_[0]) | mask(lanes_[1]) << 16 | mask(lanes_[2]) << 32 | mask(lanes_[3]) << 48;
  }

 private:
  // The compiler maps these to SSE2 or NEON.
  using Lane = uint8_t __attribute__((vector_size(16)));

  void Load(const char* bytes) {
    for (size_t i = 0; i < lanes_.size(); ++i) std::memcpy(&lanes_[i], bytes + 16 * i, 16);
  }

  template <typename Matches>
  static uint64_t Gather(Matches matches) {
#ifdef __SSE2__
    return static_cast<uint32_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(matches)));
#else
    const auto halves = std::bit_cast<std::array<uint64_t, 2>>(matches);
    const auto pack = [](uint64_t half) {
      return (half & 0x8080808080808080) * 0x2040810204081 >> 56;
    };
    return pack(halves[0]) | pack(halves[1]) << 8;
#endif
  }

  std::array<Lane, 4> lanes_;
};

// The first of `kBytes` at or after `at`, or the size of the text. None of them may be a space.
template <char... kBytes>
size_t FindAnyOf(std::string_view text, size_t at) {
  for (; at < text.size(); at += ByteMasks::kWidth) {
    if (const uint64_t found = ByteMasks(text, at).AnyOf<kBytes...>()) {
      return at + std::countr_zero(found);
    }
  }
  return text.size();
}

inline size_t FindLineEnd(std::string_view text, size_t at) {
  return FindAnyOf<'\n', '\r'>(text, at);
}

}  // namespace flagfall
