#include <algorithm>
#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/memory_pool.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/cli/verify_input.h"
#include "adjudicator/formats/containers/text_stream.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/verifier/verifier.h"

namespace flagfall {
namespace {

struct VerifyArguments {
  std::vector<std::string> files;
  int64_t max_steps = verifier::Limits().max_steps;
  MemoryArgument memory;
};

class Verification {
 public:
  explicit Verification(verifier::Limits limits) : limits_(std::move(limits)) {}

  void CheckFile(const std::string& path) {
    LineReader lines(path, kLongestJsonValue);
    JsonValueJoiner joiner;
    const auto check = [&] { CheckValue(absl::StrCat(path, ":", joiner.line()), joiner.Take()); };
    for (std::string_view line; lines.Next(line);) {
      if (lines.oversized()) {
        Refuse(absl::StrCat(path, ":", lines.number()), absl::OutOfRangeError(kTooLongToCheck));
      } else if (joiner.Add(line, lines.number())) {
        check();
      }
    }
    if (joiner.IsUnfinished()) check();
    if (!lines.status().ok()) Refuse(path, lines.status());
  }

  int Finish() const {
    if (uncertified_ > 0) {
      std::cerr << "flagfall: not checked: " << uncertified_ << " \"unwinnable\" "
                << (uncertified_ == 1 ? "verdict has" : "verdicts have") << " no certificate\n";
    }
    if (certificates_ == 0) {
      std::cerr << "flagfall: no certificate was found; `flagfall judge --json --rules fide` and "
                   "`flagfall audit --certificates` give them\n";
    }
    if (unreadable_) return kExitBadInput;
    return certificates_ > 0 && invalid_ == 0 ? kExitDone : kExitDisagreement;
  }

 private:
  void Refuse(const std::string& place, const absl::Status& status) {
    Fail(place, status);
    unreadable_ = true;
  }

  void CheckValue(const std::string& place, const std::string& json) {
    const absl::StatusOr<FoundCertificates> found = FindCertificates(json);
    if (!found.ok()) return Refuse(place, found.status());
    uncertified_ += found->uncertified_verdicts;
    for (const std::string& text : found->certificates) {
      v1::Certificate certificate;
      absl::Status status = Decode(Encoding::kJson, text, certificate);
      // So that a later version is named as the cause, and not the fields that it has added.
      v1::Certificate known_part;
      if (!status.ok() && FromStoredJson(text, known_part).ok() &&
          known_part.flagfall_certificate() > verifier::kFormatVersion) {
        status = verifier::Verify(known_part, limits_);
      } else if (status.ok()) {
        status = verifier::Verify(certificate, limits_);
      }
      ++certificates_;
      invalid_ += !status.ok();
      std::cout << (status.ok() ? "valid " : "invalid ") << place << ": "
                << (status.ok() ? Claim(certificate) : Objection(status)) << std::endl;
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
  int64_t certificates_ = 0;
  int64_t invalid_ = 0;
  int64_t uncertified_ = 0;
  bool unreadable_ = false;
};

int RunVerify(const VerifyArguments& arguments) {
  arguments.memory.Apply();
  verifier::Limits limits{.max_steps = static_cast<uint64_t>(arguments.max_steps)};
  limits.max_bytes = std::min<uint64_t>(limits.max_bytes, MemoryPool::OfProcess().capacity());
  Verification verification(limits);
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
