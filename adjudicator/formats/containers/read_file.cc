#include "adjudicator/formats/containers/read_file.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/containers/text_stream.h"
#include "adjudicator/formats/tables/position_file.h"

namespace flagfall {

absl::StatusOr<std::string> ReadTextFile(const std::string& path, size_t most_bytes) {
  TextStream stream(path);
  std::string text;
  while (stream.Next([](std::string_view all) { return all.size(); })) {
    text += stream.text();
    if (text.size() > most_bytes) {
      return absl::OutOfRangeError(absl::StrCat("the text is longer than ", most_bytes, " bytes"));
    }
  }
  RETURN_IF_ERROR(stream.status());
  return text;
}

absl::StatusOr<std::vector<Fixture>> ReadPositionFile(const std::string& path,
                                                      std::optional<Variant> variant) {
  ASSIGN_OR_RETURN(const std::string text, At(path, ReadTextFile(path)));
  PositionFile file = ParsePositionFile(text, variant);
  if (file.faults.empty()) return std::move(file.fixtures);
  return Invalid(path, ":", file.faults[0].line, ": ", file.faults[0].message);
}

}  // namespace flagfall
