#include "tests/fuzz/checks.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  flagfall::CheckFen(flagfall::FuzzText(data, size));
  return 0;
}
