#include "adjudicator/cli/audit_arguments.h"

#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "adjudicator/cli/engine_arguments.h"
#include "adjudicator/protocol/ruling_message.h"
#include "adjudicator/wording/text.h"

namespace flagfall {

void SettingsArguments::AddTo(Command& command) {
  command.Flag("--resignations", resignations_, "Examine resignations too (FIDE 5.1.2)")
      .Flag("--all-endings", all_endings_,
            "Examine resignations, illegal moves, disconnections and other forfeits too")
      .Flag("--dead", dead_,
            "Also find games that went on after neither side could win (FIDE 5.2.2)")
      .Text("--player", "NAME", *texts_.mutable_player(), "Only this player's games")
      .Text("--since", "DATE", *texts_.mutable_since(),
            "Only games from this date on: 2026-01-31, 2026-01, 2026")
      .Text("--until", "DATE", *texts_.mutable_until(), "Only games up to and including this date")
      .Text("--speed", "SPEEDS", speeds_,
            "Only ultraBullet, bullet, blitz, rapid, classical or correspondence games; several "
            "with commas between")
      .Choice("--rules", rules_, RuleBookKeys(),
              "Check results against this book, not against the site's rule of the day")
      .Flag("--no-verify", no_verify_, kNoVerifyHelp)
      .Choice("--effort", effort_, {"quick", "full"},
              "full, the default, settles every game; quick may miss some unfair wins")
      .Number("--max-nodes", max_nodes_, 1, int64_t{1} << 50,
              "The budget of a search; by default 50 million")
      .Text("--variant", "NAME", *texts_.mutable_variant(), "For games and FENs that name none")
      .Text("--piece-letters", "LETTERS", *texts_.mutable_piece_letters(), kPieceLettersHelp)
      .Text("--encoding", "NAME", *texts_.mutable_encoding(),
            "Of files that are not Unicode or Latin-1, such as windows-1251");
}

v1::AuditSettings SettingsArguments::Parse() const {
  v1::AuditSettings settings = texts_;
  if (!effort_.empty()) {
    settings.set_effort(effort_ == "quick" ? v1::EFFORT_QUICK : v1::EFFORT_FULL);
  }
  settings.set_max_nodes(max_nodes_);
  if (!rules_.empty()) settings.set_rules(ToProto(*ParseRuleBook(rules_)));
  settings.set_resignations(resignations_);
  settings.set_all_endings(all_endings_);
  settings.set_dead(dead_);
  settings.set_no_verify(no_verify_);
  for (absl::string_view speed : absl::StrSplit(speeds_, ',', absl::SkipWhitespace())) {
    settings.add_speeds(std::string(absl::StripAsciiWhitespace(speed)));
  }
  return settings;
}

int ExitStatusOf(const absl::StatusOr<AuditOutcome>& outcome) {
  if (!outcome.ok())
    return Fail("", absl::UnknownError(Printable(std::string(outcome.status().message()))));
  for (const std::string& warning : outcome->warnings) std::cerr << "flagfall: " << warning << '\n';
  for (const std::string& error : outcome->errors) Fail("", absl::DataLossError(error));
  return outcome->errors.empty() ? kExitDone : kExitBadInput;
}

}  // namespace flagfall
