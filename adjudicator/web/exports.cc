#include "adjudicator/web/exports.h"

#include <cstring>
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/board/board.h"
#include "adjudicator/formats/pasted/pasted.h"
#include "adjudicator/games/judgement.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/report/html_report.h"
#include "adjudicator/report/page_json.h"
#include "adjudicator/web/page_audit.h"

namespace flagfall {
namespace {

char* PageReply(const absl::StatusOr<std::string>& reply) {
  if (reply.ok()) return strdup(reply->c_str());
  PageJson json;
  json.StartObject();
  json.Member("error", std::string(reply.status().message()));
  json.EndObject();
  return strdup(json.ToString().c_str());
}

// By its name in the page's address.
const char* StatedEvent(const PastedGame& pasted) {
  const Termination termination = pasted.record.termination;
  const Event event = EventOf(termination);
  const std::optional<Color> loser = LoserOf(pasted);
  const bool gave_up = termination == Termination::kNormal && loser &&
                       !EndingOf(pasted.game.positions.back()).IsWonBy(Opponent(*loser));
  if (event == Event::kResign || gave_up) return "resign";
  if (event == Event::kIllegalMove) return "illegal-move";
  if (event == Event::kLeave) return "leave";
  return IsTimeout(termination) ? "flag" : nullptr;
}

absl::StatusOr<std::string> ReadingJson(const char* text, const char* key) {
  const auto pasted = ReadPasted(*text ? text : "startpos", {.variant = key});
  if (!pasted.ok()) return pasted.status();
  const ReplayedGame& game = (*pasted)->game;
  const Position& start = game.positions[game.positions.size() - 1 - game.moves.size()];
  const std::string line = WriteSanLine(start, game.moves);
  PageJson json;
  json.StartObject();
  json.Member("variant", VariantKey(start.variant));
  json.Member("fen", WriteFen(start));
  json.Member("moves", absl::StrJoin(game.moves, " ", [&](std::string* out, Move move) {
                *out += WriteUci(start.variant, move);
              }));
  json.Member("position", WriteFen(game.positions.back()));
  json.Member("start", WriteFen(StartPosition(start.variant)));
  json.Member("text", line.empty() ? WriteFen(start)
                      : start == StartPosition(start.variant)
                          ? line
                          : absl::StrCat("[FEN \"", WriteFen(start), "\"]\n\n", line));
  if (const auto loser = LoserOf(**pasted)) json.Member("loser", ColorName(*loser));
  if (const char* event = StatedEvent(**pasted)) json.Member("event", event);
  json.Key("namesVariant");
  json.Bool((*pasted)->names_variant);
  json.Key("moreGames");
  json.Bool((*pasted)->more_games);
  json.EndObject();
  return json.ToString();
}

absl::StatusOr<std::string> EvidenceJson(const char* fen, const char* key, const char* text) {
  const absl::StatusOr<Variant> variant = ParseVariant(key);
  if (!variant.ok()) return variant.status();
  const absl::StatusOr<Position> pos = ParseFen(fen, *variant);
  if (!pos.ok()) return pos.status();
  v1::Analysis analysis;
  if (absl::Status status = Decode(Encoding::kJson, text, analysis); !status.ok()) return status;
  PageJson json;
  json.WriteEvidence(ReadStoredEvidence(analysis, *pos));
  return json.ToString();
}

struct RunningAudit {
  PageAudit audit;
  std::string output = {};
};

std::unique_ptr<RunningAudit>& Running() {
  static std::unique_ptr<RunningAudit> running;
  return running;
}

absl::StatusOr<std::string> ProgressJson(const PageAudit& audit) {
  if (!audit.status().ok()) return audit.status();
  PageJson json;
  json.StartObject();
  json.Member("head", HtmlHead());
  json.Member("tail", audit.ReportTail());
  json.Key("hasEnded");
  json.Bool(audit.has_ended());
  json.EndObject();
  return json.ToString();
}

}  // namespace
}  // namespace flagfall

char* flagfall_page_read(const char* text, const char* variant) {
  return flagfall::PageReply(flagfall::ReadingJson(text, variant));
}

char* flagfall_page_evidence(const char* fen, const char* variant, const char* analysis) {
  return flagfall::PageReply(flagfall::EvidenceJson(fen, variant, analysis));
}

void flagfall_page_begin(const char* name, bool corrects) {
  flagfall::Running().reset(new flagfall::RunningAudit{{name, corrects}});
}

void flagfall_page_add(const char* bytes, size_t size, int ends) {
  flagfall::Running()->audit.Add({bytes, size}, static_cast<flagfall::PageAudit::Ends>(ends));
}

int flagfall_page_work() {
  auto& [audit, output] = *flagfall::Running();
  output.clear();
  return audit.Work(output) ? static_cast<int>(output.size()) : -1;
}

const char* flagfall_page_output() { return flagfall::Running()->output.data(); }

char* flagfall_page_progress() {
  return flagfall::PageReply(flagfall::ProgressJson(flagfall::Running()->audit));
}
