// Holds each certificate to the record around it, since a sound proof of some other claim vouches
// for nothing.
#pragma once

#include <rapidjson/fwd.h>

#include <vector>

#include "absl/status/statusor.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

// A certificate for the checker, or why a claim that a side cannot win has none that fits it.
using OfferedProof = absl::StatusOr<v1::Certificate>;

// A certificate is an object that has the version field, or that is the value of "certificate".
// The error is for a record that nests too deeply, or that has a key twice. Keys are respelt in
// camel case.
absl::StatusOr<std::vector<OfferedProof>> ProofsOfferedBy(rapidjson::Document& record);

}  // namespace flagfall
