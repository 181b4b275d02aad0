// What the arbiter's page needs of WebAssembly beyond capi/flagfall.h. Texts are in UTF-8. One that
// is returned is to be passed to flagfall_release, and may be {"error": MESSAGE}.

#include <cstring>
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/base/status.h"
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

// By its name in the page's address, or empty.
const char* StatedEvent(const PastedGame& pasted) {
  const Termination termination = pasted.record.termination;
  const Event event = EventOf(termination);
  const std::optional<Color> loser = LoserOf(pasted);
  const bool gave_up = termination == Termination::kNormal && loser &&
                       !EndingOf(pasted.game.positions.back()).IsWonBy(Opponent(*loser));
  if (event == Event::kResign || gave_up) return "resign";
  if (event == Event::kIllegalMove) return "illegal-move";
  if (event == Event::kLeave) return "leave";
  return IsTimeout(termination) ? "flag" : "";
}

absl::StatusOr<std::string> ReadingJson(const char* text, const char* key) {
  ASSIGN_OR_RETURN(const auto pasted, ReadPasted(*text ? text : "startpos", {.variant = key}));
  const ReplayedGame& game = pasted->game;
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
  if (const auto loser = LoserOf(*pasted)) json.Member("loser", ColorName(*loser));
  json.Member("event", StatedEvent(*pasted));
  json.Key("namesVariant");
  json.Bool(pasted->names_variant);
  json.Key("moreGames");
  json.Bool(pasted->more_games);
  json.Key("lacksTurn");
  json.Bool(LacksTurn(pasted->record));
  json.EndObject();
  return json.ToString();
}

absl::StatusOr<std::string> EvidenceJson(const char* fen, const char* key, const char* text) {
  ASSIGN_OR_RETURN(const Variant variant, ParseVariant(key));
  ASSIGN_OR_RETURN(const Position pos, ParseFen(fen, variant));
  v1::Analysis analysis;
  RETURN_IF_ERROR(Decode(Encoding::kJson, text, analysis));
  PageJson json;
  json.WriteEvidence(ReadStoredEvidence(analysis, pos));
  return json.ToString();
}

std::unique_ptr<PageAudit> running_audit;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

// The Reading of arbiter/question.js, for what formats/pasted/pasted.h takes.
char* flagfall_page_read(const char* text, const char* variant) {
  return PageReply(ReadingJson(text, variant));
}

// The Evidence of common/evidence.js, for an Analysis in JSON.
char* flagfall_page_evidence(const char* fen, const char* variant, const char* analysis) {
  return PageReply(EvidenceJson(fen, variant, analysis));
}

void flagfall_page_begin(const char* name, bool corrects) {
  running_audit = std::make_unique<PageAudit>(name, corrects);
}

void flagfall_page_add(const char* bytes, size_t size, int ends) {
  running_audit->Add({bytes, size}, static_cast<PageAudit::Ends>(ends));
}

// The size of the output, or -1 if no work was left to do.
int flagfall_page_work() {
  return running_audit->Work() ? static_cast<int>(running_audit->output().size()) : -1;
}

// It stays the module's own.
const char* flagfall_page_output() { return running_audit->output().data(); }

// The Progress of arbiter/engine.js.
char* flagfall_page_progress() {
  if (!running_audit->status().ok()) return PageReply(running_audit->status());
  PageJson json;
  json.StartObject();
  json.Member("head", HtmlHead());
  json.Member("tail", running_audit->ReportTail());
  json.Key("hasEnded");
  json.Bool(running_audit->has_ended());
  json.EndObject();
  return PageReply(json.ToString());
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace flagfall
