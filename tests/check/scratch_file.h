#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "adjudicator/base/output_file.h"

namespace flagfall {

// Returns its path.
inline std::string ScratchFile(const std::string& name, std::string_view text) {
  std::string path = testing::TempDir() + "/" + name;
  EXPECT_TRUE(WriteFile({.path = path, .force = true}, text).ok());
  return path;
}

}  // namespace flagfall
