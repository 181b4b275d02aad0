#include "adjudicator/audit/judge/block_audit.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/audit/judge/findings.h"
#include "adjudicator/audit/judge/remarks.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/games/lost_chances.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

using v1::Tally;

int CounterOf(EndingKind ending) {
  switch (ending) {
    case EndingKind::kResignation:
      return Tally::kResignationsFieldNumber;
    case EndingKind::kUnknown:
      return Tally::kUnknownEndingsFieldNumber;
    case EndingKind::kForfeit:
      return Tally::kForfeitsFieldNumber;
    case EndingKind::kTimeout:
      break;
  }
  return Tally::kTimeoutsFieldNumber;
}

int CounterOf(RuleCheck check) {
  switch (check) {
    case RuleCheck::kFollowed:
      return Tally::kRuleFollowedFieldNumber;
    case RuleCheck::kBroken:
      return Tally::kRuleBrokenFieldNumber;
    case RuleCheck::kUnknown:
      break;
  }
  return Tally::kRuleUnknownFieldNumber;
}

// Lichess writes "#" only after a move that wins, so such a game needs no replay to show it alive.
bool EndsInLichessMate(const GameRecord& record) {
  if (record.origin != Origin::kLichess || !WinnerOf(record.result)) return false;
  constexpr size_t kLastMoveAndClock = 48;
  std::string_view moves = record.movetext;
  moves.remove_prefix(moves.size() - std::min(moves.size(), kLastMoveAndClock));
  const size_t mark = moves.rfind("# ");
  if (mark == std::string_view::npos) return false;
  const std::string_view rest = moves.substr(mark);
  // Neither in a comment nor in a side line.
  return rest.find(')') == std::string_view::npos && rest.find('{') <= rest.find('}');
}

class BlockAuditor {
 public:
  BlockAuditor(GameFormat format, const AuditPlan& plan, Engine& engine, BlockAudit& audit)
      : format_(format), plan_(plan), engine_(engine), audit_(audit) {}

  void AuditGame(const GameRecord& record) {
    ++audit_.games;
    if (record.further_request) ++RowWithoutFinding(record)[Tally::kFurtherRequestsFieldNumber];
    const bool test_dead = plan_.settings.dead() && !record.moves_missing && !record.fen_is_final;
    if (record.status.ok() && !test_dead && !EndingToJudge(record, plan_.judge)) return;
    if (!plan_.filter.Admits(record) && !WasNotRead(record)) {
      NoteEncoding(record);
      ++RowWithoutFinding(record)[Tally::kFilteredOutFieldNumber];
      return;
    }
    auto judged = JudgeGame(record, plan_.judge, engine_);
    if (!judged.ok()) {
      AddFinding(record, UnreadableFinding(record, judged.status()))[Tally::kTimeoutsFieldNumber] +=
          IsTimeout(record.termination);
      if (WasNotRead(record)) NoteUnread(std::string(judged.status().message()));
      return;
    }
    const size_t findings_before = audit_.findings.size();
    if (*judged) Count(record, **judged);
    if (test_dead &&
        (*judged ? (*judged)->verdict == Verdict::kWinnable : EndsInLichessMate(record))) {
      ++RowWithoutFinding(record)[Tally::kTestedDeadFieldNumber];
    } else if (test_dead) {
      TestDead(record, audit_.findings.size() > findings_before);
    }
    if (plan_.settings.every_game() && audit_.findings.size() == findings_before &&
        (*judged || test_dead)) {
      AddFinding(record, FairFinding(record, *judged ? &**judged : nullptr));
    }
  }

  void NoteUnread(const std::string& what) {
    if (!audit_.unread.empty()) return;
    audit_.unread = what;
    audit_.unread_at = audit_.games_before + audit_.games;
  }

 private:
  // Unlike a game that was read, and cannot be replayed.
  bool WasNotRead(const GameRecord& record) const {
    if (LacksTurn(record)) return true;
    if (format_ == GameFormat::kPgn) return absl::IsOutOfRange(record.status);
    return !record.status.ok() || record.moves_missing;
  }

  void NoteEncoding(const GameRecord& record) {
    if (has_noted_encoding_ ||
        (IsUtf8(record.white) && IsUtf8(record.black) && IsUtf8(record.event)))
      return;
    has_noted_encoding_ = true;
    audit_.notes.emplace_back(
        "names that are not UTF-8 were read as Latin-1 (Windows-1252); --encoding names another");
  }

