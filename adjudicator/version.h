#pragma once

namespace flagfall {

inline constexpr char kVersion[] = "0.1.0";

}  // namespace flagfall
