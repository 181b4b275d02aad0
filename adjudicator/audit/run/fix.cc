#include "adjudicator/audit/run/fix.h"

#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/audit/fix/correction.h"
#include "adjudicator/audit/fix/pgn_fixer.h"
#include "adjudicator/audit/run/standings.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/containers/compressor.h"
#include "adjudicator/formats/containers/piece_reader.h"
#include "adjudicator/report/phrases.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

// Moves on to the next bytes of a file, decompressed. False after the last piece, or a faulty one.
bool NextPiece(PieceReader& reader, Piece& piece) {
  if (piece.last || !piece.status.ok()) return false;
  if (!piece.unfinished()) reader.Take(piece);
  piece.Unpack();
  return true;
}

// Where the corrected text goes. Nothing tells an earlier output from somebody's only copy of their
// games, so an existing file passes only if it already holds that very text.
class Destination {
 public:
  Destination(const PlannedOutput& output, std::string_view compressed_as)
      : refusal_(At(output.path, CheckReplaceable(output))) {
    if (!refusal_.ok()) {
      existing_.emplace(output.path);
      return;
    }
    file_.emplace(output);
    compressor_.emplace(compressed_as,
                        [this](std::string_view bytes) { return file_->Write(bytes); });
  }

  bool may_refuse() const { return existing_.has_value(); }

  absl::Status Write(std::string_view text) {
    if (!existing_) return file_->status().ok() ? compressor_->Write(text) : file_->status();
    while (ahead_.size() < text.size() && NextPiece(*existing_, piece_)) ahead_ += piece_.text;
    if (!ahead_.starts_with(text)) return refusal_;
    ahead_.erase(0, text.size());
    return absl::OkStatus();
  }

  absl::Status Close() {
    if (!existing_) return compressor_->Finish().ok() ? file_->Close() : compressor_->Finish();
    while (ahead_.empty() && NextPiece(*existing_, piece_)) ahead_ += piece_.text;
    return ahead_.empty() && piece_.status.ok() ? absl::OkStatus() : refusal_;
  }

 private:
  absl::Status refusal_;
  std::optional<OutputFile> file_;
  std::optional<Compressor> compressor_;
  std::optional<PieceReader> existing_;
  Piece piece_;
  std::string ahead_;
};

auto StampOf(const std::string& path) {
  std::error_code missing;
  return std::pair(std::filesystem::file_size(path, missing),
                   std::filesystem::last_write_time(path, missing));
}

std::string DescribeCorrection(const std::string& path, const Finding& correction) {
  const v1::Finding& finding = correction.record;
  const std::string game =
      absl::StrCat(path, ", game ", Digits(finding.game()), ": ", finding.white(), " - ",
                   finding.black(), finding.round().empty() ? "" : ", round ", finding.round());
  const std::string change =
      absl::StrCat("  ", finding.result(), " becomes ", finding.correct_result(), ". ",
                   ReasonForCorrection(correction));
  return Printable(game) + "\n" + Wrapped(change, 2);
}

class FixRun {
 public:
  FixRun(AuditPlan plan, const FixOptions& options, std::ostream& log)
      : plan_(std::move(plan)), options_(options), log_(log), engine_(plan_.engine) {}

  void Fix(const std::string& path) {
    PgnFixer fixer(plan_, engine_, [&](const PgnGame& game, const Finding* correction) {
      scores_.Add(game, correction ? ParseGameResult(correction->record.correct_result())
                                   : GameResult::kUnknown);
      if (correction) unlisted_ += DescribeCorrection(path, *correction);
    });
    const absl::Status status = Rewrite(path, fixer);
    const std::string listing = std::exchange(unlisted_, {});
    const std::string place = Printable(path) + ": ";
    if (!status.ok()) {
      outcome_.errors.push_back(
          absl::StrCat(place, Printable(std::string(status.message())),
                       Writes() ? "; nothing was written for this file" : ""));
      is_whole_ = false;
      return;
    }
    log_ << listing;
    const v1::AuditedFile& file = fixer.file();
    if (!file.error().empty()) outcome_.errors.push_back(place + Printable(file.error()));
    if (!file.warning().empty()) outcome_.warnings.push_back(place + Printable(file.warning()));
    for (const std::string& note : file.notes()) outcome_.warnings.push_back(place + note);
    games_ += file.games();
    corrected_ += static_cast<double>(fixer.corrected());
    counts_.Add(fixer.counts());
  }

