#include "adjudicator/protocol/codec.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/message.h>
#include <google/protobuf/stubs/common.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>
#include <rapidjson/document.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/notation/names.h"

#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include "absl/log/globals.h"
#endif

namespace flagfall {
namespace {

namespace protobuf = google::protobuf;

// Else each string that is not UTF-8 puts a line on stderr, which nobody may be reading.
bool SilenceProtobuf() {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
#else
  protobuf::SetLogHandler(nullptr);
#endif
  return true;
}

// protobuf bounds the depth of objects, but follows lists within lists however deep they go.
class DepthGuard : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, DepthGuard> {
 public:
  // NOLINTBEGIN(readability-identifier-naming)
  bool StartObject() { return ++depth_ <= kMostNesting; }
  bool StartArray() { return StartObject(); }
  bool EndObject(rapidjson::SizeType /*members*/) { return depth_-- > 0; }
  bool EndArray(rapidjson::SizeType elements) { return EndObject(elements); }
  // NOLINTEND(readability-identifier-naming)

  bool IsTooDeep() const { return depth_ > kMostNesting; }

 private:
  size_t depth_ = 0;
};

absl::Status CheckNesting(std::string_view json) {
  if (json.size() <= kMostNesting ||
      std::cmp_less_equal(std::ranges::count(json, '[') + std::ranges::count(json, '{'),
                          kMostNesting)) {
    return absl::OkStatus();
  }
  DepthGuard guard;
  rapidjson::MemoryStream stream(json.data(), json.size());
  const rapidjson::ParseResult result =
      rapidjson::Reader().Parse<rapidjson::kParseIterativeFlag>(stream, guard);
  if (guard.IsTooDeep()) {
    return absl::OutOfRangeError(absl::StrCat("the line nests more than ", kMostNesting, " deep"));
  }
  // protobuf forgives some slips, and would then follow the lists that come after.
  if (result.IsError()) return Invalid("the line is not JSON at byte ", result.Offset() + 1);
  return absl::OkStatus();
}

// protobuf's own message does not list the values that would have done.
std::optional<std::string> FindBadEnum(const rapidjson::Value& object,
                                       const protobuf::Descriptor& type) {
  if (!object.IsObject()) return std::nullopt;
  for (auto member = object.MemberBegin(); member != object.MemberEnd(); ++member) {
    const std::string name = member->name.GetString();
    const protobuf::FieldDescriptor* field = type.FindFieldByName(name);
    if (field == nullptr) field = type.FindFieldByCamelcaseName(name);
    if (field == nullptr) continue;
    if (field->message_type()) {
      const std::optional<std::string> fault = FindBadEnum(member->value, *field->message_type());
      if (fault) return absl::StrCat(name, ".", *fault);
    }
    const protobuf::EnumDescriptor* values = field->enum_type();
    if (!values || !member->value.IsString()) continue;
    const std::string value = member->value.GetString();
    if (values->FindValueByName(value)) continue;
    std::string fault = absl::StrCat(name, ": invalid value ", Quoted(value));
    for (int i = 1; i < values->value_count(); ++i) {
      absl::StrAppend(&fault, i == 1 ? "; use one of " : ", ", values->value(i)->name());
    }
    return fault;
  }
  return std::nullopt;
}

// protobuf's messages may quote the input over several lines.
std::string FirstLine(std::string text) {
  text.resize(std::min({text.size(), text.find('\n'), size_t{200}}));
  std::ranges::replace_if(
      text, [](char byte) { return !absl::ascii_isprint(byte); }, '?');
  return text.erase(0, text.find_first_not_of(": "));
}

absl::Status ParseJson(std::string_view json, bool skip_unknown, protobuf::Message& message) {
  RETURN_IF_ERROR(CheckNesting(json));
  protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = skip_unknown;
  message.Clear();
  const auto status =
      protobuf::util::JsonStringToMessage({json.data(), json.size()}, &message, options);
  if (status.ok()) return absl::OkStatus();
  rapidjson::Document document;
  document.Parse(json.data(), json.size());
  const std::string cause =
      FindBadEnum(document, *message.GetDescriptor())
          .value_or(FirstLine({status.message().data(), status.message().size()}));
  return Invalid("the line is not a ", message.GetTypeName(), ": ", cause);
}

std::string PrintJson(const protobuf::Message& message, JsonDefaults defaults, bool indented) {
  static protobuf::util::TypeResolver* const kResolver =
      protobuf::util::NewTypeResolverForDescriptorPool("",
                                                       protobuf::DescriptorPool::generated_pool());
  protobuf::util::JsonPrintOptions options;
  options.add_whitespace = indented;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = defaults == JsonDefaults::kPrint;
#else
  options.always_print_primitive_fields = defaults == JsonDefaults::kPrint;
#endif
  std::string binary;
  {
    protobuf::io::StringOutputStream stream(&binary);
    protobuf::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);  // Which is what sorts maps.
    std::ignore = message.SerializeToCodedStream(&coded);
  }
  std::string json;
  // Only a message with an Any in it can fail.
  std::ignore = protobuf::util::BinaryToJsonString(
      kResolver, absl::StrCat("/", message.GetTypeName()), binary, &json, options);
  return json;
}

}  // namespace

absl::Status Decode(Encoding encoding, std::string_view bytes, protobuf::Message& message) {
  [[maybe_unused]] static const bool kSilent = SilenceProtobuf();
  if (encoding == Encoding::kJson) return ParseJson(bytes, false, message);
  if (message.ParseFromArray(bytes.data(), bytes.size())) return absl::OkStatus();
  return Invalid("the frame is not a ", message.GetTypeName(),
                 ": a field is cut off or malformed, or a string is not UTF-8");
}

absl::Status FromStoredJson(std::string_view json, protobuf::Message& message) {
  return ParseJson(json, true, message);
}

std::string ToJson(const protobuf::Message& message, JsonDefaults defaults) {
  return PrintJson(message, defaults, false);
}

std::string ToIndentedJson(const protobuf::Message& message) {
  return PrintJson(message, JsonDefaults::kOmit, true);
}

std::string JoinJson(std::span<const std::string> objects) {
  rapidjson::StringBuffer joined;
  rapidjson::Writer writer(joined);
  writer.StartObject();
  for (const std::string& json : objects) {
    rapidjson::Document object;
    object.Parse(json.c_str());
    for (auto member = object.MemberBegin(); member != object.MemberEnd(); ++member) {
      member->name.Accept(writer);
      member->value.Accept(writer);
    }
  }
  writer.EndObject();
  return joined.GetString();
}

void Encode(Encoding encoding, const protobuf::Message& message, std::string& stream) {
  if (encoding == Encoding::kJson) {
    absl::StrAppend(&stream, ToJson(message), "\n");
    return;
  }
  const size_t size = message.ByteSizeLong();
  AppendVarint(size, stream);
  stream.resize(stream.size() + size);
  std::ignore = message.SerializeWithCachedSizesToArray(
      reinterpret_cast<uint8_t*>(stream.data() + stream.size() - size));
}

}  // namespace flagfall
