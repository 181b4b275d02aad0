// The JSON that the pages' scripts draw from. It spells lines out, so that they need to know no
// variant's rules. It is no stored format: a page always carries the script that reads it.
#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <string>
#include <string_view>

#include "adjudicator/engine/evidence.h"

namespace flagfall {

class PageJson : public rapidjson::Writer<rapidjson::StringBuffer> {
 public:
  PageJson() { Reset(buffer_); }

  // Texts must be UTF-8.
  void Text(std::string_view text) { String(text.empty() ? "" : text.data(), text.size()); }
  // An empty text is left out.
  void Member(const char* key, std::string_view text);

  // An Evidence of common/evidence.js. Each step of a line is its SAN, the squares that it changes,
  // and what follows the eight ranks in the FEN after it: "Ra8#|a1.a8R| b - - 1 41".
  void WriteEvidence(const Evidence& evidence);

  std::string ToString() const { return {buffer_.GetString(), buffer_.GetSize()}; }

 private:
  rapidjson::StringBuffer buffer_;
};

}  // namespace flagfall
