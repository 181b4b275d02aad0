// How a subcommand declares its arguments. CLI11 does the parsing, behind this small front so that
// only one unit pays for compiling it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace CLI {
class App;
}

namespace flagfall {

inline constexpr int kExitDone = 0;
inline constexpr int kExitDisagreement = 1;
inline constexpr int kExitBadInput = 2;

// A name without dashes is a positional argument. Targets keep their value as the default, and
// must outlive the parse: let the function given to Run() own them.
class Command {
 public:
  Command Subcommand(const std::string& name, const std::string& help);
  // --help then lists this subcommand apart.
  Command& ForDevelopers();

  Command& Flag(const std::string& name, bool& target, const std::string& help);
  // `kind` is what --help calls the value.
  Command& Text(const std::string& name, const char* kind, std::string& target,
                const std::string& help);
  // Any number of positional words, or an option that may be repeated.
  Command& Texts(const std::string& name, std::vector<std::string>& target, const std::string& help,
                 const char* kind = "");
  Command& Force(bool& target);
  // In any letter case; the target gets the spelling of `choices`.
  Command& Choice(const std::string& name, std::string& target,
                  const std::vector<std::string>& choices, const std::string& help);
  Command& Number(const std::string& name, int64_t& target, int64_t least, int64_t most,
                  const std::string& help);
  Command& Require(const std::string& name);
  // A whole command line, shown at the end of --help.
  Command& Example(const std::string& line);

  // Returns the exit status, or an error that is printed as by Fail().
  using Body = std::function<absl::StatusOr<int>()>;
  void Run(Body body);

  // For a program other than flagfall itself.
  void Rename(const std::string& name, const std::string& help);

  // Parses the command line against what `declare` adds, and runs the chosen subcommand.
  static int Main(int argc, char** argv, const std::function<void(Command)>& declare);

 private:
  friend void AddManual(Command root);

  Command(CLI::App* app, Body* chosen) : app_(app), chosen_(chosen) {}

  CLI::App* app_;
  Body* chosen_;
};

// Prints "flagfall: <place>: <message>" on stderr and returns kExitBadInput.
int Fail(const std::string& place, const absl::Status& status);

}  // namespace flagfall
