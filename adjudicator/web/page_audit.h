// The audit of a file or a download that the page reads a piece at a time, and its correction.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "adjudicator/audit/fix/pgn_fixer.h"
#include "adjudicator/audit/judge/text_audit.h"
#include "adjudicator/formats/containers/decompressor.h"

namespace flagfall {

class PageAudit {
 public:
  // A part is a file of its own among several that are audited as one, such as a month of games.
  enum class Ends : uint8_t { kNothing, kPart, kAll };

  // If it `corrects`, its output is the corrected PGN. Else it is the findings, as a report has
  // them.
  PageAudit(const std::string& name, bool corrects);

  void Add(std::string_view bytes, Ends ends);
  // Works on what was added, for a few megabytes of text at most. False if there was none left.
  bool Work();

  // Of the last Work().
  const std::string& output() const { return output_; }
  // What follows the findings in a report, so far.
  std::string ReportTail() const;
  bool has_ended() const { return !status_.ok() || audit_.has_ended(); }
  // Why the corrected PGN is not to be used.
  const absl::Status& status() const { return status_; }

 private:
  absl::Status Unpack(std::string& text);

  const AuditPlan plan_ = AuditPlan::For({}).value();
  Engine engine_{plan_.engine};
  TextAudit audit_;
  std::optional<PgnFixer> fixer_;
  absl::Status status_;
  std::string output_;

  std::string bytes_;
  std::string_view unread_;
  uint64_t added_ = 0;
  std::optional<Ends> ends_;  // Unset once all that was added is done.
  std::optional<Compression> compression_;
  std::unique_ptr<Decompressor> decompressor_;
};

}  // namespace flagfall
