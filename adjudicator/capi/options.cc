#include "adjudicator/capi/options.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "adjudicator/protocol/codec.h"
#include "proto/flagfall/v1/library.pb.h"

namespace flagfall {
namespace {

absl::StatusOr<std::optional<RuleBook>> ReadBookOption(const char* option,
                                                       const std::string& name) {
  if (name.empty()) return std::nullopt;
  absl::StatusOr<RuleBook> book = ParseRuleBook(name.substr(name.starts_with("RULES_") ? 6 : 0));
  if (book.ok()) return *book;
  return absl::InvalidArgumentError(
      absl::StrCat("options.", option, ": ", book.status().message()));
}

}  // namespace

absl::StatusOr<LibraryOptions> ReadLibraryOptions(std::string_view json) {
  v1::LibraryOptions given;
  const absl::Status status = Decode(Encoding::kJson, json.empty() ? "{}" : json, given);
  if (!status.ok()) return absl::InvalidArgumentError(absl::StrCat("options: ", status.message()));
  LibraryOptions options;
  if (given.memory_mb() != 0) {
    options.memory_bytes =
        std::min<uint64_t>(uint64_t{given.memory_mb()} << 20, MemoryPool::kUnlimited);
  }
  const auto rules = ReadBookOption("rules", given.rules());
  if (!rules.ok()) return rules.status();
  const auto shadow = ReadBookOption("shadowRules", given.shadow_rules());
  if (!shadow.ok()) return shadow.status();
  options.handler = HandlerOptions::For(*rules, *shadow, !given.has_verify() || given.verify());
  return options;
}

}  // namespace flagfall
