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
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

// Calls `take` with the bytes of a file, decompressed.
template <typename Take>
absl::Status ForEachPiece(PieceReader& reader, Take take) {
  for (Piece piece;;) {
    if (!piece.unfinished()) reader.Take(piece);
    piece.Unpack();
    if (!piece.member.empty())
      return absl::InvalidArgumentError(
          "this is a zip or tar archive; unpack it, and give its PGN");
    if (!piece.status.ok()) return piece.status;
    if (absl::Status status = take(piece.text, piece.last); !status.ok() || piece.last)
      return status;
  }
}

// Where the corrected text goes. Nothing tells an earlier output from somebody's only copy of their
// games, so an existing file passes only if it already holds that very text.
class Destination {
 public:
  Destination(const PlannedOutput& output, std::string_view compressed_as) : output_(output) {
    if (!CheckReplaceable(output).ok()) {
      existing_.emplace(output.path);
      return;
    }
    file_.emplace(output);
    compressor_.emplace(compressed_as,
                        [this](std::string_view bytes) { return file_->Write(bytes); });
  }

  absl::Status Write(std::string_view text) {
    if (!existing_) return file_->status().ok() ? compressor_->Write(text) : file_->status();
    while (ahead_.size() < text.size() && ReadAhead()) {
    }
    if (!ahead_.starts_with(text)) return Refusal();
    ahead_.erase(0, text.size());
    return absl::OkStatus();
  }

  absl::Status Close() {
    if (!existing_) return compressor_->Finish().ok() ? file_->Close() : compressor_->Finish();
    while (ahead_.empty() && ReadAhead()) {
    }
    return ahead_.empty() && piece_.status.ok() ? absl::OkStatus() : Refusal();
  }

 private:
  absl::Status Refusal() const { return At(output_.path, CheckReplaceable(output_)); }

  bool ReadAhead() {
    if (piece_.last || !piece_.status.ok()) return false;
    if (!piece_.unfinished()) existing_->Take(piece_);
    piece_.Unpack();
    ahead_ += piece_.text;
    return true;
  }

  PlannedOutput output_;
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

bool IsReadOnly(const std::string& path) {
  using std::filesystem::perms;
  std::error_code missing;
  return (std::filesystem::status(path, missing).permissions() & perms::owner_write) == perms::none;
}

class FixRun {
 public:
  FixRun(AuditPlan plan, const FixOptions& options, std::ostream& log)
      : plan_(std::move(plan)), options_(options), log_(log), engine_(plan_.engine) {}

  void Fix(const std::string& path) {
    PgnFixer fixer(plan_, engine_, [&](const PgnGame& game, const Finding* correction) {
      Note(path, game, correction);
    });
    const absl::Status status = Rewrite(path, fixer);
    const std::string place = Printable(path) + ": ";
    if (!status.ok()) {
      outcome_.errors.push_back(
          absl::StrCat(place, Printable(std::string(status.message())),
                       Writes() ? "; nothing was written for this file" : ""));
      is_whole_ = false;
      return;
    }
    const v1::AuditedFile& file = fixer.file();
    if (!file.error().empty()) outcome_.errors.push_back(place + Printable(file.error()));
    if (!file.warning().empty()) outcome_.warnings.push_back(place + Printable(file.warning()));
    for (const std::string& note : file.notes()) outcome_.warnings.push_back(place + note);
    games_ += file.games();
    counts_.corrected += fixer.counts().corrected;
    counts_.undetermined += fixer.counts().undetermined;
    counts_.unreadable += fixer.counts().unreadable;
  }

  absl::StatusOr<AuditOutcome> Finish(const PlannedOutput& standings_file) {
    if (is_whole_) {
      const absl::StatusOr<Standings> standings = scores_.OfChangedEvents(outcome_.warnings);
      if (!standings.ok()) return standings.status();
      log_ << StandingsAsText(*standings) << (standings->empty() ? "" : "\n");
      if (!standings_file.path.empty()) {
        if (absl::Status status = WriteFile(standings_file, StandingsAsCsv(*standings));
            !status.ok())
          return status;
      }
    }
    std::string& totals = outcome_.totals = absl::StrCat(
        Counted(games_, "game"), ": ", WithCommas(static_cast<double>(counts_.corrected)),
        Writes() ? " corrected." : " would be corrected.");
    if (counts_.undetermined + counts_.unreadable > 0) {
      absl::StrAppend(&totals, " Left as they were: ", counts_.undetermined, " undetermined, ",
                      counts_.unreadable, " unreadable.");
    }
    if (!outcome_.errors.empty())
      totals += " This is incomplete: not everything could be read or written.";
    if (!Writes() && counts_.corrected > 0) totals += " Add -o FILE or --in-place to write them.";
    return std::move(outcome_);
  }

