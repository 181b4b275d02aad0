#include "adjudicator/cli/command.h"

#include <CLI/CLI.hpp>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <iostream>
#include <utility>

#include "adjudicator/base/output_file.h"
#include "adjudicator/base/process.h"
#include "adjudicator/base/status.h"
#include "adjudicator/cli/suggestion.h"
#include "adjudicator/version.h"

namespace flagfall {
namespace {

// CLI11 takes a word in square brackets for a list. No argument can have this byte of its own.
constexpr char kGuard = '\0';

std::string WithoutGuard(std::string word) {
  if (word.ends_with(kGuard)) word.pop_back();
  return word;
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
  const absl::StatusOr<const CLI::App*> named = FindCommand(app, words);
  if (!named.ok()) return Fail("", named.status());
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ExtrasError& error) {
    return Fail("", Invalid(error.what(), SuggestOption(**named, words)));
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
