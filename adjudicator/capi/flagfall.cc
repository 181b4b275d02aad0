#include "adjudicator/capi/flagfall.h"

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "adjudicator/capi/fork_guard.h"
#include "adjudicator/capi/options.h"
#include "adjudicator/capi/verdicts.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/protocol/decode_request.h"
#include "adjudicator/protocol/handler.h"
#include "adjudicator/version.h"

// NOLINTBEGIN(readability-identifier-naming)

struct flagfall_engine {
  explicit flagfall_engine(const flagfall::LibraryOptions& options)
      : memory(options.memory_bytes), handler(options.handler, memory) {}

  // The response lasts until the next call.
  const flagfall::v1::Response& Call(flagfall::Encoding encoding, std::string_view bytes) {
    stop = false;
    if (DecodeRequest(encoding, bytes, request, response)) {
      response = handler.Respond(request, &stop);
    }
    return response;
  }

  int Decide(std::string_view fen, std::string_view variant, std::optional<flagfall::Color> side,
             uint64_t max_nodes) {
    return VerdictOn(handler.engine(), fen, variant, side, max_nodes, stop);
  }

  flagfall::MemoryPool memory;
  flagfall::RequestHandler handler;
  std::atomic<bool> stop = false;
  flagfall::v1::Request request;
  flagfall::v1::Response response;
};

namespace {

[[maybe_unused]] const bool kForkIsGuarded = flagfall::ForkGuard::Install();

// Not a string, as it must be written when memory has run out.
thread_local std::array<char, 400> new_error;

flagfall_engine* FailNew(const char* cause) {
  std::snprintf(new_error.data(), new_error.size(), "%s", cause);
  return nullptr;
}

std::string_view TextOfRow(const flagfall_texts& texts, size_t row) {
  const int64_t* ends = texts.offsets + (texts.is_constant ? 0 : row);
  return {texts.bytes + ends[0], texts.bytes + ends[1]};
}

}  // namespace

flagfall_engine* flagfall_new(const char* options_json) try {
  const flagfall::ForkGuard guard;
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
  const flagfall::ForkGuard guard;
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
  const flagfall::ForkGuard guard;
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

void flagfall_verdicts(flagfall_engine* engine, size_t count, const flagfall_texts* fens,
                       const flagfall_texts* sides, const flagfall_texts* variants,
                       uint64_t max_nodes, int8_t* verdicts) {
  if (engine == nullptr) return;
  const flagfall::ForkGuard guard;
  engine->stop = false;
  for (size_t row = 0; row < count; ++row) {
    if (verdicts[row] != 0) continue;
    verdicts[row] =
        static_cast<int8_t>(engine->Decide(TextOfRow(*fens, row), TextOfRow(*variants, row),
                                           flagfall::SideNamed(TextOfRow(*sides, row)), max_nodes));
  }
}

int flagfall_board_verdict(flagfall_engine* engine, const uint64_t bitboards[8], const char* rest,
                           const char* variant, int side_is_white, uint64_t max_nodes) try {
  if (engine == nullptr) return FLAGFALL_REFUSED;
  const flagfall::ForkGuard guard;
  engine->stop = false;
  std::array<uint64_t, 8> aligned{};
  std::memcpy(aligned.data(), bitboards, sizeof aligned);
  return engine->Decide(flagfall::BoardText(aligned) + rest, variant,
                        side_is_white ? flagfall::kWhite : flagfall::kBlack, max_nodes);
} catch (const std::exception&) {
  return FLAGFALL_REFUSED;
}

void flagfall_cancel(flagfall_engine* engine) {
  if (engine != nullptr) engine->stop = true;
}

void flagfall_release(void* response) { std::free(response); }

void flagfall_free(flagfall_engine* engine) { delete engine; }

const char* flagfall_version() { return flagfall::kVersion; }

// NOLINTEND(readability-identifier-naming)
