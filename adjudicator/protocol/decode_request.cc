#include "adjudicator/protocol/decode_request.h"

#include <string>

#include "adjudicator/protocol/codec.h"
#include "adjudicator/protocol/id_finder.h"

namespace flagfall {

bool DecodeRequest(Encoding encoding, std::string_view bytes, v1::Request& request,
                   v1::Response& refusal, bool is_stub) {
  const absl::Status status = is_stub || bytes.size() > kMostRequestBytes
                                  ? absl::OutOfRangeError("the request is larger than 1 MiB")
                                  : Decode(encoding, bytes, request);
  if (status.ok()) return true;
  IdFinder finder(encoding);
  finder.Feed(bytes);
  refusal.Clear();
  if (v1::Request stub; Decode(encoding, finder.Stub(), stub).ok()) refusal.set_id(stub.id());
  refusal.mutable_error()->set_code(absl::IsOutOfRange(status) ? v1::ERROR_CODE_TOO_LARGE
                                                               : v1::ERROR_CODE_MALFORMED);
  refusal.mutable_error()->set_message(std::string(status.message()));
  return false;
}

}  // namespace flagfall
