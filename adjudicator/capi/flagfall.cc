#include "adjudicator/capi/flagfall.h"

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <string>
#include <string_view>
#include <tuple>

#include "adjudicator/capi/options.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/protocol/decode_request.h"
#include "adjudicator/protocol/handler.h"
#include "adjudicator/version.h"

// NOLINTBEGIN(readability-identifier-naming)

struct flagfall_engine {
 public:
  explicit flagfall_engine(const flagfall::LibraryOptions& options)
      : memory_(options.memory_bytes), handler_(options.handler, memory_) {}

  // The response lasts until the next call.
  const flagfall::v1::Response& Call(flagfall::Encoding encoding, std::string_view bytes) {
    stop_ = false;
    if (DecodeRequest(encoding, bytes, request_, response_)) {
      response_ = handler_.Respond(request_, &stop_);
    }
    return response_;
  }

  void Cancel() { stop_ = true; }

 private:
  flagfall::MemoryPool memory_;
  flagfall::RequestHandler handler_;
  std::atomic<bool> stop_ = false;
  flagfall::v1::Request request_;
  flagfall::v1::Response response_;
};

namespace {

// Not a string, as it must be written when memory has run out.
thread_local std::array<char, 400> new_error;

flagfall_engine* FailNew(const char* cause) {
  std::snprintf(new_error.data(), new_error.size(), "%s", cause);
  return nullptr;
}

}  // namespace

flagfall_engine* flagfall_new(const char* options_json) try {
  const absl::StatusOr<flagfall::LibraryOptions> options =
      flagfall::ReadLibraryOptions(options_json ? options_json : "");
  if (!options.ok()) return FailNew(std::string(options.status().message()).c_str());
  return new flagfall_engine(*options);
} catch (const std::exception&) {
  return FailNew("out of memory");
}

const char* flagfall_new_error() { return new_error.data(); }

char* flagfall_call_json(flagfall_engine* engine, const char* request) try {
  if (engine == nullptr) return nullptr;
  return strdup(
      flagfall::ToJson(engine->Call(flagfall::Encoding::kJson, request ? request : "")).c_str());
} catch (const std::exception&) {
  return nullptr;
}

void* flagfall_call(flagfall_engine* engine, const void* request, size_t request_size,
                    size_t* response_size) try {
  if (response_size == nullptr) return nullptr;
  *response_size = 0;
  if (engine == nullptr) return nullptr;
  const flagfall::v1::Response& response =
      engine->Call(flagfall::Encoding::kBinary,
                   {request ? static_cast<const char*>(request) : "", request ? request_size : 0});
  const size_t size = response.ByteSizeLong();
  auto* bytes = static_cast<uint8_t*>(std::malloc(size));
  if (bytes == nullptr) return nullptr;
  std::ignore = response.SerializeWithCachedSizesToArray(bytes);
  *response_size = size;
  return bytes;
} catch (const std::exception&) {
  return nullptr;
}

void flagfall_cancel(flagfall_engine* engine) {
  if (engine != nullptr) engine->Cancel();
}

void flagfall_release(void* response) { std::free(response); }

void flagfall_free(flagfall_engine* engine) { delete engine; }

const char* flagfall_version() { return flagfall::kVersion; }

// NOLINTEND(readability-identifier-naming)
