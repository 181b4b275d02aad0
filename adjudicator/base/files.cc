#include "adjudicator/base/files.h"

#include <random>

namespace flagfall {

std::string FreshPathIn(const std::filesystem::path& folder) {
  std::random_device random;
  const uint64_t number = uint64_t{random()} << 32 | random();
  return (folder / (".flagfall-" + std::to_string(number) + ".part")).string();
}

}  // namespace flagfall
