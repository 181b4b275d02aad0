#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "tests/daemon/exercise.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

// Now and then starts over from a sound request, so that no corpus has to be kept.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  static const std::vector<std::string> samples = flagfall::SampleInputs();
  if (seed % 64 == 0) {
    size = samples[seed / 64 % samples.size()].copy(reinterpret_cast<char*>(data), max_size);
  }
  return LLVMFuzzerMutate(data, size, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string fault = flagfall::ExerciseDaemon({reinterpret_cast<const char*>(data), size});
  if (fault.empty()) return 0;
  std::cerr << fault << '\n';
  std::abort();
}
