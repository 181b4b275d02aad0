#include "adjudicator/formats/block_cutter.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "adjudicator/formats/tables/table_reader.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/text_end.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr size_t kRecognitionBytes = 128 << 10;

// Or 0. A table's `header` is brought up to that place.
size_t EndOfWholeGames(GameFormat format, std::string_view text, std::string& header,
                       const ColumnNames& names) {
  switch (format) {
    case GameFormat::kPgn:
      return LastPgnGameStart(text);
    case GameFormat::kJson:
      return EndOfWholeJsonSpans(text);
    case GameFormat::kTable:
      break;
  }
  return EndOfWholeRowsUnder(header, text, &names);
}

// A stand-in for the start of a game that is too large to keep, which ends where it would.
std::string Abridged(GameFormat format, std::string_view text) {
  constexpr size_t kPgnTail = 256;  // May hold the start of the next game's first tag.
  switch (format) {
    case GameFormat::kPgn:
      return "[Event \"?\"]\n? " + std::string(text.substr(text.size() - kPgnTail));
    case GameFormat::kJson:
      return AbridgeJsonSpan(text);
    case GameFormat::kTable:
      break;
  }
  return "?";
}

bool EndsInResult(std::string_view text) { return !ResultMarker(TrimEnd(text)).empty(); }

// Whether there is more than blank lines and comments.
bool HasContent(std::string_view text) {
  for (size_t at = 0; (at = SkipSpace(text, at)) < text.size(); at = text.find('\n', at)) {
    if (text[at] != '#') return true;
  }
  return false;
}

}  // namespace

bool IsNamedAsGames(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return std::ranges::any_of(std::array{".pgn", ".cbh", ".2cbh", ".cbv", ".si4", ".si5"},
                             [&](const char* extension) { return Mentions(name, extension); });
}

BlockCutter::BlockCutter(const Bookmark& start, ReadOptions options)
    : options_(std::move(options)),
      place_(CanResumeInPlace(start) ? start : Bookmark()),
      restart_(place_),
      text_seen_(place_.text_offset),
      done_before_(start.text_done),
      member_{.format = place_.format,
              .begun = text_seen_ > 0,
              .has_earlier_text = place_.text_done > 0,
              .has_moves = text_seen_ > 0} {}

// The piece's text in a byte encoding, less what comes before the place of resuming.
std::string_view BlockCutter::NewText(const TextPiece& piece, CutBlock& block) {
  if (!member_.begun) member_.decoder = DecoderOf(piece.text, options_.encoding);
  member_.begun |= !piece.text.empty();
  if (member_.decoder) {
    block.spill.clear();
    member_.decoder(piece.text, block.spill);
  } else if (piece.restartable && (member_.has_moves || text_seen_ == 0)) {
    restart_ = {piece.file_begin, text_seen_};
  }
  std::string_view text = member_.decoder ? std::string_view(block.spill) : piece.text;
  const uint64_t done = place_.text_done - std::min(place_.text_done, text_seen_);
  text_seen_ += text.size();
  text.remove_prefix(member_.refused ? text.size() : std::min<uint64_t>(done, text.size()));
  return text;
}

// False if more of the text is needed: games may follow a long preface.
bool BlockCutter::Recognize(std::string_view text, bool ends, absl::Status& status) {
  const bool may_wait = !ends && text.size() <= kMostRecordBytes;
  const size_t start = SkipSpace(text, 0);
  if (!ends && start == text.size()) return false;
  if (may_wait && (text.size() - start < kRecognitionBytes || !HasContent(text))) return false;
  const absl::StatusOr<GameFormat> format =
      RecognizeFormat(text.substr(start, kMostRecordBytes), options_);
  if (may_wait && absl::IsInvalidArgument(format.status()) && text[start] != '{' &&
      text[start] != '[')
    return false;
  member_.format = format.value_or(GameFormat::kTable);
  member_.refused = !format.ok();
  member_.opens_array = member_.format == GameFormat::kJson && OpensJsonArray(text);
  found_games_ |= format.ok() && start < text.size();
  status.Update(format.status());
  return true;
}

