#include "adjudicator/protocol/decode_request.h"

#include <string>

#include "adjudicator/protocol/codec.h"
#include "adjudicator/protocol/id_finder.h"

namespace flagfall {
namespace {

void RefuseBytes(Encoding encoding, std::string_view stub, const absl::Status& cause,
                 v1::Response& refusal) {
  refusal.Clear();
  if (v1::Request request; Decode(encoding, stub, request).ok()) refusal.set_id(request.id());
  refusal.mutable_error()->set_code(absl::IsOutOfRange(cause) ? v1::ERROR_CODE_TOO_LARGE
                                                              : v1::ERROR_CODE_MALFORMED);
  refusal.mutable_error()->set_message(std::string(cause.message()));
}

absl::Status Oversized() { return absl::OutOfRangeError("the request is larger than 1 MiB"); }

}  // namespace

bool DecodeRequest(Encoding encoding, std::string_view bytes, v1::Request& request,
                   v1::Response& refusal) {
  const absl::Status status =
      bytes.size() > kMostRequestBytes ? Oversized() : Decode(encoding, bytes, request);
  if (status.ok()) return true;
  IdFinder finder(encoding);
  finder.Feed(bytes);
  RefuseBytes(encoding, finder.Stub(), status, refusal);
  return false;
}

void RefuseOversized(Encoding encoding, std::string_view stub, v1::Response& refusal) {
  RefuseBytes(encoding, stub, Oversized(), refusal);
}

}  // namespace flagfall
