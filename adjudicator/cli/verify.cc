#include <algorithm>
#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/memory_pool.h"
#include "adjudicator/base/status.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/cli/verify_record.h"
#include "adjudicator/formats/containers/text_stream.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/json/rapidjson.h"
#include "adjudicator/verifier/verifier.h"

namespace flagfall {
namespace {

struct VerifyArguments {
  std::vector<std::string> files;
  int64_t max_steps = verifier::Limits().max_steps;
  MemoryArgument memory;
};

// A file as RapidJSON's input stream, which seems to end where a value must. A value is one line,
// or is laid out as jq does it: from a line with only "{" or "[" on. A record that would take more
// than `most_memory` to check is a fault.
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
    return !text_.empty();
  }

  // Takes `mark` if it comes next. A record begins after it.
  bool TakeMark(char mark) {
    memory_ = 0;
    rapidjson::SkipWhitespace(*this);
    return Peek() == mark && Take() == mark;
  }

  void SkipRestOfValue() {
    for (bool is_last = !spans_lines_; !is_last; is_last = Front() == '}' || Front() == ']') {
      if (!SkipLine()) return;
    }
    SkipLine();
  }

  absl::Status Fault(rapidjson::ParseErrorCode code) const {
    if (too_large()) return Invalid("the record is too large to check; see --memory");
    return Invalid("not JSON at byte ", bytes_ + 1, ": ", rapidjson::GetParseError_En(code));
  }

  int64_t line() const { return line_; }
  // What has been read ahead.
  std::string_view text() const { return text_; }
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
  bool too_large() const { return memory_ > most_memory_; }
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

// Damaged JSON may hold PGN in its strings, and its sound lines are still to be checked.
bool IsPgnWithoutJson(std::string_view head) {
  return FindJson(head) == head.size() &&
         RecognizeFormat(head).value_or(GameFormat::kJson) == GameFormat::kPgn;
}

class Verification {
 public:
  Verification(verifier::Limits limits, size_t memory_for_record)
      : limits_(std::move(limits)), memory_for_record_(memory_for_record) {}

  void CheckFile(const std::string& path) {
    JsonValueStream stream(path, memory_for_record_);
    if (stream.BeginValue() && IsPgnWithoutJson(stream.text())) {
      return Refuse(path, Invalid("this is PGN, not a file of certificates"));
    }
    while (stream.BeginValue()) {
      const int64_t line = stream.line();
      if (const absl::Status status = CheckValue(path, stream); !status.ok()) {
        Refuse(absl::StrCat(path, ":", line), status);
        stream.SkipRestOfValue();
      }
    }
    if (!stream.status().ok()) Refuse(path, stream.status());
  }

  int Finish() const {
    if (uncertified_ > 0 || claims_ == 0) {
      std::cerr << "flagfall: " << (claims_ == uncertified_ ? "no certificate was found; " : "")
                << "only \"cannot win\" has one; use `judge --json`, `audit --certificates "
                   "--format jsonl`, or "
                   "\"certificate\":true in a request\n";
    }
    if (unreadable_) return kExitBadInput;
    return claims_ > 0 && invalid_ == 0 ? kExitDone : kExitDisagreement;
  }

 private:
  void Refuse(const std::string& place, const absl::Status& status) {
    Fail(place, status);
    unreadable_ = true;
  }

  // Each element of an outermost array is a record, and so is any other value.
  absl::Status CheckValue(const std::string& path, JsonValueStream& stream) {
    if (!stream.TakeMark('[')) return ReadAndCheckRecord(path, stream);
    if (stream.TakeMark(']')) return absl::OkStatus();
    do {
      RETURN_IF_ERROR(ReadAndCheckRecord(path, stream));
    } while (stream.TakeMark(','));
    if (stream.TakeMark(']')) return absl::OkStatus();
    return stream.Fault(rapidjson::kParseErrorArrayMissCommaOrSquareBracket);
  }

  absl::Status ReadAndCheckRecord(const std::string& path, JsonValueStream& stream) {
    rapidjson::SkipWhitespace(stream);
    const std::string place = absl::StrCat(path, ":", stream.line());
    rapidjson::Document record;
    record.ParseStream<rapidjson::kParseIterativeFlag | rapidjson::kParseStopWhenDoneFlag>(stream);
    if (record.HasParseError()) return stream.Fault(record.GetParseError());
    CheckRecord(place, record);
    return absl::OkStatus();
  }

  void CheckRecord(const std::string& place, rapidjson::Document& record) {
    const absl::StatusOr<std::vector<OfferedProof>> proofs = ProofsOfferedBy(record);
    if (!proofs.ok()) return Refuse(place, proofs.status());
    for (const OfferedProof& proof : *proofs) {
      const absl::Status status = proof.ok() ? verifier::Verify(*proof, limits_) : proof.status();
      ++claims_;
      invalid_ += !status.ok();
      uncertified_ += absl::IsNotFound(status);
      std::cout << (status.ok() ? "valid " : "invalid ") << place << ": "
                << (status.ok() ? Claim(*proof) : Objection(status)) << std::endl;
    }
  }

  // The checker has read these fields, so they hold nothing but a variant and a FEN.
  static std::string Claim(const v1::Certificate& certificate) {
    const uint32_t limit = certificate.move_limit();
    std::string fen = certificate.fen();
    std::erase_if(fen, [](char letter) { return !absl::ascii_isprint(letter); });
    return absl::StrCat(certificate.winner() == v1::COLOR_WHITE ? "White" : "Black", " cannot win ",
                        certificate.variant(), " ", fen,
                        limit > 0 ? absl::StrCat(" under a move limit of ", limit) : "");
  }

  static std::string Objection(const absl::Status& status) {
    return absl::StrCat(status.message(),
                        absl::IsResourceExhausted(status) ? "; see --max-steps and --memory" : "");
  }

  const verifier::Limits limits_;
  const size_t memory_for_record_;
  int64_t claims_ = 0;
  int64_t invalid_ = 0;
  int64_t uncertified_ = 0;
  bool unreadable_ = false;
};

int RunVerify(const VerifyArguments& arguments) {
  // Several times what the largest certificate that the prover can lead to needs.
  constexpr size_t kMostMemoryForRecord = size_t{2} << 30;
  arguments.memory.Apply();
  const size_t half = MemoryPool::OfProcess().capacity() / 2;
  verifier::Limits limits{.max_steps = static_cast<uint64_t>(arguments.max_steps)};
  limits.max_bytes = std::min<uint64_t>(limits.max_bytes, half);
  Verification verification(limits, std::min(half, kMostMemoryForRecord));
  for (const std::string& path : arguments.files) verification.CheckFile(path);
  return verification.Finish();
}

}  // namespace

void AddVerify(Command root) {
  auto arguments = std::make_shared<VerifyArguments>();
  Command command =
      root.Subcommand("verify", "Check certificates that a side cannot win, without the prover");
  arguments->memory.AddTo(command);
  command
      .Texts("FILE", arguments->files,
             "JSON lines that are, or hold, certificates: responses, findings, logs. - is stdin")
      .Require("FILE")
      .Number("--max-steps", arguments->max_steps, 1, int64_t{1} << 50,
              "The most work for one certificate; a step is about one move")
      .Example(
          "flagfall judge \"8/B7/8/8/8/8/pbp5/k7 b\" --variant horde --rules fide --json | "
          "flagfall verify -")
      .Example("flagfall verify findings.jsonl")
      .Run([arguments] { return RunVerify(*arguments); });
}

}  // namespace flagfall
