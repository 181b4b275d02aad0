#include "adjudicator/audit/fix/pgn_fixer.h"

#include <algorithm>

#include "adjudicator/audit/fix/correction.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/text_end.h"

namespace flagfall {
namespace {

constexpr size_t kBytesToRecognize = 128 << 10;

}  // namespace

absl::Status PgnFixer::Begin(bool is_last) {
  if (const std::string encoding = decode_ ? "" : EncodingOf(text_, plan_.read.encoding);
      !encoding.empty()) {
    decode_ = ConverterBetween(encoding, "UTF-8");
    encode_ = ConverterBetween("UTF-8", encoding);
    encode_unchanged_ = ConverterBetween("UTF-8", encoding);
    raw_ = std::exchange(text_, {});
    decode_(raw_, text_);
  }
  const absl::StatusOr<GameFormat> format = RecognizeFormat(text_);
  has_begun_ =
      format.value_or(GameFormat::kTable) == GameFormat::kPgn || (is_last && Trim(text_).empty());
  // Games may follow a long preface.
  if (has_begun_ ||
      (absl::IsInvalidArgument(format.status()) && !is_last && text_.size() < kMostRecordBytes))
    return absl::OkStatus();
  const bool is_json = Trim(text_).starts_with('{') || Trim(text_).starts_with('[');
  if (!is_json && absl::IsInvalidArgument(format.status())) return format.status();
  return Invalid("this is ", is_json ? "JSON" : "a table (CSV) or a list of FENs",
                 ", and only PGN can be corrected; `flagfall audit --ledger` lists what to change");
}

absl::Status PgnFixer::Feed(std::string_view bytes, bool is_last, std::string& out) {
  bytes_ += bytes.size();
  if (decode_) {
    raw_ += bytes;
    decode_(bytes, text_);
  } else {
    text_ += bytes;
  }
  if (!is_last && text_.size() < std::max(retry_at_, has_begun_ ? 0 : kBytesToRecognize))
    return absl::OkStatus();
  if (!has_begun_) RETURN_IF_ERROR(Begin(is_last));
  size_t end = is_last ? text_.size() : has_begun_ ? LastPgnGameStart(text_) : 0;
  // The audit refuses a game of this size, so it may be passed on in parts.
  if (end == 0 && has_begun_ && text_.size() > 2 * kMostRecordBytes) end = text_.rfind('\n') + 1;
  const std::string_view whole = std::string_view(text_).substr(0, end);
  if (decode_) {
    std::string unchanged;
    encode_unchanged_(whole, unchanged);
    if (is_last ? raw_ != unchanged : !raw_.starts_with(unchanged))
      return Invalid(
          "the text is not valid in its encoding, so it cannot be written back unchanged");
    raw_.erase(0, unchanged.size());
    std::string corrected;
    Correct(whole, is_last, corrected);
    encode_(corrected, out);
  } else {
    Correct(whole, is_last, out);
  }
  text_.erase(0, end);
  retry_at_ = end == 0 ? 2 * text_.size() : 0;
  return absl::OkStatus();
}

void PgnFixer::Correct(std::string_view text, bool is_last, std::string& out) {
  GameText games{.text = text, .continues = file_.games() > 0, .earlier_moves = has_moves_};
  if (is_last) InspectTextEnd(games, bytes_, false);
  has_moves_ = has_moves_ || AnyGameHasMoves(games.text);
  BlockAudit audit = AuditBlock(games, {}, plan_, engine_);
  double number = file_.games();
  audit.AppendTo(file_, 1);
  counts_.Add(audit.breakdown);

  auto done = text.begin();
  auto finding = audit.findings.begin();
  PgnReader reader(games.text);
  for (PgnGame game; reader.Next(game);) {
    const Finding* correction = nullptr;
    for (++number; finding != audit.findings.end() && finding->record.game() == number; ++finding) {
      // Whoever names a book wants its results, fair or not.
      if (plan_.judge.rules && finding->record.rule_check() == v1::RULE_CHECK_FOLLOWED) continue;
      if (finding->record.wronged_color() != v1::COLOR_UNSPECIFIED) correction = &*finding;
    }
    listener_(game, correction);
    if (!correction) continue;
    ++corrected_;
    out.append(done, game.text.begin()).append(CorrectedGame(game, *correction));
    done = game.text.end();
  }
  out.append(done, text.end());
}

}  // namespace flagfall
