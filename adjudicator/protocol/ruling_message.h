// The rule books' answers as the protocol's messages.
#pragma once

#include <optional>

#include "adjudicator/engine/engine.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

v1::Rules ToProto(RuleBook book);
// Nothing if the value is unset or unknown.
std::optional<RuleBook> FromProto(v1::Rules rules);

// `out` starts empty.
void ToProto(const Decision& decision, Variant variant, v1::Ruling& out);

}  // namespace flagfall
