#include "adjudicator/web/page_json.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/board/board.h"
#include "adjudicator/engine/analysis_message.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {
namespace {

std::string PieceOn(const Position& pos, Square square) {
  if (!Has(pos.Occupied(), square)) return ".";
  const std::string letter(1, ManLetter(pos.ColorAt(square), pos.RoleAt(square)));
  return Has(pos.promoted, square) ? letter + "~" : letter;
}

std::string FenAfterRanks(const Position& pos) {
  const std::string fen = WriteFen(pos);
  return fen.substr(pos.traits().drops ? fen.rfind('/') : fen.find(' '));
}

// Stops at a move that is not legal, as one in an edited file of findings may be. An empty `end`
// stands for the win on the board.
void WriteLine(const Position& start, const RepeatedText& moves, std::string end, PageJson& json) {
  PlayedMoves played{{start}};
  if (!played.PlayAll(moves).ok()) end = "the next move is not legal";
  json.StartObject();
  json.Key("steps");
  json.StartArray();
  for (size_t ply = 0; ply < played.moves.size(); ++ply) {
    const Position& pos = played.positions[ply];
    const Position& next = played.positions[ply + 1];
    std::string changes;
    for (Square square : Squares(pos.Occupied() | next.Occupied())) {
      const std::string piece = PieceOn(next, square);
      if (piece != PieceOn(pos, square)) absl::StrAppend(&changes, SquareName(square), piece);
    }
    json.Text(
        absl::StrCat(WriteSan(pos, played.moves[ply]), "|", changes, "|", FenAfterRanks(next)));
  }
  json.EndArray();
  if (const Ending ending = EndingOf(played.positions.back()); end.empty() && ending.IsDecisive()) {
    end = absl::StrCat(ending.kind == Ending::kCheckmate ? "checkmate, " : "",
                       ColorName(ending.winner), " wins");
  }
  json.Key("end");
  json.Text(end);
  json.EndObject();
}

std::string LinesTitle(const v1::Analysis& analysis) {
  const std::string side = ColorName(WinnerOf(analysis));
  if (!analysis.line().empty()) return absl::StrCat("One way for ", side, " to win:");
  if (!analysis.proof().all_lines())
    return absl::StrCat("The main lines; none wins for ", side, ":");
  return analysis.proof().lines().size() == 1
             ? "The only way to go on:"
             : absl::StrCat("Every way to go on; none wins for ", side, ":");
}

}  // namespace

void PageJson::Member(const char* key, std::string_view text) {
  if (text.empty()) return;
  Key(key);
  Text(text);
}

void PageJson::Evidence(const Position& pos, const v1::Analysis& analysis) {
  const v1::Proof& proof = analysis.proof();
  StartObject();
  Member("frozen", absl::StrJoin(proof.frozen(), ""));
  Member("needed", absl::StrJoin(proof.needed_pieces(), ""));
  Member("whiteKing", absl::StrJoin(proof.white_region().king(), ""));
  Member("blackKing", absl::StrJoin(proof.black_region().king(), ""));
  if (!analysis.line().empty() || !proof.lines().empty()) {
    Member("title", LinesTitle(analysis));
    Key("lines");
    StartArray();
    if (!analysis.line().empty()) WriteLine(pos, analysis.line(), "", *this);
    for (const v1::ForcedLine& line : proof.lines())
      WriteLine(pos, line.moves(), line.end(), *this);
    EndArray();
  }
  EndObject();
}

}  // namespace flagfall
