// From a request's bytes to the request, or to its refusal.
#pragma once

#include <string_view>

#include "adjudicator/protocol/encoding.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

// False if the bytes are no request. `refusal` is then the response, with any id found in them.
// With `is_stub` they are what IdFinder saved of a request of more than kMostRequestBytes.
bool DecodeRequest(Encoding encoding, std::string_view bytes, v1::Request& request,
                   v1::Response& refusal, bool is_stub = false);

}  // namespace flagfall
