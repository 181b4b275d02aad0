// A file of any size as UTF-8 with "\n" line ends, whatever its compression and encoding. The files
// in a zip or tar archive follow one another. "-" is standard input, and no message names the path.
//
//   TextStream stream(path);
//   while (stream.Next(EndOfWholeLines)) ...stream.text(), which begins on stream.line()...
//   ...stream.status()...
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/base/converter.h"
#include "adjudicator/formats/containers/piece_reader.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/formats/text.h"

namespace flagfall {

class TextStream {
 public:
  // Where the last whole line, row or game of a text ends, or 0. LastPgnGameStart() and
  // EndOfWholeRows() are such functions too.
  using FindEnd = size_t (*)(std::string_view text);

  explicit TextStream(const std::string& path, size_t most_bytes = kMostRecordBytes)
      : pieces_(path), most_bytes_(most_bytes) {}

  // What comes next, to tell the format by: some kilobytes past any blank lines.
  std::string_view Peek();
  // Moves on to the next stretch. False at the end, or at a failure, after all that came before it.
  // One line, row or game that is longer than `most_bytes` is left out: see oversized().
  bool Next(FindEnd find_end);

  std::string_view text() const { return std::string_view(buffer_).substr(0, length_); }
  int64_t line() const { return line_; }
  // The text is empty, and stands for something too long to hold that began on line().
  bool oversized() const { return oversized_; }
  // Once Next() has returned false.
  const absl::Status& status() const { return piece_.status; }

 private:
  void ReadPiece();
  void Drop(size_t length);
  void DropOversized();

  PieceReader pieces_;
  size_t most_bytes_;
  Piece piece_;
  Converter decoder_;
  bool at_file_start_ = true;
  std::string undecoded_;  // What may be half of a character or of a line end.
  std::string buffer_;     // The text, and what has been read beyond it.
  size_t length_ = 0;
  int64_t line_ = 1;
  int64_t buffer_line_ = 1;
  bool oversized_ = false;
  bool ended_ = false;
};

inline size_t EndOfWholeLines(std::string_view text) { return text.rfind('\n') + 1; }

// The same, a line at a time.
class LineReader {
 public:
  explicit LineReader(const std::string& path, size_t most_bytes = kMostRecordBytes)
      : stream_(path, most_bytes) {}

  // Without its line end, and valid until the next call. False at the end, or at a failure.
  bool Next(std::string_view& line);

  int64_t number() const { return number_; }  // From 1.
  // The line was longer than `most_bytes`, and came as an empty one.
  bool oversized() const { return stream_.oversized(); }
  const absl::Status& status() const { return stream_.status(); }

 private:
  TextStream stream_;
  std::string_view rest_;
  int64_t number_ = 0;
};

}  // namespace flagfall
