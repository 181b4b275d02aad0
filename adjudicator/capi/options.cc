#include "adjudicator/capi/options.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "adjudicator/base/status.h"
#include "adjudicator/protocol/codec.h"
#include "proto/flagfall/v1/library.pb.h"

namespace flagfall {
namespace {

absl::StatusOr<std::optional<RuleBook>> ReadBookOption(const std::string& name) {
  if (name.empty()) return std::nullopt;
  return ParseRuleBook(name.substr(name.starts_with("RULES_") ? 6 : 0));
}

}  // namespace

absl::StatusOr<LibraryOptions> ReadLibraryOptions(std::string_view json) {
  v1::LibraryOptions given;
  RETURN_IF_ERROR(At("options", Decode(Encoding::kJson, json.empty() ? "{}" : json, given)));
  ASSIGN_OR_RETURN(const auto rules, At("options.rules", ReadBookOption(given.rules())));
  ASSIGN_OR_RETURN(const auto shadow,
                   At("options.shadowRules", ReadBookOption(given.shadow_rules())));
  LibraryOptions options;
  if (given.memory_mb() != 0) {
    options.memory_bytes =
        std::min<uint64_t>(uint64_t{given.memory_mb()} << 20, MemoryPool::kUnlimited);
  }
  options.handler = HandlerOptions::For(rules, shadow, !given.has_verify() || given.verify());
  return options;
}

}  // namespace flagfall
