// The man page and shell completion, made from the declared options so that they cannot drift.
#include <iostream>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/cli/command.h"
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

bool IsOption(const Usage::Argument& argument) { return absl::StartsWith(argument.name, "-"); }

std::string Roff(const std::string& text) {
  return absl::StrCat("\\&", absl::StrReplaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}}));
}

void PrintManualArguments(const Usage& usage) {
  for (const Usage::Argument& argument : usage.arguments) {
    std::cout << ".TP\n\\fB" << Roff(argument.name) << "\\fR";
    if (!argument.choices.empty()) {
      std::cout << ' ' << Roff(absl::StrJoin(argument.choices, "|"));
    } else if (IsOption(argument) && argument.takes_value) {
      std::cout << (argument.is_number ? " \\fIN\\fR" : " \\fIVALUE\\fR");
    }
    std::cout << '\n' << Roff(argument.help) << ".\n";
    if (argument.takes_value && !argument.default_value.empty()) {
      std::cout << "Default: " << Roff(argument.default_value) << ".\n";
    }
  }
}

void PrintManualCommands(const Usage& parent) {
  for (const Usage& usage : parent.subcommands) {
    std::cout << ".SS " << Roff(usage.path);
    for (const Usage::Argument& argument : usage.arguments) {
      if (IsOption(argument)) continue;
      const std::string name = Roff(argument.name) + (argument.repeats ? "..." : "");
      std::cout << ' ' << (argument.required ? name : absl::StrCat("[", name, "]"));
    }
    std::cout << '\n' << Roff(usage.help) << ".\n";
    PrintManualArguments(usage);
    if (!usage.examples.empty()) std::cout << ".PP\n.nf\n" << Roff(usage.examples) << "\n.fi\n";
    PrintManualCommands(usage);
  }
}

int PrintManual(const Usage& root) {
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

void PrintCompletionPaths(const Usage& parent) {
  for (const Usage& usage : parent.subcommands) {
    std::cout << "      '" << usage.path << "') command=\"$command $word\" ;;\n";
    PrintCompletionPaths(usage);
  }
}

// Each case matches "COMMAND:PREVIOUS WORD:CURRENT WORD".
void PrintCompletionCases(const Usage& usage) {
  const auto print_case = [&](const std::string& pattern, const std::vector<std::string>& words) {
    std::cout << "    '" << usage.path << "':" << pattern << ") words='"
              << absl::StrJoin(words, " ") << "' ;;\n";
  };
  std::vector<std::string> options = {"--help"};
  std::vector<std::string> words;
  for (const Usage::Argument& argument : usage.arguments) {
    std::vector<std::string> values = argument.choices;
    if (argument.name == "--variant" && values.empty()) {
      for (Variant variant : kVariants) values.push_back(VariantKey(variant));
    }
    if (!IsOption(argument)) {
      words.insert(words.end(), values.begin(), values.end());
      continue;
    }
    options.push_back(argument.name);
    if (argument.takes_value) print_case(argument.name + ":*", values);
  }
  for (const Usage& below : usage.subcommands) {
    words.push_back(below.path.substr(usage.path.size() + 1));
  }
  print_case("*:-*", options);
  if (!words.empty()) print_case("*", words);
  for (const Usage& below : usage.subcommands) PrintCompletionCases(below);
}

int PrintCompletion(const Usage& root, const std::string& shell) {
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
      .Run([root] { return PrintManual(root.Describe()); });
  auto shell = std::make_shared<std::string>("bash");
  root.Subcommand("completion", "Print a script that completes commands and options")
      .Choice("SHELL", *shell, {"bash", "zsh"}, "The shell that will source it")
      .Example("source <(flagfall completion bash)")
      .Run([root, shell] { return PrintCompletion(root.Describe(), *shell); });
}

}  // namespace flagfall
