#pragma once

namespace flagfall {

inline constexpr char kVersion[] = "0.3.0";

}  // namespace flagfall
