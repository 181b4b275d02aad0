// The audit of one file whose text comes in pieces, with no threads, files or decompression.
#pragma once

#include <string>
#include <vector>

#include "adjudicator/audit/judge/block_audit.h"
#include "adjudicator/audit/judge/repeats.h"
#include "adjudicator/formats/block_cutter.h"

namespace flagfall {

class TextAudit {
 public:
  // The plan and the engine outlive the audit.
  TextAudit(const std::string& name, const AuditPlan& plan, Engine& engine);

  // Returns the findings of the games that the piece completes.
  std::vector<Finding> Feed(TextPiece piece);
  // After the last piece, or one that cannot be read.
  bool has_ended() const { return block_.last; }
  // As `flagfall audit` gives it, so far.
  v1::Summary Summary() const;

 private:
  const AuditPlan& plan_;
  Engine& engine_;
  BlockCutter cutter_;
  CutBlock block_;
  v1::AuditedFile file_;
  Breakdown breakdown_;
  RepeatFilter repeats_;
};

}  // namespace flagfall
