#include "adjudicator/audit/judge/block_audit.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "adjudicator/audit/judge/findings.h"
#include "adjudicator/audit/judge/records.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/games/lost_chances.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

Breakdown::Counter CounterOf(EndingKind ending) {
  switch (ending) {
    case EndingKind::kResignation:
      return Breakdown::kResignations;
    case EndingKind::kUnknown:
      return Breakdown::kUnknownEndings;
    case EndingKind::kForfeit:
      return Breakdown::kForfeits;
    case EndingKind::kTimeout:
      break;
  }
  return Breakdown::kTimeouts;
}

Breakdown::Counter CounterOf(RuleCheck check) {
  switch (check) {
    case RuleCheck::kFollowed:
      return Breakdown::kRuleFollowed;
    case RuleCheck::kBroken:
      return Breakdown::kRuleBroken;
    case RuleCheck::kUnknown:
      break;
  }
  return Breakdown::kRuleUnknown;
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
  BlockAuditor(const AuditPlan& plan, Engine& engine, BlockAudit& audit)
      : plan_(plan), engine_(engine), audit_(audit) {}

  void AuditGame(const GameRecord& record) {
    ++audit_.games;
    const bool test_dead = plan_.settings.dead() && !record.moves_missing && !record.fen_is_final;
    if (record.status.ok() && !test_dead && !EndingToJudge(record, plan_.judge)) return;
    if (!plan_.filter.Admits(record)) {
      ++RowWithoutFinding(record)[Breakdown::kFilteredOut];
      return;
    }
    auto judged = JudgeGame(record, plan_.judge, engine_);
    if (!judged.ok()) {
      AddFinding(record, UnreadableFinding(record, judged.status()))[Breakdown::kTimeouts] +=
          IsTimeout(record.termination);
      return;
    }
    const size_t findings_before = audit_.findings.size();
    if (*judged) Count(record, **judged);
    if (!test_dead) return;
    const bool alive =
        *judged ? (*judged)->verdict == Verdict::kWinnable : EndsInLichessMate(record);
    if (alive) {
      ++RowWithoutFinding(record)[Breakdown::kTestedDead];
    } else {
      TestDead(record, audit_.findings.size() > findings_before);
    }
  }

 private:
  void Count(const GameRecord& record, Judgement& judgement) {
    Breakdown::Row& row =
        KindOf(judgement) == v1::KIND_UNSPECIFIED
            ? RowWithoutFinding(record)
            : AddFinding(record, JudgementFinding(record, judgement, plan_.evidence, engine_));
    ++row[CounterOf(judgement.ending)];
    ++row[CounterOf(judgement.rule_check)];
    if (judgement.ending == EndingKind::kUnknown) {
      audit_.breakdown.AddEnding(ShortUtf8(EndingWords(record)), 1);
    }
  }

  void TestDead(const GameRecord& record, bool has_finding) {
    const auto found = FindPlayedOn(record, plan_.judge, plan_.evidence, engine_);
    if (!found.ok()) {
      AddFinding(record, UnreadableFinding(record, found.status()));
      return;
    }
    ++RowWithoutFinding(record)[Breakdown::kTestedDead];
    if (!*found || (has_finding && !(*found)->IsProved())) return;
    const bool is_named = has_finding && audit_.findings.back().record.wronged_color();
    AddFinding(record, PlayedOnFinding(record, **found, !is_named));
  }

  Breakdown::Row& RowOf(const std::string& variant, GameDate date, const std::string& reason) {
    return audit_
        .breakdown[{variant.empty() ? Breakdown::kUnknown : variant,
                    date.month ? DateText({date.year, date.month}) : Breakdown::kUnknown, reason}];
  }

  // Nearly every game lands in the same row as the one before.
  Breakdown::Row& RowWithoutFinding(const GameRecord& record) {
    const std::tuple key(record.variant, record.date.year, record.date.month);
    if (last_row_ && key == last_key_) return *last_row_;
    const absl::StatusOr<Variant> variant = VariantOf(record);
    last_row_ =
        &RowOf(variant.ok() ? VariantKey(*variant) : "", record.date, Breakdown::kNoFinding);
    last_key_ = key;
    return *last_row_;
  }

  Breakdown::Row& AddFinding(const GameRecord& record, Finding found) {
    v1::Finding& finding = found.record;
    finding.set_game(static_cast<double>(audit_.games_before + audit_.games));
    Breakdown::Row& row = RowOf(finding.variant(), record.date, finding.reason());
    ++row[Breakdown::CounterOf(finding.kind())];
    audit_.findings.push_back(std::move(found));
    return row;
  }

  const AuditPlan& plan_;
  Engine& engine_;
  BlockAudit& audit_;
  std::tuple<std::string, int, int> last_key_;
  Breakdown::Row* last_row_ = nullptr;
};

}  // namespace

void BlockAudit::AppendTo(v1::AuditedFile& file, uint32_t file_number) {
  for (auto& [finding, evidence] : findings) {
    finding.set_file(file.file());
    finding.set_file_number(file_number);
    finding.set_game(file.games_before() + file.games() + finding.game());
  }
  file.set_games_before(file.games_before() + static_cast<double>(games_before));
  file.set_games(file.games() + static_cast<double>(games));
  for (const std::string& warning : warnings) AddWarning(warning, file);
}

BlockAudit AuditBlock(const GameText& games, ByteRange wanted, const AuditPlan& plan,
                      Engine& engine) {
  BlockAudit audit;
  if (!games.text.empty()) {
    BlockAuditor auditor(plan, engine, audit);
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
    }
    audit.warnings.push_back(reader->warning());
  }
  audit.warnings.push_back(games.warning);
  return audit;
}

}  // namespace flagfall
