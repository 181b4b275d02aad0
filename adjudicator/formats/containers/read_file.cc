#include "adjudicator/formats/containers/read_file.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/formats/containers/piece_reader.h"
#include "adjudicator/formats/text.h"

namespace flagfall {

absl::StatusOr<std::string> ReadTextFile(const std::string& path, size_t most_bytes) {
  PieceReader reader(path);
  Piece piece;
  std::string bytes;
  while (!piece.last) {
    if (!piece.unfinished()) reader.Take(piece);
    piece.Unpack();
    if (!piece.status.ok()) return piece.status;
    bytes += piece.text;
    if (bytes.size() > most_bytes) {
      return absl::OutOfRangeError(absl::StrCat("the text is longer than ", most_bytes, " bytes"));
    }
  }
  std::string text;
  if (std::optional<WideDecoder> decoder = WideDecoder::For(bytes)) {
    decoder->Append(bytes, text);
  } else {
    text = ToUtf8(bytes);
  }
  if (text.starts_with(kUtf8Bom)) text.erase(0, kUtf8Bom.size());
  if (text.find('\r') != std::string::npos) {
    absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &text);
  }
  return text;
}

}  // namespace flagfall