 private:
  bool Writes() const { return options_.in_place || !options_.output_path.empty(); }

  absl::Status Rewrite(const std::string& path, PgnFixer& fixer) {
    std::error_code missing;
    if (std::filesystem::is_directory(path, missing))
      return absl::InvalidArgumentError("this is a folder; give the PGN files in it");
    const auto stamp = StampOf(path);
    std::optional<PieceReader> reader(std::in_place, path);
    std::optional<Destination> destination;
    if (options_.in_place && std::filesystem::is_regular_file(path, missing)) {
      destination.emplace(PlannedOutput{path, purpose::kCorrectedPgn, true}, reader->Extension());
    } else if (options_.in_place && (path == "-" || std::filesystem::exists(path, missing))) {
      return absl::InvalidArgumentError("--in-place needs an ordinary file");
    } else if (!options_.output_path.empty()) {
      destination.emplace(
          PlannedOutput{options_.output_path, purpose::kCorrectedPgn, options_.force},
          options_.output_path);
    }
    std::string out;
    absl::Status status = ForEachPiece(*reader, [&](std::string_view bytes, bool is_last) {
      // In small parts, which stay in the cache.
      constexpr size_t kPartBytes = 256 << 10;
      absl::Status fed;
      do {
        const std::string_view part = bytes.substr(0, kPartBytes);
        bytes.remove_prefix(part.size());
        out.clear();
        fed = fixer.Feed(part, is_last && bytes.empty(), out);
        if (fed.ok() && destination) fed = destination->Write(out);
      } while (fed.ok() && !bytes.empty());
      return fed;
    });
    reader.reset();  // Windows replaces no file that is open.
    if (!status.ok() || !destination || (options_.in_place && fixer.counts().corrected == 0))
      return status;
    if (options_.in_place && !options_.force && IsReadOnly(path))
      return absl::PermissionDeniedError("the file is read-only; add --force, or use -o");
    if (options_.in_place && StampOf(path) != stamp)
      return absl::AbortedError("the file changed while it was being corrected");
    return destination->Close();
  }

  void Note(const std::string& path, const PgnGame& game, const Finding* correction) {
    scores_.Add(game, correction ? ParseGameResult(correction->record.correct_result())
                                 : GameResult::kUnknown);
    if (!correction) return;
    const v1::Finding& finding = correction->record;
    log_ << Printable(absl::StrCat(path, ", game ", Digits(finding.game()), ": ", finding.white(),
                                   " - ", finding.black(),
                                   finding.round().empty() ? "" : ", round ", finding.round()))
         << "\n"
         << Wrapped(absl::StrCat("  ", finding.result(), " becomes ", finding.correct_result(),
                                 ". ", ReasonForCorrection(*correction)),
                    2);
  }

  const AuditPlan plan_;
  const FixOptions& options_;
  std::ostream& log_;
  Engine engine_;
  ScoreKeeper scores_;
  AuditOutcome outcome_;
  FixCounts counts_;
  double games_ = 0;
  bool is_whole_ = true;  // Else the scores include games that were not corrected.
};

}  // namespace

absl::StatusOr<AuditOutcome> FixFiles(const std::vector<std::string>& paths,
                                      const FixOptions& options, std::ostream& log) {
  absl::StatusOr<AuditPlan> plan = AuditPlan::For(options.settings);
  if (!plan.ok()) return plan.status();
  if (!options.output_path.empty() && (options.in_place || paths.size() > 1)) {
    return absl::InvalidArgumentError(options.in_place
                                          ? "give -o or --in-place, not both"
                                          : "-o takes one file; --in-place takes several");
  }
  const PlannedOutput standings{options.standings_path, purpose::kStandings, options.force};
  // Destination has the last word on a file that exists.
  const absl::Status allowed =
      CheckOutputs({{options.output_path, purpose::kCorrectedPgn, true}, standings}, paths);
  if (!allowed.ok()) return allowed;
  FixRun run(*std::move(plan), options, log);
  for (const std::string& path : WithoutSecondNames(paths)) run.Fix(path);
  return run.Finish(standings);
}

}  // namespace flagfall
