// The rule books' answers as the protocol's messages.
#pragma once

#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/rules/ruling.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

v1::Rules ToProto(RuleBook book);
// Nothing if the value is unset or unknown.
std::optional<RuleBook> FromProto(v1::Rules rules);

// `pos` is the position that was ruled on, and `out` starts empty.
void ToProto(const Ruling& ruling, const Position& pos, v1::Ruling& out);

}  // namespace flagfall
