// Finds the game objects in JSON without parsing them: one a line, concatenated, in an array, or
// in the "games" array of an object that may be far larger than memory.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flagfall {

struct JsonSpan {
  std::string_view text;  // An object, or whatever stood where one was due.
  bool cut_off = false;   // The text ends inside it.
  bool too_deep = false;
};

// The next span from `at`, which it moves on. A line that breaks off ends its span, so that the
// lines after it are still read.
std::optional<JsonSpan> NextJsonSpan(std::string_view text, size_t& at);

// The end of the last span that is not cut off, or 0.
size_t EndOfWholeJsonSpans(std::string_view text);

// For a text that ends inside a span: a short one that the same continuation would complete.
std::string AbridgeJsonSpan(std::string_view text);

// Whether JSON follows some other text. To the PGN reader it is a comment, or text between games.
bool EndsInJson(std::string_view text);

}  // namespace flagfall
