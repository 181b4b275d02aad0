// Numbers, users' text and long lines, made fit for a terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flagfall {

// Somebody's text in UTF-8, with escapes for whatever would steer a terminal or reorder a line.
std::string Printable(std::string_view text);

std::string Digits(double count);      // "68541"
std::string WithCommas(double count);  // "68,541"
// "1 game", "2 games"
std::string Counted(double count, const std::string& noun);
// Those that are not empty, with commas between.
std::string CommaList(std::vector<std::string> parts);
// "dead position" for the enum value's name "CAUSE_DEAD_POSITION" and the prefix "CAUSE_".
std::string EnumWords(const std::string& name, std::string_view prefix);

// Lines of at most 100 columns, each with its end. All but the first are indented.
std::string Wrapped(const std::string& text, size_t indent);

}  // namespace flagfall