  void Count(const GameRecord& record, Judgement& judgement) {
    Breakdown::Row& row =
        KindOf(judgement) == v1::KIND_UNSPECIFIED
            ? RowWithoutFinding(record)
            : AddFinding(record, JudgementFinding(record, judgement, plan_.evidence, engine_));
    ++row[CounterOf(judgement.ending)];
    ++row[CounterOf(judgement.rule_check)];
    if (judgement.ending == EndingKind::kUnknown) {
      audit_.breakdown.AddEnding(EndingWords(record), 1);
    }
  }

  void TestDead(const GameRecord& record, bool has_finding) {
    const auto found = FindPlayedOn(record, plan_.judge, plan_.evidence, engine_);
    if (!found.ok()) {
      AddFinding(record, UnreadableFinding(record, found.status()));
      return;
    }
    ++RowWithoutFinding(record)[Tally::kTestedDeadFieldNumber];
    if (!*found || (has_finding && !(*found)->IsProved())) return;
    const bool is_named = has_finding && audit_.findings.back().record.wronged_color();
    AddFinding(record, PlayedOnFinding(record, **found, !is_named));
  }

  // Nearly every game lands in the same row as the one before.
  Breakdown::Row& RowWithoutFinding(const GameRecord& record) {
    const std::tuple key(record.variant, record.date.year, record.date.month);
    if (last_row_ && key == last_key_) return *last_row_;
    const absl::StatusOr<Variant> variant = ParseVariant(record.variant);
    last_row_ = &audit_.breakdown[{
        variant.ok() ? VariantKey(*variant) : Breakdown::kUnknown,
        record.date.month ? DateText({record.date.year, record.date.month}) : Breakdown::kUnknown,
        Breakdown::kNoFinding}];
    last_key_ = key;
    return *last_row_;
  }

  Breakdown::Row& AddFinding(const GameRecord& record, Finding found) {
    found.record.set_game(static_cast<double>(audit_.games_before + audit_.games));
    NoteEncoding(record);
    audit_.findings.push_back(std::move(found));
    return audit_.breakdown.AddFinding(audit_.findings.back().record);
  }

  const GameFormat format_;
  const AuditPlan& plan_;
  Engine& engine_;
  BlockAudit& audit_;
  std::tuple<std::string, int, int> last_key_;
  Breakdown::Row* last_row_ = nullptr;
  bool has_noted_encoding_ = false;
};

}  // namespace

void BlockAudit::AppendTo(v1::AuditedFile& file, uint32_t file_number) {
  for (Finding& found : findings) {
    v1::Finding& finding = found.record;
    finding.set_file(file.file());
    finding.set_file_number(file_number);
    finding.set_game(file.games_before() + file.games() + finding.game());
  }
  if (!unread.empty() && file.error().empty()) {
    const double number = file.games_before() + file.games() + static_cast<double>(unread_at);
    file.set_error(absl::StrCat(kErrorAtGame, Digits(std::max(number, 1.0)), ": ", ToUtf8(unread)));
  }
  if (!status.ok()) file.set_error(ToUtf8(std::string(status.message())));
  for (const std::string& note : notes) AddNote(note, file);
  file.set_games_before(file.games_before() + static_cast<double>(games_before));
  file.set_games(file.games() + static_cast<double>(games));
  for (const std::string& warning : warnings) AddWarning(warning, file);
}

BlockAudit AuditBlock(const GameText& games, ByteRange wanted, const AuditPlan& plan,
                      Engine& engine) {
  BlockAudit audit;
  if (!games.text.empty()) {
    BlockAuditor auditor(games.format, plan, engine, audit);
    const auto reader = GameReader::For(games, plan.read);
    GameRecord record;
    for (std::string_view game; !(game = reader->Next(record)).empty();) {
      const auto place = static_cast<uint64_t>(game.data() - games.text.data());
      if (place >= wanted.end) break;
      if (place < wanted.begin) {
        ++audit.games_before;
      } else {
        auditor.AuditGame(record);
      }
      if (!reader->remarks().unread.empty()) auditor.NoteUnread(reader->remarks().unread);
    }
    const Remarks& remarks = reader->remarks();
    if (!remarks.unread.empty()) auditor.NoteUnread(remarks.unread);
    audit.warnings.push_back(remarks.warning);
    audit.notes.insert(audit.notes.end(), remarks.notes.begin(), remarks.notes.end());
  }
  audit.warnings.push_back(games.warning);
  audit.status = games.status;
  return audit;
}

}  // namespace flagfall