// Keeps a text in which no game ends.
void BlockCutter::Hold(std::string_view text, bool in_carry) {
  if (text.size() > kMostRecordBytes) {
    // A run of blank lines is no game.
    const bool blank = SkipSpace(text, 0) == text.size();
    carry_ = blank ? "" : Abridged(*member_.format, text);
    oversized_ |= !blank;
  } else if (!in_carry) {
    carry_ = text;
  }
  retry_at_ = std::min(2 * carry_.size(), kMostRecordBytes + 1);
}

// What is wrong with one file of an archive does not keep the others from being read.
void BlockCutter::ReportOnMember(const TextPiece& piece, CutBlock& block) {
  if (!piece.member.empty()) {
    const std::string name = Quoted(piece.member);
    const absl::Status fault = std::exchange(block.status, {});
    if (!block.warning.empty()) block.warning = absl::StrCat("in ", name, ", ", block.warning);
    if (absl::IsInvalidArgument(fault) && !IsNamedAsGames(piece.member)) {
      block.warning = absl::StrCat(name, " was passed over: ", fault.message());
    } else if (!fault.ok()) {
      member_fault_.Update(absl::DataLossError(absl::StrCat("in ", name, ", ", fault.message())));
    }
  }
  block.last = piece.last || !block.status.ok();
  if (!piece.ends_archive) return;
  member_fault_.Update(block.status);
  if (!found_games_) member_fault_.Update(Invalid("the archive holds no games"));
  block.status = member_fault_;
}

// Returns whether anything is left of the block, which begins at the text offset `begin`.
bool BlockCutter::DropWhatIsDone(CutBlock& block, uint64_t begin) const {
  if (begin >= done_before_) return true;
  const uint64_t left = place_.text_done - std::min(place_.text_done, done_before_);
  block.text.remove_prefix(block.text.size() - std::min<uint64_t>(left, block.text.size()));
  block.header = member_.header;
  block.first_is_oversized = false;
  return left > 0 || block.last;
}

bool BlockCutter::Cut(TextPiece& piece, CutBlock& block) {
  const bool ends = piece.last || piece.ends_member;
  std::string_view text = NewText(piece, block);
  const bool in_carry = member_.decoder || carry_.size() > piece.headroom;
  if (in_carry) {
    text = carry_.append(text);
  } else {
    piece.text = text;
    piece.Prepend(carry_);
    text = piece.text;
  }
  if (!ends && text.size() < retry_at_) {
    if (!in_carry) carry_ = text;
    return false;
  }

  block.status = piece.status;
  if (!member_.format && !Recognize(text, ends, block.status)) {
    Hold(text, in_carry);
    return false;
  }
  if (member_.refused) text = text.substr(0, 0);
  block.format = *member_.format;
  block.header = member_.header;
  // Damage costs the game that it breaks off.
  const bool whole = ends && (block.status.ok() || EndsInResult(text));
  const size_t end =
      whole ? text.size() : EndOfWholeGames(block.format, text, member_.header, options_.columns);
  if (end == 0 && !ends && block.status.ok()) {
    Hold(text, in_carry);
    return false;
  }

  std::string rest(ends ? "" : text.substr(end));
  if (in_carry) block.spill.swap(carry_);
  block.text = {in_carry ? block.spill.data() : text.data(), end};
  carry_ = std::move(rest);
  retry_at_ = 0;
  const uint64_t begin = std::exchange(place_.text_done, text_seen_ - carry_.size());
  place_.format = block.format;
  if (restart_.text_offset <= place_.text_done) {
    place_.file_offset = restart_.file_offset;
    place_.text_offset = restart_.text_offset;
  }
  block.end = place_;
  block.first_is_oversized = std::exchange(oversized_, false);
  block.warning.clear();
  block.continues = std::exchange(member_.has_earlier_text, true);
  block.earlier_moves = member_.has_moves;
  member_.has_moves =
      member_.has_moves || block.format != GameFormat::kPgn || AnyGameHasMoves(block.text);
  if (ends && block.status.ok()) InspectTextEnd(block, piece.file_end, member_.opens_array);
  ReportOnMember(piece, block);
  const bool is_new = DropWhatIsDone(block, begin);
  if (ends) member_ = {};
  if (is_new) block.index = blocks_++;
  return is_new;
}

}  // namespace flagfall
