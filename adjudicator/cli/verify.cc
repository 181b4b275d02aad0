#include <algorithm>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/memory_pool.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/cli/verify_input.h"
#include "adjudicator/cli/verify_record.h"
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
  Verification(verifier::Limits limits, size_t memory_for_record)
      : limits_(std::move(limits)), memory_for_record_(memory_for_record) {}

  void CheckFile(const std::string& path) {
    const auto place = [&](int64_t line) { return absl::StrCat(path, ":", line); };
    const absl::Status status = VisitJsonRecords(
        path, memory_for_record_,
        {[&](int64_t line, rapidjson::Document& record) { CheckRecord(place(line), record); },
         [&](int64_t line, const absl::Status& fault) { Refuse(place(line), fault); }});
    if (!status.ok()) Refuse(path, status);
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
