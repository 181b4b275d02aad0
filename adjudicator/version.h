#pragma once

namespace flagfall {

inline constexpr char kVersion[] = "0.2.0";

}  // namespace flagfall
