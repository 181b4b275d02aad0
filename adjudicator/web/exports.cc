#include "adjudicator/web/exports.h"

#include <cstring>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/audit/judge/text_audit.h"
#include "adjudicator/board/board.h"
#include "adjudicator/formats/pasted/pasted.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/report/html_report.h"
#include "adjudicator/report/page_json.h"
#include "proto/flagfall/v1/audit.pb.h"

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

absl::StatusOr<std::string> ReadingJson(const char* text, const char* key, const char* moves) {
  const auto pasted = ReadPasted(*text ? text : "startpos", {.variant = key}, moves);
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
  json.Key("resigned");
  json.Bool((*pasted)->record.termination == Termination::kResignation);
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

absl::StatusOr<std::string> AuditPage(const char* name, std::string_view bytes) {
  const absl::StatusOr<TextAudit> audit = AuditText(name, bytes, v1::AuditSettings());
  if (!audit.ok()) return audit.status();
  std::string page = HtmlHead();
  for (const Finding& finding : audit->findings) page += FindingAsHtml(finding);
  return page + HtmlTail(audit->summary);
}

}  // namespace
}  // namespace flagfall

char* flagfall_page_read(const char* text, const char* variant, const char* moves) {
  return flagfall::PageReply(flagfall::ReadingJson(text, variant, moves));
}

char* flagfall_page_evidence(const char* fen, const char* variant, const char* analysis) {
  return flagfall::PageReply(flagfall::EvidenceJson(fen, variant, analysis));
}

char* flagfall_page_audit(const char* name, const char* bytes, size_t size) {
  return flagfall::PageReply(flagfall::AuditPage(name, {bytes, size}));
}
