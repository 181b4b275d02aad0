#include "adjudicator/cli/verify_input.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>
#include <rapidjson/writer.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/input_limits.h"

namespace flagfall {
namespace {

// False if the value nests too deeply.
bool CollectCertificates(const rapidjson::Value& value, bool named_so, size_t depth,
                         FoundCertificates& found) {
  if (depth > kMostNesting) return false;
  if (value.IsArray()) {
    for (const rapidjson::Value& element : value.GetArray()) {
      if (!CollectCertificates(element, false, depth + 1, found)) return false;
    }
  }
  if (!value.IsObject()) return true;
  bool unwinnable = false;
  bool certified = false;
  for (const auto& member : value.GetObject()) {
    const bool is_certificate = member.name == "certificate" && member.value.IsObject();
    if (!CollectCertificates(member.value, is_certificate, depth + 1, found)) return false;
    certified |= is_certificate;
    unwinnable |= member.name == "verdict" && member.value == "VERDICT_UNWINNABLE";
  }
  found.uncertified_verdicts += unwinnable && !certified;
  if (named_so || value.HasMember("flagfallCertificate") ||
      value.HasMember("flagfall_certificate")) {
    rapidjson::StringBuffer text;
    rapidjson::Writer writer(text);
    value.Accept(writer);
    found.certificates.emplace_back(text.GetString(), text.GetSize());
  }
  return true;
}

}  // namespace

bool JsonValueJoiner::Add(std::string_view line, int64_t number) {
  if (text_.empty()) {
    line_ = number;
    text_ = line;
    absl::StripAsciiWhitespace(&text_);
    return !text_.empty() && text_ != "{" && text_ != "[";
  }
  if (text_.size() <= kLongestJsonValue) text_.append("\n").append(line);
  return line.starts_with('}') || line.starts_with(']');
}

absl::StatusOr<FoundCertificates> FindCertificates(const std::string& json) {
  if (json.size() > kLongestJsonValue) return absl::OutOfRangeError(kTooLongToCheck);
  rapidjson::Document document;
  if (document.Parse<rapidjson::kParseIterativeFlag>(json.data(), json.size()).HasParseError()) {
    return absl::InvalidArgumentError(
        absl::StrCat("not JSON at byte ", document.GetErrorOffset() + 1, ": ",
                     rapidjson::GetParseError_En(document.GetParseError())));
  }
  FoundCertificates found;
  if (!CollectCertificates(document, false, 0, found)) {
    return absl::OutOfRangeError(absl::StrCat("the JSON nests more than ", kMostNesting, " deep"));
  }
  return found;
}

}  // namespace flagfall
