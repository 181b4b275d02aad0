// The audit of a file or a download that the page reads a piece at a time, and its correction.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "adjudicator/audit/fix/pgn_fixer.h"
#include "adjudicator/audit/judge/text_audit.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/containers/decompressor.h"
#include "adjudicator/report/html_report.h"

namespace flagfall {

class PageAudit {
 public:
  // A part is a file of its own among several that are audited as one, such as a month of games.
  enum class Ends : uint8_t { kNothing, kPart, kAll };

  // If it `corrects`, its output is the corrected PGN. Else it is the findings, as a report has
  // them.
  PageAudit(const std::string& name, bool corrects) : audit_(name, plan_, engine_) {
    if (corrects) fixer_.emplace(plan_, engine_, [](const PgnGame&, const Finding*) {});
  }

  void Add(std::string_view bytes, Ends ends) {
    unread_ = bytes_.assign(bytes);
    added_ += bytes.size();
    ends_ = ends;
  }

  // Works on what was added, for a few megabytes of text at most. False if there was none left.
  bool Work() {
    output_.clear();
    if (!ends_ || has_ended()) return false;
    std::string text;
    TextPiece piece;
    piece.status = Unpack(text);
    piece.text = text;
    piece.file_end = added_;
    if (!decompressor_ || text.empty() || !piece.status.ok()) {
      piece.last = ends_ == Ends::kAll || !piece.status.ok();
      piece.ends_member = ends_ == Ends::kPart;
      ends_.reset();
    }
    if (fixer_) {
      status_ = piece.status.ok() ? fixer_->Feed(text, piece.last, output_) : piece.status;
    } else {
      for (const Finding& finding : audit_.Feed(piece)) output_ += FindingAsHtml(finding);
    }
    return true;
  }

  // Of the last Work().
  const std::string& output() const { return output_; }
  // What follows the findings in a report, so far.
  std::string ReportTail() const { return HtmlTail(audit_.Summary()); }
  bool has_ended() const { return !status_.ok() || audit_.has_ended(); }
  // Why the corrected PGN is not to be used.
  const absl::Status& status() const { return status_; }

 private:
  // Only the command has libarchive.
  static absl::StatusOr<Compression> CompressionOnThePage(std::string_view head) {
    constexpr size_t kTarMagicAt = 257;
    ASSIGN_OR_RETURN(const Compression compression, RecognizeCompression(head));
    if (head.starts_with("PK\3\4"))
      return absl::UnimplementedError("this is a zip archive; unpack it first");
    if (head.starts_with("\3757zXZ"))
      return absl::UnimplementedError("this is an xz file; unpack it first");
    if (head.size() > kTarMagicAt && head.substr(kTarMagicAt).starts_with("ustar"))
      return absl::UnimplementedError("this is a tar archive; unpack it first");
    return compression;
  }

  absl::Status Unpack(std::string& text) {
    constexpr size_t kTextAtOnce = 4 << 20;
    if (!compression_) {
      ASSIGN_OR_RETURN(compression_, CompressionOnThePage(unread_));
      if (compression_ != Compression::kNone) decompressor_ = Decompressor::For(*compression_);
    }
    if (!decompressor_) {
      text = std::exchange(unread_, {});
      return absl::OkStatus();
    }
    text.resize(kTextAtOnce);
    std::span<char> room(text);
    absl::Status status;
    for (size_t before = 0;
         status.ok() && !room.empty() && before != unread_.size() + room.size();) {
      if (unread_.empty() && decompressor_->between_frames()) break;
      before = unread_.size() + room.size();
      status = decompressor_->Step(unread_, room);
    }
    text.resize(text.size() - room.size());
    const bool is_cut = text.empty() && ends_ == Ends::kAll && !decompressor_->between_frames();
    return status.ok() && is_cut ? absl::DataLossError("the file is cut short") : status;
  }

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
