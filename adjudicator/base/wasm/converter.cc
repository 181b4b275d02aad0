// WebAssembly's C library has the encodings built in.
#include "adjudicator/base/converter.h"

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <memory>

namespace flagfall {

Converter ConverterBetween(const std::string& from, const std::string& to) {
  iconv_t opened = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<intptr_t>(opened) == -1) return nullptr;
  const size_t unit = from.starts_with("UTF-16") ? 2 : from.starts_with("UTF-32") ? 4 : 1;
  return [state = std::shared_ptr<void>(opened, iconv_close), unit, pending = std::string()](
             std::string_view piece, std::string& out) mutable {
    pending += piece;
    char* source = pending.data();
    size_t left = pending.size();
    size_t room = 4 * left;
    out.resize(out.size() + room);
    char* target = out.data() + out.size() - room;
    while (iconv(state.get(), &source, &left, &target, &room) == SIZE_MAX && errno == EILSEQ) {
      *target++ = '?';
      --room;
      source += unit;
      left -= unit;
    }
    out.resize(out.size() - room);
    pending.erase(0, pending.size() - left);
  };
}

}  // namespace flagfall
