// "Did you mean ...?" for a mistyped command or option.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "adjudicator/cli/command.h"

namespace flagfall {

// `words` is the command line after the program's name.

// An error if a word stands where a command must, and names none.
absl::Status CheckCommandName(const Usage& root, const std::vector<std::string>& words);

// Text to append to the complaint about an unknown option.
std::string SuggestOption(const Usage& root, const std::vector<std::string>& words);

}  // namespace flagfall
