#include "adjudicator/audit/judge/remarks.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/formats/text.h"

namespace flagfall {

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
