#include "adjudicator/web/page_audit.h"

#include <span>
#include <utility>

#include "adjudicator/base/status.h"
#include "adjudicator/report/html_report.h"

namespace flagfall {
namespace {

// Only the command has libarchive.
absl::StatusOr<Compression> CompressionOnThePage(std::string_view head) {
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

}  // namespace

PageAudit::PageAudit(const std::string& name, bool corrects) : audit_(name, plan_, engine_) {
  if (corrects) fixer_.emplace(plan_, engine_, [](const PgnGame&, const Finding*) {});
}

void PageAudit::Add(std::string_view bytes, Ends ends) {
  unread_ = bytes_.assign(bytes);
  added_ += bytes.size();
  ends_ = ends;
}

absl::Status PageAudit::Unpack(std::string& text) {
  constexpr size_t kTextAtOnce = 4 << 20;
  if (!compression_) {
    ASSIGN_OR_RETURN(compression_, CompressionOnThePage(unread_));
    decompressor_ = Decompressor::For(*compression_);
  }
  if (!decompressor_) {
    text = std::exchange(unread_, {});
    return absl::OkStatus();
  }
  text.resize(kTextAtOnce);
  std::span<char> room(text);
  absl::Status status;
  for (size_t before = 0; status.ok() && !room.empty() && before != unread_.size() + room.size();) {
    if (unread_.empty() && decompressor_->between_frames()) break;
    before = unread_.size() + room.size();
    status = decompressor_->Step(unread_, room);
  }
  text.resize(text.size() - room.size());
  const bool is_cut = text.empty() && ends_ == Ends::kAll && !decompressor_->between_frames();
  return status.ok() && is_cut ? absl::DataLossError("the file is cut short") : status;
}

bool PageAudit::Work() {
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

std::string PageAudit::ReportTail() const { return HtmlTail(audit_.Summary()); }

}  // namespace flagfall
