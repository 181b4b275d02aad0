#include "adjudicator/cli/suggestion.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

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

std::vector<std::string> CommandNames(const Usage& usage) {
  std::vector<std::string> names;
  names.reserve(usage.subcommands.size());
  for (const Usage& below : usage.subcommands)
    names.push_back(below.path.substr(usage.path.size() + 1));
  return names;
}

// The command that the first words name, and how many of them it takes.
std::pair<const Usage*, size_t> NamedCommand(const Usage& root,
                                             const std::vector<std::string>& words) {
  const Usage* usage = &root;
  size_t used = 0;
  for (; used < words.size(); ++used) {
    const auto below =
        std::ranges::find(usage->subcommands, usage->path + ' ' + words[used], &Usage::path);
    if (below == usage->subcommands.end()) break;
    usage = &*below;
  }
  return {usage, used};
}

}  // namespace

absl::Status CheckCommandName(const Usage& root, const std::vector<std::string>& words) {
  const auto [usage, used] = NamedCommand(root, words);
  if (usage->subcommands.empty() || used == words.size() || words[used].starts_with('-')) {
    return absl::OkStatus();
  }
  const std::vector<std::string> names = CommandNames(*usage);
  const std::string advice = DidYouMean(words[used], names);
  return absl::InvalidArgumentError(
      absl::StrCat("there is no command \"", absl::CHexEscape(words[used]), "\"",
                   advice.empty() ? "; use one of " + absl::StrJoin(names, ", ") : advice));
}

std::string SuggestOption(const Usage& root, const std::vector<std::string>& words) {
  const Usage& usage = *NamedCommand(root, words).first;
  std::vector<std::string> names;
  names.reserve(usage.arguments.size());
  for (const Usage::Argument& argument : usage.arguments) names.push_back(argument.name);
  for (const std::string& word : words) {
    const std::string name = word.substr(0, word.find('='));
    if (!name.starts_with("--") || std::ranges::count(names, name) > 0) continue;
    if (std::string advice = DidYouMean(name, names); !advice.empty()) return advice;
  }
  return absl::StrCat("; see `", usage.path, " --help`");
}

}  // namespace flagfall
