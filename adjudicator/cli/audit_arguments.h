// What `audit` and `fix` share: which games to examine and how, and how the command ends.
#pragma once

#include <cstdint>
#include <string>

#include "adjudicator/audit/run/report_files.h"
#include "adjudicator/cli/command.h"

namespace flagfall {

class SettingsArguments {
 public:
  void AddTo(Command& command);
  v1::AuditSettings Parse() const;

 private:
  v1::AuditSettings texts_;  // Those that are taken as they are typed.
  std::string effort_;
  int64_t max_nodes_ = 0;
  std::string rules_;
  bool resignations_ = false;
  bool all_endings_ = false;
  bool dead_ = false;
  bool no_verify_ = false;
  std::string speeds_;
};

// Prints the warnings and the errors, and returns the exit status.
int ExitStatusOf(const absl::StatusOr<AuditOutcome>& outcome);

}  // namespace flagfall
