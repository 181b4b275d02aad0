// Corrects the results for which the audit names a wronged player, and passes every other byte on.
// It takes the text in pieces, and needs no files or threads.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "adjudicator/audit/judge/block_audit.h"
#include "adjudicator/base/converter.h"
#include "adjudicator/formats/pgn/pgn.h"

namespace flagfall {

class PgnFixer {
 public:
  // Told of every game, with the finding by which it is corrected, if it is.
  using Listener = std::function<void(const PgnGame& game, const Finding* correction)>;

  PgnFixer(const AuditPlan& plan, Engine& engine, Listener listener)
      : plan_(plan), engine_(engine), listener_(std::move(listener)) {}

  // Appends to `out` as far as the games are whole. After an error, the output is not to be used.
  absl::Status Feed(std::string_view bytes, bool is_last, std::string& out);

  // Its error, if any, is about a part that was passed on unread.
  const v1::AuditedFile& file() const { return file_; }
  const Breakdown& counts() const { return counts_; }
  uint64_t corrected() const { return corrected_; }

 private:
  absl::Status Begin(bool is_last);
  void Correct(std::string_view text, bool is_last, std::string& out);

  const AuditPlan& plan_;
  Engine& engine_;
  Listener listener_;
  v1::AuditedFile file_;
  Breakdown counts_;
  uint64_t corrected_ = 0;

  std::string text_;  // What has not been passed on.
  size_t retry_at_ = 0;
  uint64_t bytes_ = 0;
  bool has_begun_ = false;
  bool has_moves_ = false;
  // Only for a text that must be converted to be read.
  Converter decode_;
  Converter encode_;
  Converter encode_unchanged_;
  std::string raw_;  // `text_` as it came.
};

}  // namespace flagfall
