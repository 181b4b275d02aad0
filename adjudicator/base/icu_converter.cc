// ICU, since glibc's iconv loads each encoding from a shared library, which a static binary cannot
// count on finding. WebAssembly has wasm/converter.cc in place of this file.
#include <unicode/ucnv.h>

#include <array>
#include <memory>

#include "adjudicator/base/converter.h"

namespace flagfall {
namespace {

class IcuConversion {
 public:
  IcuConversion(const std::string& from, const std::string& to, UErrorCode& error)
      : from_(ucnv_open(from.c_str(), &error)), to_(ucnv_open(to.c_str(), &error)) {}

  void Append(std::string_view piece, std::string& out) {
    const char* source = piece.data();
    for (UErrorCode error = U_BUFFER_OVERFLOW_ERROR; error == U_BUFFER_OVERFLOW_ERROR;) {
      std::array<char, 16 << 10> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      char* target = buffer.data();
      error = U_ZERO_ERROR;
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, buffer.end(), &source, piece.end(),
                     pivot_.data(), &pivot_read_, &pivot_written_, pivot_.end(), false, false,
                     &error);
      out.append(buffer.data(), target);
    }
  }

 private:
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_written_ = pivot_.data();
};

}  // namespace

Converter ConverterBetween(const std::string& from, const std::string& to) {
  UErrorCode error = U_ZERO_ERROR;
  auto conversion = std::make_shared<IcuConversion>(from, to, error);
  if (U_FAILURE(error)) return nullptr;
  return [conversion](std::string_view piece, std::string& out) { conversion->Append(piece, out); };
}

}  // namespace flagfall
