#include "adjudicator/audit/judge/records.h"

#include <algorithm>
#include <limits>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/text.h"

namespace flagfall {

absl::Status CheckVersion(const char* what, uint32_t version, uint32_t newest) {
  if (version == 0) return Invalid("this is not an audit's ", what);
  if (version <= newest) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat("this ", what, " is in version ", version,
                                               " of its format, and needs a later flagfall"));
}

FindingPlace FindingPlace::Of(const v1::Finding& finding) {
  const uint32_t length = finding.plies() - finding.dead_after_ply();
  return {finding.kind() == v1::KIND_PLAYED_ON ? std::numeric_limits<uint32_t>::max() - length : 0,
          finding.file_number(), finding.game()};
}

void AddNote(const std::string& note, v1::AuditedFile& file) {
  constexpr int kMostNotes = 10;
  if (file.notes_size() == kMostNotes ||
      std::count(file.notes().begin(), file.notes().end(), note) > 0)
    return;
  file.add_notes(note);
  std::sort(file.mutable_notes()->begin(), file.mutable_notes()->end());
}

void AddWarning(const std::string& warning, v1::AuditedFile& file) {
  // An archive may have something to say about each of a million members.
  constexpr size_t kLongest = 2'000;
  constexpr char kSeparator[] = "; ";
  const std::string utf8 = ToUtf8(warning);
  if (absl::StrContains(file.warning(), utf8)) return;
  std::string& all = *file.mutable_warning();
  const std::string added = all.size() < kLongest ? utf8 : "and more warnings";
  if (!absl::EndsWith(all, added)) absl::StrAppend(&all, all.empty() ? "" : kSeparator, added);
}

}  // namespace flagfall
