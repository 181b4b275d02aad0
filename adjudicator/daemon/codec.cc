#include "adjudicator/daemon/codec.h"

#include <google/protobuf/message.h>
#include <google/protobuf/stubs/logging.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/daemon/framing.h"

namespace flagfall {
namespace {

// The library's messages quote the input, over several lines.
std::string FirstPrintableLine(std::string text) {
  text.resize(std::min({text.size(), text.find('\n'), size_t{200}}));
  std::ranges::replace_if(
      text, [](char byte) { return !absl::ascii_isprint(byte); }, '?');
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
  const auto status =
      google::protobuf::util::JsonStringToMessage({bytes.data(), bytes.size()}, &message);
  if (status.ok()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the line is not a ", message.GetTypeName(), ": ",
                                                 FirstPrintableLine(status.message().ToString())));
}

void Encode(Encoding encoding, const google::protobuf::Message& message, std::string& stream) {
  if (encoding == Encoding::kJson) {
    std::string json;
    google::protobuf::util::MessageToJsonString(message, &json);
    AppendFrame(encoding, json, stream);
    return;
  }
  const size_t size = message.ByteSizeLong();
  AppendVarint(size, stream);
  stream.resize(stream.size() + size);
  message.SerializeWithCachedSizesToArray(
      reinterpret_cast<uint8_t*>(stream.data() + stream.size() - size));
}

}  // namespace flagfall
