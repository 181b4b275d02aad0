#include "adjudicator/cli/suggestion.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/base/status.h"
#include "adjudicator/cli/declared.h"

namespace flagfall {
namespace {

size_t EditDistance(const std::string& typed, const std::string& name) {
  std::vector<size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (char letter : typed) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (absl::ascii_tolower(letter) != name[i - 1]);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

// Empty if no name is near.
std::string DidYouMean(const std::string& typed, const std::vector<std::string>& names) {
  const auto distance = [&](const std::string& name) {
    return typed.size() > 2 && name.starts_with(typed) ? 1 : EditDistance(typed, name);
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || distance(*nearest) > 2) return "";
  return absl::StrCat("; did you mean \"", *nearest, "\"?");
}

}  // namespace

absl::StatusOr<const CLI::App*> FindCommand(const CLI::App& root,
                                            const std::vector<std::string>& words) {
  const CLI::App* command = &root;
  for (const std::string& word : words) {
    std::vector<std::string> names;
    for (const CLI::App* below : command->get_subcommands({})) names.push_back(below->get_name());
    if (names.empty() || word.starts_with('-')) break;
    if (std::ranges::count(names, word) == 0) {
      const std::string advice = DidYouMean(word, names);
      return Invalid("there is no command \"", absl::CHexEscape(word), "\"",
                     advice.empty() ? "; use one of " + absl::StrJoin(names, ", ") : advice);
    }
    command = command->get_subcommand(word);
  }
  return command;
}

std::string SuggestOption(const CLI::App& command, const std::vector<std::string>& words) {
  std::vector<std::string> names;
  for (const CLI::Option* option : ArgumentsOf(command)) names.push_back(option->get_name());
  for (const std::string& word : words) {
    const std::string name = word.substr(0, word.find('='));
    if (!name.starts_with("--") || std::ranges::count(names, name) > 0) continue;
    if (std::string advice = DidYouMean(name, names); !advice.empty()) return advice;
  }
  return absl::StrCat("; see `", PathOf(command), " --help`");
}

}  // namespace flagfall
