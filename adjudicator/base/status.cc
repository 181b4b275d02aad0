#include "adjudicator/base/status.h"

#include <cerrno>
#include <system_error>

namespace flagfall {

absl::Status SystemError(const std::string& action) {
  const std::string reason = std::generic_category().message(errno);
  return absl::UnavailableError(absl::StrCat("cannot ", action, ": ", reason));
}

absl::Status At(const std::string& place, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(place, ": ", status.message())};
}

}  // namespace flagfall
