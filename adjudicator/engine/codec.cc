#include "adjudicator/engine/codec.h"

#include <google/protobuf/message.h>
#include <google/protobuf/stubs/logging.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace flagfall {
namespace {

constexpr int kMaxNesting = 1000;

// The library bounds the depth of objects, but follows lists within lists however deep they go.
bool NestsTooDeep(std::string_view json) {
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < json.size() && depth <= kMaxNesting; ++i) {
    const char byte = json[i];
    if (byte == '\\') ++i;
    if (byte == '"') in_string = !in_string;
    if (!in_string) depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
  }
  return depth > kMaxNesting;
}

// The library's complaints quote the input over several lines, and name an enum but not its values.
std::string TidyComplaint(std::string text) {
  text.resize(std::min({text.size(), text.find('\n'), size_t{200}}));
  std::ranges::replace_if(
      text, [](char byte) { return !absl::ascii_isprint(byte); }, '?');
  if (text.starts_with(": ")) text.erase(0, 2);

  constexpr std::string_view kBeforeType = " for type type.googleapis.com/";
  const size_t at = text.rfind(kBeforeType);
  if (at == std::string::npos) return text;
  const auto* type = google::protobuf::DescriptorPool::generated_pool()->FindEnumTypeByName(
      text.substr(at + kBeforeType.size()));
  if (type == nullptr) return text;
  text.resize(at);
  for (int i = 1; i < type->value_count(); ++i) {
    absl::StrAppend(&text, i == 1 ? "; use one of " : ", ", type->value(i)->name());
  }
  return text;
}

}  // namespace

absl::Status Decode(Encoding encoding, std::string_view bytes, google::protobuf::Message& message) {
  // Else every string that is not UTF-8 would put a line on stderr, which nobody may be reading.
  static const google::protobuf::LogSilencer silencer;
  if (encoding == Encoding::kBinary) {
    if (message.ParseFromArray(bytes.data(), bytes.size())) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat("the frame is not a ", message.GetTypeName(),
                     ": a field is cut off or malformed, or a string is not UTF-8"));
  }
  if (bytes.size() > kMaxNesting && NestsTooDeep(bytes)) {
    return absl::OutOfRangeError(absl::StrCat("the line nests more than ", kMaxNesting, " deep"));
  }
  const auto status =
      google::protobuf::util::JsonStringToMessage({bytes.data(), bytes.size()}, &message);
  if (status.ok()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the line is not a ", message.GetTypeName(), ": ",
                                                 TidyComplaint(status.message().ToString())));
}

std::string ToJson(const google::protobuf::Message& message) {
  std::string json;
  // Only a message with an Any in it can fail.
  static_cast<void>(google::protobuf::util::MessageToJsonString(message, &json));
  return json;
}

void Encode(Encoding encoding, const google::protobuf::Message& message, std::string& stream) {
  if (encoding == Encoding::kJson) {
    absl::StrAppend(&stream, ToJson(message), "\n");
    return;
  }
  const size_t size = message.ByteSizeLong();
  AppendVarint(size, stream);
  stream.resize(stream.size() + size);
  message.SerializeWithCachedSizesToArray(
      reinterpret_cast<uint8_t*>(stream.data() + stream.size() - size));
}

}  // namespace flagfall
