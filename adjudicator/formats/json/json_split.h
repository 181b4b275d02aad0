// Finds the game objects in JSON without parsing them: one a line, concatenated, in an array, or
// in the "games" array of an object that may be far larger than memory. A parser cannot do this
// job: it stops for good at a fault, and the games after a faulty or oversized one must still be
// read.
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

// Whether the first span stands in an array.
bool OpensJsonArray(std::string_view text);

// For a text that ends inside a span: a short one that the same continuation would complete.
std::string AbridgeJsonSpan(std::string_view text);

// Whether an object begins at `at`, going by its first key and the start of that key's value.
bool IsJsonAt(std::string_view text, size_t at);
// Where the first such object begins, or the size of the text.
size_t FindJson(std::string_view text);

}  // namespace flagfall
