// The man page and shell completion, made from the declared options so that they cannot drift.
#include <CLI/CLI.hpp>
#include <iostream>
#include <memory>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/declared.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/version.h"

namespace flagfall {
namespace {

constexpr char kManualDescription[] = R"(.SH DESCRIPTION
When a chess player's time runs out, the game is lost unless the opponent could never have won.
Flagfall decides that for all ten Lichess variants, and shows why.
It says "unwinnable" only with a proof.
Results go to standard output, and everything else to standard error.
Every command takes \fB\-\-help\fR.
)";

constexpr char kManualEnd[] = R"(.SH EXIT STATUS
.TP
.B 0
Done, even if an audit has findings.
.TP
.B 1
\fBcheck\fR found a disagreement, or \fBverify\fR a certificate that is not valid.
.TP
.B 2
Bad usage, or input that could not be read to its end.
.SH FILES
Under the prefix of the installation:
.TP
.I share/doc/flagfall/
The manual, one topic a page.
.TP
.I share/flagfall/proto/
The protocol of \fBserve\fR and the records of \fBaudit\fR.
)";

bool TakesValue(const CLI::Option& argument) { return argument.get_items_expected_max() > 0; }

// CLI11 gives the choices away only as text: "{a,b}".
std::vector<std::string> ChoicesOf(const CLI::Option& argument) {
  const std::string type = argument.get_type_name();
  if (!type.starts_with('{')) return {};
  return CLI::detail::split(type.substr(1, type.find('}') - 1), ',');
}

std::string Roff(const std::string& text) {
  return absl::StrCat("\\&", absl::StrReplaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}}));
}

void PrintManualArguments(const CLI::App& app) {
  for (const CLI::Option* argument : ArgumentsOf(app)) {
    std::cout << ".TP\n\\fB" << Roff(argument->get_name()) << "\\fR";
    if (const std::vector<std::string> choices = ChoicesOf(*argument); !choices.empty()) {
      std::cout << ' ' << Roff(absl::StrJoin(choices, "|"));
    } else if (argument->nonpositional() && TakesValue(*argument)) {
      std::cout << (argument->get_type_name() == "N" ? " \\fIN\\fR" : " \\fIVALUE\\fR");
    }
    std::cout << '\n' << Roff(argument->get_description()) << ".\n";
    if (TakesValue(*argument) && !argument->get_default_str().empty()) {
      std::cout << "Default: " << Roff(argument->get_default_str()) << ".\n";
    }
  }
}

void PrintManualCommands(const CLI::App& parent) {
  for (const CLI::App* app : parent.get_subcommands({})) {
    std::cout << ".SS " << Roff(PathOf(*app));
    for (const CLI::Option* argument : app->get_options(&CLI::Option::get_positional)) {
      const bool repeats = argument->get_items_expected_max() > 1;
      const std::string name = Roff(argument->get_name()) + (repeats ? "..." : "");
      std::cout << ' ' << (argument->get_required() ? name : absl::StrCat("[", name, "]"));
    }
    std::cout << '\n' << Roff(app->get_description()) << ".\n";
    PrintManualArguments(*app);
    if (const std::string examples = app->get_footer(); !examples.empty()) {
      std::cout << ".PP\n.nf\n" << Roff(examples) << "\n.fi\n";
    }
    PrintManualCommands(*app);
  }
}

int PrintManual(const CLI::App& root) {
  std::cout << R"(.TH FLAGFALL 1 "" "flagfall )" << kVersion << "\" \"User Commands\"\n"
            << ".SH NAME\nflagfall \\- rule on chess games that end on time\n"
            << ".SH SYNOPSIS\n\\fBflagfall\\fR \\fICOMMAND\\fR [\\fIARGUMENT\\fR...]\n"
            << kManualDescription << ".SH OPTIONS\n";
  PrintManualArguments(root);
  std::cout << ".SH COMMANDS\n";
  PrintManualCommands(root);
  std::cout << kManualEnd;
  return kExitDone;
}

// With no words to offer, the shell falls back on file names.
constexpr char kCompletionStart[] = R"sh(_flagfall() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local command=flagfall word words=
  for word in "${COMP_WORDS[@]:1:$((COMP_CWORD - 1))}"; do
    case "$command $word" in
)sh";

constexpr char kCompletionEnd[] = R"sh(  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _flagfall flagfall
)sh";

void PrintCompletionPaths(const CLI::App& parent) {
  for (const CLI::App* app : parent.get_subcommands({})) {
    std::cout << "      '" << PathOf(*app) << "') command=\"$command $word\" ;;\n";
    PrintCompletionPaths(*app);
  }
}

// Each case matches "COMMAND:PREVIOUS WORD:CURRENT WORD".
void PrintCompletionCases(const CLI::App& app) {
  const auto print_case = [&](const std::string& pattern, const std::vector<std::string>& words) {
    std::cout << "    '" << PathOf(app) << "':" << pattern << ") words='"
              << absl::StrJoin(words, " ") << "' ;;\n";
  };
  std::vector<std::string> options = {"--help"};
  std::vector<std::string> words;
  for (const CLI::Option* argument : ArgumentsOf(app)) {
    std::vector<std::string> values = ChoicesOf(*argument);
    if (argument->get_name() == "--variant" && values.empty()) {
      for (Variant variant : kVariants) values.push_back(VariantKey(variant));
    }
    if (argument->get_positional()) {
      words.insert(words.end(), values.begin(), values.end());
      continue;
    }
    options.push_back(argument->get_name());
    if (TakesValue(*argument)) print_case(argument->get_name() + ":*", values);
  }
  for (const CLI::App* below : app.get_subcommands({})) words.push_back(below->get_name());
  print_case("*:-*", options);
  if (!words.empty()) print_case("*", words);
  for (const CLI::App* below : app.get_subcommands({})) PrintCompletionCases(*below);
}

int PrintCompletion(const CLI::App& root, const std::string& shell) {
  if (shell == "zsh") std::cout << "autoload -U +X bashcompinit && bashcompinit\n";
  std::cout << kCompletionStart;
  PrintCompletionPaths(root);
  std::cout << "    esac\n  done\n  case \"$command:$previous:$current\" in\n";
  PrintCompletionCases(root);
  std::cout << kCompletionEnd;
  return kExitDone;
}

}  // namespace

void AddManual(Command root) {
  root.Subcommand("manual", "Print the man page, for `man -l -`")
      .Example("flagfall manual | man -l -")
      .Run([root] { return PrintManual(*root.app_); });
  auto shell = std::make_shared<std::string>("bash");
  root.Subcommand("completion", "Print a script that completes commands and options")
      .Choice("SHELL", *shell, {"bash", "zsh"}, "The shell that will source it")
      .Example("source <(flagfall completion bash)")
      .Run([root, shell] { return PrintCompletion(*root.app_, *shell); });
}

}  // namespace flagfall
