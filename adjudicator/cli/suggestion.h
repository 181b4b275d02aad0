// "Did you mean ...?" for a mistyped command or option.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace CLI {
class App;
}

namespace flagfall {

// The command that the first of `words` name; they follow the program's name. An error if a word
// stands where a command must, and names none.
absl::StatusOr<const CLI::App*> FindCommand(const CLI::App& root,
                                            const std::vector<std::string>& words);

// Text to append to the complaint about an unknown option.
std::string SuggestOption(const CLI::App& command, const std::vector<std::string>& words);

}  // namespace flagfall
