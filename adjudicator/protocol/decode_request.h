// From a request's bytes to the request, or to its refusal.
#pragma once

#include <cstddef>
#include <string_view>

#include "adjudicator/protocol/encoding.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

// False if the bytes are no request. `refusal` is then the response, with any id found in them.
bool DecodeRequest(Encoding encoding, std::string_view bytes, v1::Request& request,
                   v1::Response& refusal);

// The response to a request of more than kMostRequestBytes, of which IdFinder saved `stub`.
void RefuseOversized(Encoding encoding, std::string_view stub, v1::Response& refusal);

}  // namespace flagfall
