// From one character encoding to another.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace flagfall {

// Appends to `out`. A piece may end inside a character. What cannot be converted is replaced.
using Converter = std::function<void(std::string_view piece, std::string& out)>;

// Empty if a name is not known.
Converter ConverterBetween(const std::string& from, const std::string& to);

}  // namespace flagfall
