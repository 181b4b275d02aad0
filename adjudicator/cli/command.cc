#include "adjudicator/cli/command.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <iostream>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/base/process.h"
#include "adjudicator/base/status.h"
#include "adjudicator/version.h"

namespace flagfall {
namespace {

// CLI11 takes a word in square brackets for a list. No argument can have this byte of its own.
constexpr char kGuard = '\0';

std::string WithoutGuard(std::string word) {
  if (word.ends_with(kGuard)) word.pop_back();
  return word;
}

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

// The command that the first words of a command line name.
struct NamedCommand {
  const CLI::App* app;
  std::string path;  // "flagfall horde patterns"
};

// An error if a word stands where a command must, and names none.
absl::StatusOr<NamedCommand> FindCommand(const CLI::App& root,
                                         const std::vector<std::string>& words) {
  NamedCommand command{&root, root.get_name()};
  for (const std::string& word : words) {
    std::vector<std::string> names;
    for (const CLI::App* below : command.app->get_subcommands({}))
      names.push_back(below->get_name());
    if (names.empty() || word.starts_with('-')) break;
    if (std::ranges::count(names, word) == 0) {
      const std::string advice = DidYouMean(word, names);
      return Invalid("there is no command \"", absl::CHexEscape(word), "\"",
                     advice.empty() ? "; use one of " + absl::StrJoin(names, ", ") : advice);
    }
    command = {command.app->get_subcommand(word), command.path + ' ' + word};
  }
  return command;
}

// Text to append to the complaint about an unknown option.
std::string SuggestOption(const NamedCommand& command, const std::vector<std::string>& words) {
  std::vector<std::string> names;
  for (const CLI::Option* option : command.app->get_options()) {
    if (option != command.app->get_help_ptr()) names.push_back(option->get_name());
  }
  for (const std::string& word : words) {
    const std::string name = word.substr(0, word.find('='));
    if (!name.starts_with("--") || std::ranges::count(names, name) > 0) continue;
    if (std::string advice = DidYouMean(name, names); !advice.empty()) return advice;
  }
  return absl::StrCat("; see `", command.path, " --help`");
}

}  // namespace

Command& Command::ForDevelopers() {
  app_->group("For developers");
  return *this;
}

Command Command::Subcommand(const std::string& name, const std::string& help) {
  app_->require_subcommand(0, 1);
  return {app_->add_subcommand(name, help)->footer("")->group("Subcommands"), chosen_};
}

Command& Command::Flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag(name, target, help);
  return *this;
}

Command& Command::Text(const std::string& name, const char* kind, std::string& target,
                       const std::string& help) {
  app_->add_option(name, target, help)
      ->transform(WithoutGuard)
      ->type_name(kind)
      ->capture_default_str();
  return *this;
}

Command& Command::Texts(const std::string& name, std::vector<std::string>& target,
                        const std::string& help, const char* kind) {
  // Only inputs, so that a pattern never picks a file to replace.
  const auto take = [&target, are_inputs = name == "FILE" ||
                                           name == "LOG"](const std::vector<std::string>& words) {
    for (const std::string& word : words) {
      for (const std::string& each : are_inputs ? ExpandPattern(word) : std::vector{word})
        target.push_back(each);
    }
  };
  app_->add_option_function<std::vector<std::string>>(name, take, help)
      ->transform(WithoutGuard)
      ->type_name(kind)
      ->allow_extra_args(name[0] != '-');
  return *this;
}

Command& Command::Force(bool& target) {
  return Flag("--force", target, "Replace a file that Flagfall did not write");
}

Command& Command::Choice(const std::string& name, std::string& target,
                         const std::vector<std::string>& choices, const std::string& help) {
  app_->add_option(name, target, help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case).description(""))
      ->type_name("{" + CLI::detail::join(choices) + "}")
      ->capture_default_str();
  return *this;
}

Command& Command::Number(const std::string& name, int64_t& target, int64_t least, int64_t most,
                         const std::string& help) {
  app_->add_option(name, target, help)
      ->check(CLI::Range(least, most).description(""))
      ->type_name("N")
      ->default_str(target > 0 ? std::to_string(target) : "");
  return *this;
}

Command& Command::Require(const std::string& name) {
  app_->get_option(name)->required();
  return *this;
}

Command& Command::Example(const std::string& line) {
  const std::string before = app_->get_footer();
  app_->footer((before.empty() ? "Example:" : before) + "\n  " + line);
  return *this;
}

void Command::Run(Body body) {
  app_->callback([chosen = chosen_, body = std::move(body)] { *chosen = body; });
}

void Command::Rename(const std::string& name, const std::string& help) {
  app_->name(name)->description(help);
}

int Command::Main(int argc, char** argv, const std::function<void(Command)>& declare) {
  CLI::App app("Decides whether the opponent of a player out of time could still have won.",
               "flagfall");
  app.set_version_flag("--version", std::string("flagfall ") + kVersion);
  app.allow_windows_style_options(false);  // /games/a.pgn is a path there too.
  StartProgram();
  std::vector<std::string> words(argv + 1, argv + argc);
  Body chosen;
  declare(Command(&app, &chosen));
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  // Hooks and shell patterns pass such names as "-x.tsv". No option has a dot in its name.
  for (std::string& word : words) {
    std::error_code ignored;
    if (word.starts_with('-') && word.find('.') != word.npos &&
        std::filesystem::is_regular_file(word, ignored)) {
      word.insert(0, "./");
    }
    if (word.starts_with('[') && word.ends_with(']')) word += kGuard;
  }
  const absl::StatusOr<NamedCommand> named = FindCommand(app, words);
  if (!named.ok()) return Fail("", named.status());
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ExtrasError& error) {
    return Fail("", Invalid(error.what(), SuggestOption(*named, words)));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitDone : kExitBadInput;
  }
  if (!chosen) {
    std::cerr << app.help();
    return kExitBadInput;
  }
  // Any thread may meet a limit on the process's addresses.
  std::set_terminate([] {
    OutputFile::RemoveDrafts();
    try {
      if (const std::exception_ptr thrown = std::current_exception())
        std::rethrow_exception(thrown);
    } catch (const std::bad_alloc&) {
      std::fputs("flagfall: the system has no more memory for this run\n", stderr);
      std::_Exit(kExitBadInput);
    } catch (const std::exception& error) {
      std::fprintf(stderr, "flagfall: %s\n", error.what());
    }
    std::abort();
  });
  const absl::StatusOr<int> outcome = chosen();
  const int status = outcome.ok() ? *outcome : Fail("", outcome.status());
  if (!std::cout.flush() || std::fflush(stdout) != 0) {
    return Fail("standard output", absl::DataLossError("the write failed"));
  }
  return status;
}

int Fail(const std::string& place, const absl::Status& status) {
  std::cerr << "flagfall: " << place << (place.empty() ? "" : ": ") << status.message() << '\n';
  return kExitBadInput;
}

}  // namespace flagfall
