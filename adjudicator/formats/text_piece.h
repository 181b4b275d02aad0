// A stretch of a file's text, which may begin and end anywhere.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace flagfall {

struct TextPiece {
  // Puts up to `headroom` bytes in front of the text, without moving it.
  void Prepend(std::string_view front) {
    char* const begin = const_cast<char*>(text.data()) - front.size();
    front.copy(begin, front.size());
    text = {begin, front.size() + text.size()};
  }

  size_t headroom = 0;  // So many bytes before the text may be written.
  std::string_view text;
  uint64_t file_begin = 0;  // The bytes of the file that the text came from.
  uint64_t file_end = 0;
  bool restartable = false;  // Reading can begin afresh at `file_begin`.
  bool last = false;
  std::string member;         // In a zip or tar archive: the file that the text is from...
  bool ends_member = false;   // ...and whether it ends here.
  bool ends_archive = false;  // It is the last piece, and comes after all the members.
  absl::Status status;        // An error ends the file or the member; `text` came before it.
};

}  // namespace flagfall
