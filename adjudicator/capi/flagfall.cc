#include "adjudicator/capi/flagfall.h"

#include <algorithm>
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

#include "absl/strings/match.h"
#include "adjudicator/base/status.h"
#include "adjudicator/capi/fork_guard.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/protocol/decode_request.h"
#include "adjudicator/protocol/handler.h"
#include "adjudicator/version.h"
#include "proto/flagfall/v1/library.pb.h"

// NOLINTBEGIN(readability-identifier-naming)

struct flagfall_engine {
  flagfall_engine(const flagfall::HandlerOptions& options, size_t memory_bytes)
      : memory(memory_bytes), handler(options, memory) {}

  // The response lasts until the next call.
  const flagfall::v1::Response& Call(flagfall::Encoding encoding, std::string_view bytes) {
    stop = false;
    if (DecodeRequest(encoding, bytes, request, response)) {
      response = handler.Respond(request, &stop);
    }
    return response;
  }

  flagfall::MemoryPool memory;
  flagfall::RequestHandler handler;
  std::atomic<bool> stop = false;
  flagfall::v1::Request request;
  flagfall::v1::Response response;
};

namespace flagfall {
namespace {

[[maybe_unused]] const bool kForkIsGuarded = ForkGuard::Install();

// Not a string, as it must be written when memory has run out.
thread_local std::array<char, 400> new_error;

flagfall_engine* FailNew(const char* cause) {
  std::snprintf(new_error.data(), new_error.size(), "%s", cause);
  return nullptr;
}

absl::StatusOr<std::optional<RuleBook>> ReadBookOption(const std::string& name) {
  if (name.empty()) return std::nullopt;
  return ParseRuleBook(name.substr(name.starts_with("RULES_") ? 6 : 0));
}

absl::StatusOr<flagfall_engine*> NewEngine(std::string_view json) {
  v1::LibraryOptions given;
  RETURN_IF_ERROR(At("options", Decode(Encoding::kJson, json.empty() ? "{}" : json, given)));
  ASSIGN_OR_RETURN(const auto rules, At("options.rules", ReadBookOption(given.rules())));
  ASSIGN_OR_RETURN(const auto shadow,
                   At("options.shadowRules", ReadBookOption(given.shadow_rules())));
  const bool verify = !given.has_verify() || given.verify();
  const size_t bytes =
      std::min<uint64_t>(uint64_t{given.memory_mb()} << 20, MemoryPool::kUnlimited);
  return new flagfall_engine(HandlerOptions::For(rules, shadow, verify),
                             bytes != 0 ? bytes : MemoryPool::kUnlimited);
}

// For callers that cannot afford a message for each position. It refuses a faulty question, and
// one to which an idle machine might have given another answer.
int VerdictOn(flagfall_engine& engine, std::string_view fen, std::string_view variant,
              std::optional<Color> side, uint64_t max_nodes) try {
  const absl::StatusOr<NamedVariant> named =
      variant.empty() ? NamedVariant{VariantShownBy(fen).value_or(Variant::kStandard)}
                      : ParseVariantName(variant);
  // In a request, an empty FEN is the start. In a column it is a lost value.
  if (!side || !named.ok() || fen.find_first_not_of(" \t\r\n") == fen.npos || IsBoardAlone(fen))
    return FLAGFALL_REFUSED;
  absl::StatusOr<Position> pos = ParseFen(fen, named->variant);
  if (!pos.ok()) return FLAGFALL_REFUSED;
  const bool castles = named->castling != Castling::kNever;
  if (!castles) pos->castling_files = {};
  Inquiry inquiry(engine.handler.engine(), *pos);
  if (castles) inquiry.HoldTo([fen] { return GivenGame{std::string(fen)}; });
  if (max_nodes == 0) max_nodes = kAnalysisNodes;
  const Query query{*side, Effort::kFull, {.max_nodes = max_nodes, .stop = &engine.stop}};
  const Verdict verdict = inquiry.Decide(query).verdict();
  if (inquiry.hindrance() == Hindrance::kMemory) return FLAGFALL_REFUSED;
  if (verdict == Verdict::kWinnable) return FLAGFALL_WINNABLE;
  return verdict == Verdict::kUnwinnable ? FLAGFALL_UNWINNABLE : FLAGFALL_UNDETERMINED;
} catch (const std::exception&) {
  return FLAGFALL_REFUSED;
}

std::string_view TextOfRow(const flagfall_texts& texts, size_t row) {
  const int64_t* ends = texts.offsets + (texts.is_constant ? 0 : row);
  return {texts.bytes + ends[0], texts.bytes + ends[1]};
}

std::optional<Color> SideNamed(std::string_view name) {
  const absl::string_view text(name.data(), name.size());
  if (absl::EqualsIgnoreCase(text, "white") || absl::EqualsIgnoreCase(text, "w")) return kWhite;
  if (absl::EqualsIgnoreCase(text, "black") || absl::EqualsIgnoreCase(text, "b")) return kBlack;
  return std::nullopt;
}

// The board field of a FEN. The order of the bitboards is that of flagfall_board_verdict().
std::string BoardText(const std::array<uint64_t, 8>& bitboards) {
  constexpr int kWhitePieces = 6;
  constexpr int kPromotedPieces = 7;
  std::array<char, 64> letters{};
  for (int role = kPawn; role <= kKing; ++role) {
    for (Square square : Squares(bitboards[role])) {
      letters[square] = ManLetter(Has(bitboards[kWhitePieces], square) ? kWhite : kBlack,
                                  static_cast<Role>(role));
    }
  }
  std::string text;
  text.reserve(100);
  for (int rank = 7; rank >= 0; --rank) {
    for (int file = 0; file < 8; ++file) {
      const Square square = SquareAt(file, rank);
      if (letters[square]) {
        text += letters[square];
        if (Has(bitboards[kPromotedPieces], square)) text += '~';
      } else if (file > 0 && !letters[square - 1]) {
        ++text.back();
      } else {
        text += '1';
      }
    }
    if (rank > 0) text += '/';
  }
  return text;
}

}  // namespace
}  // namespace flagfall

flagfall_engine* flagfall_new(const char* options_json) try {
  const flagfall::ForkGuard guard;
  const auto engine = flagfall::NewEngine(options_json ? options_json : "");
  return engine.ok() ? *engine : flagfall::FailNew(std::string(engine.status().message()).c_str());
} catch (const std::exception&) {
  return flagfall::FailNew("out of memory");
}

const char* flagfall_new_error() { return flagfall::new_error.data(); }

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
  using flagfall::SideNamed, flagfall::TextOfRow, flagfall::VerdictOn;
  for (size_t row = 0; row < count; ++row) {
    if (verdicts[row] != 0) continue;
    verdicts[row] =
        static_cast<int8_t>(VerdictOn(*engine, TextOfRow(*fens, row), TextOfRow(*variants, row),
                                      SideNamed(TextOfRow(*sides, row)), max_nodes));
  }
}

int flagfall_board_verdict(flagfall_engine* engine, const uint64_t bitboards[8], const char* rest,
                           const char* variant, int side_is_white, uint64_t max_nodes) try {
  if (engine == nullptr) return FLAGFALL_REFUSED;
  const flagfall::ForkGuard guard;
  engine->stop = false;
  std::array<uint64_t, 8> aligned{};
  std::memcpy(aligned.data(), bitboards, sizeof aligned);
  return flagfall::VerdictOn(*engine, flagfall::BoardText(aligned) + rest, variant,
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