  absl::StatusOr<AuditOutcome> Finish(std::optional<OutputFile>& standings_file) {
    if (is_whole_) {
      ASSIGN_OR_RETURN(const Standings standings, scores_.OfChangedEvents(outcome_.warnings));
      log_ << StandingsAsText(standings) << (standings.empty() ? "" : "\n");
      if (standings_file && standings.empty() && standings_file->replaces_content()) {
        outcome_.warnings.push_back(Printable(standings_file->path()) +
                                    ": left as it was, as no result changed");
      } else if (standings_file) {
        RETURN_IF_ERROR(standings_file->Write(StandingsAsCsv(standings)));
        RETURN_IF_ERROR(standings_file->Close());
      }
    }
    std::string& totals = outcome_.totals =
        absl::StrCat(Counted(games_, "game"), ": ", WithCommas(corrected_),
                     Writes() ? " corrected." : " would be corrected.");
    const Breakdown::Row counts = counts_.Totals();
    const uint64_t undetermined = counts[v1::Tally::kUndeterminedFieldNumber];
    const uint64_t unreadable = counts[v1::Tally::kUnreadableFieldNumber];
    if (undetermined + unreadable > 0) {
      absl::StrAppend(&totals, " Left as they were: ", undetermined, " undetermined, ", unreadable,
                      " unreadable.");
    }
    totals += NoteOnFilters(counts[v1::Tally::kFilteredOutFieldNumber]);
    if (!outcome_.errors.empty())
      totals += " This is incomplete: not everything could be read or written.";
    if (!Writes() && corrected_ > 0) totals += " Add -o FILE or --in-place to write them.";
    return std::move(outcome_);
  }

 private:
  bool Writes() const { return options_.in_place || !options_.output_path.empty(); }

  bool WouldReplaceReadOnly(const std::string& path) const {
    using std::filesystem::perms;
    std::error_code missing;
    const perms mode = std::filesystem::status(path, missing).permissions();
    return options_.in_place && !options_.force && (mode & perms::owner_write) == perms::none;
  }

  absl::Status Rewrite(const std::string& path, PgnFixer& fixer) {
    std::error_code missing;
    if (std::filesystem::is_directory(path, missing))
      return Invalid("this is a folder; give the PGN files in it");
    const auto stamp = StampOf(path);
    std::optional<PieceReader> reader(std::in_place, path);
    std::optional<Destination> destination;
    if (options_.in_place && std::filesystem::is_regular_file(path, missing)) {
      destination.emplace(PlannedOutput{path, purpose::kCorrectedPgn, true}, reader->Extension());
    } else if (options_.in_place && (path == "-" || std::filesystem::exists(path, missing))) {
      return Invalid("--in-place needs an ordinary file");
    } else if (!options_.output_path.empty()) {
      destination.emplace(
          PlannedOutput{options_.output_path, purpose::kCorrectedPgn, options_.force},
          options_.output_path);
    }
    const bool may_refuse =
        destination && (destination->may_refuse() || WouldReplaceReadOnly(path));
    std::string out;
    for (Piece piece; NextPiece(*reader, piece);) {
      if (!piece.member.empty())
        return Invalid("this is a zip or tar archive; unpack it, and give its PGN");
      RETURN_IF_ERROR(piece.status);
      // In small parts, which stay in the cache.
      constexpr size_t kPartBytes = 256 << 10;
      std::string_view bytes = piece.text;
      do {
        const std::string_view part = bytes.substr(0, kPartBytes);
        bytes.remove_prefix(part.size());
        out.clear();
        RETURN_IF_ERROR(fixer.Feed(part, piece.last && bytes.empty(), out));
        if (destination) RETURN_IF_ERROR(destination->Write(out));
        if (!may_refuse) log_ << std::exchange(unlisted_, {});
      } while (!bytes.empty());
    }
    reader.reset();  // Windows replaces no file that is open.
    if (!destination || (options_.in_place && fixer.corrected() == 0)) return absl::OkStatus();
    if (WouldReplaceReadOnly(path))
      return absl::PermissionDeniedError("the file is read-only; add --force, or use -o");
    if (options_.in_place && StampOf(path) != stamp)
      return absl::AbortedError("the file changed while it was being corrected");
    return destination->Close();
  }

  const AuditPlan plan_;
  const FixOptions& options_;
  std::ostream& log_;
  std::string unlisted_;  // Corrections wait here while their output may yet be refused.
  Engine engine_;
  ScoreKeeper scores_;
  AuditOutcome outcome_;
  Breakdown counts_;
  double games_ = 0;
  double corrected_ = 0;
  bool is_whole_ = true;  // Else the scores include games that were not corrected.
};

}  // namespace

absl::StatusOr<AuditOutcome> FixFiles(const std::vector<std::string>& paths,
                                      const FixOptions& options, std::ostream& log) {
  ASSIGN_OR_RETURN(AuditPlan plan, AuditPlan::For(options.settings));
  if (!options.output_path.empty() && (options.in_place || paths.size() > 1)) {
    return Invalid(options.in_place ? "give -o or --in-place, not both"
                                    : "-o takes one file; --in-place takes several");
  }
  const PlannedOutput standings{options.standings_path, purpose::kStandings, options.force};
  // Destination has the last word on a file that exists.
  RETURN_IF_ERROR(
      CheckOutputs({{options.output_path, purpose::kCorrectedPgn, true}, standings}, paths));
  std::optional<OutputFile> standings_file;
  if (!standings.path.empty()) RETURN_IF_ERROR(standings_file.emplace(standings).status());
  FixRun run(std::move(plan), options, log);
  for (const std::string& path : WithoutSecondNames(paths)) run.Fix(path);
  return run.Finish(standings_file);
}

}  // namespace flagfall
