#include "adjudicator/cli/verify_input.h"

#include <string_view>

#include "absl/strings/ascii.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/containers/text_stream.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/json/rapidjson.h"

namespace flagfall {
namespace {

// A file as RapidJSON's input stream, which seems to end where a value must.
class JsonValueStream {
 public:
  using Ch = char;

  JsonValueStream(const std::string& path, size_t most_memory)
      : file_(path), most_memory_(most_memory) {}

  // False at the end of the file.
  bool BeginValue() {
    while (absl::ascii_isspace(Front())) Advance();
    bytes_ = 0;
    marks_ = 0;
    spans_lines_ = false;
    BeginRecord();
    return !text_.empty();
  }
  void BeginRecord() { memory_ = 0; }

  void SkipRestOfValue() {
    for (bool is_last = !spans_lines_; !is_last; is_last = Front() == '}' || Front() == ']') {
      if (!SkipLine()) return;
    }
    SkipLine();
  }

  int64_t line() const { return line_; }
  // What has been read ahead.
  std::string_view text() const { return text_; }
  bool too_large() const { return memory_ > most_memory_; }
  const absl::Status& status() const { return file_.status(); }

  char Peek() {
    const char next = Front();
    spans_lines_ |= next == '\n' && marks_ == 1;
    return too_large() || (next == '\n' && !spans_lines_) ? '\0' : next;
  }
  char Take() {
    // A record is held as a tree, as text and as a message, each of which grows by doubling.
    constexpr size_t kMemoryPerByte = 8;
    constexpr size_t kMemoryPerElement = 128;
    const char next = Peek();
    if (next == '\0') return next;
    const bool opens = next == '{' || next == '[';
    memory_ += opens || next == ',' ? kMemoryPerElement : kMemoryPerByte;
    marks_ += opens ? 1 : absl::ascii_isspace(next) ? 0 : 2;
    ++bytes_;
    Advance();
    return next;
  }
  size_t Tell() const { return bytes_; }
  // Only parsing in place would call these.
  char* PutBegin() { return nullptr; }
  void Put(char) {}
  size_t PutEnd(char*) { return 0; }

 private:
  char Front() {
    if (text_.empty() && file_.Next([](std::string_view text) { return text.size(); })) {
      text_ = file_.text();
    }
    return text_.empty() ? '\0' : text_.front();
  }
  void Advance() {
    line_ += text_.front() == '\n';
    text_.remove_prefix(1);
  }
  bool SkipLine() {
    for (const int64_t line = line_; line_ == line; Advance()) {
      if (Front() == '\0' && text_.empty()) return false;
    }
    return true;
  }

  TextStream file_;
  const size_t most_memory_;
  std::string_view text_;
  int64_t line_ = 1;
  size_t bytes_ = 0;  // Of the value so far.
  size_t marks_ = 0;  // 1 while it is only an opening bracket.
  bool spans_lines_ = false;
  size_t memory_ = 0;  // For the record so far.
};

absl::Status JsonFault(const JsonValueStream& stream, rapidjson::ParseErrorCode code) {
  if (stream.too_large()) {
    return absl::ResourceExhaustedError("the record is too large to check; see --memory");
  }
  return Invalid("not JSON at byte ", stream.Tell() + 1, ": ", rapidjson::GetParseError_En(code));
}

bool TakeMark(JsonValueStream& stream, char mark) {
  stream.BeginRecord();
  rapidjson::SkipWhitespace(stream);
  return stream.Peek() == mark && stream.Take() == mark;
}

absl::Status VisitRecord(JsonValueStream& stream, const JsonRecordVisitor& visit) {
  rapidjson::SkipWhitespace(stream);
  const int64_t line = stream.line();
  rapidjson::Document record;
  record.ParseStream<rapidjson::kParseIterativeFlag | rapidjson::kParseStopWhenDoneFlag>(stream);
  if (record.HasParseError()) return JsonFault(stream, record.GetParseError());
  visit.record(line, record);
  return absl::OkStatus();
}

absl::Status VisitValue(JsonValueStream& stream, const JsonRecordVisitor& visit) {
  if (!TakeMark(stream, '[')) return VisitRecord(stream, visit);
  if (TakeMark(stream, ']')) return absl::OkStatus();
  do {
    RETURN_IF_ERROR(VisitRecord(stream, visit));
  } while (TakeMark(stream, ','));
  if (TakeMark(stream, ']')) return absl::OkStatus();
  return JsonFault(stream, rapidjson::kParseErrorArrayMissCommaOrSquareBracket);
}

// Damaged JSON may hold PGN in its strings, and its sound lines are still to be checked.
bool IsPgnWithoutJson(std::string_view head) {
  return FindJson(head) == head.size() &&
         RecognizeFormat(head).value_or(GameFormat::kJson) == GameFormat::kPgn;
}

}  // namespace

absl::Status VisitJsonRecords(const std::string& path, size_t most_memory,
                              const JsonRecordVisitor& visit) {
  JsonValueStream stream(path, most_memory);
  if (stream.BeginValue() && IsPgnWithoutJson(stream.text()))
    return Invalid("this is PGN, not a file of certificates");
  while (stream.BeginValue()) {
    const int64_t line = stream.line();
    if (const absl::Status status = VisitValue(stream, visit); !status.ok()) {
      visit.fault(line, status);
      stream.SkipRestOfValue();
    }
  }
  return stream.status();
}

}  // namespace flagfall
