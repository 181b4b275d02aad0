#include "adjudicator/audit/judge/records.h"

#include <google/protobuf/util/json_util.h>

#include "absl/strings/str_cat.h"

namespace flagfall {

absl::Status ParseRecord(std::string_view json, google::protobuf::Message& record) {
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  record.Clear();
  const auto status =
      google::protobuf::util::JsonStringToMessage({json.data(), json.size()}, &record, options);
  if (status.ok()) return absl::OkStatus();
  const std::string cause = status.message().ToString();
  return absl::InvalidArgumentError("bad JSON: " + cause.substr(0, cause.find('\n')));
}

absl::Status CheckVersion(const char* what, uint32_t version, uint32_t newest) {
  if (version == 0)
    return absl::InvalidArgumentError(absl::StrCat("this is not an audit's ", what));
  if (version <= newest) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat("this ", what, " is in version ", version,
                                               " of its format, and needs a later flagfall"));
}

}  // namespace flagfall
