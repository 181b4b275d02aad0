#include "adjudicator/report/page_json.h"

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/wording/evidence_text.h"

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

std::string SquareNames(Bitboard squares) {
  std::string names;
  for (Square square : Squares(squares)) names += SquareName(square);
  return names;
}

// An empty `end` stands for the win on the board.
void WriteLine(Position pos, std::span<const Move> moves, std::string end, PageJson& json) {
  json.StartObject();
  json.Key("steps");
  json.StartArray();
  for (Move move : moves) {
    const Position next = Played(pos, move);
    std::string changes;
    for (Square square : Squares(pos.Occupied() | next.Occupied())) {
      const std::string piece = PieceOn(next, square);
      if (piece != PieceOn(pos, square)) absl::StrAppend(&changes, SquareName(square), piece);
    }
    json.Text(absl::StrCat(WriteSan(pos, move), "|", changes, "|", FenAfterRanks(next)));
    pos = next;
  }
  json.EndArray();
  if (const Ending ending = EndingOf(pos); end.empty() && ending.IsDecisive()) {
    end = absl::StrCat(ending.kind == Ending::kCheckmate ? "checkmate, " : "",
                       ColorName(ending.winner), " wins");
  }
  json.Key("end");
  json.Text(end);
  json.EndObject();
}

}  // namespace

void PageJson::Member(const char* key, std::string_view text) {
  if (text.empty()) return;
  Key(key);
  Text(text);
}

void PageJson::WriteEvidence(const Evidence& evidence) {
  StartObject();
  Member("frozen", SquareNames(evidence.frozen));
  Member("needed", SquareNames(evidence.needed));
  Member("whiteKing", SquareNames(evidence.regions[kWhite].king));
  Member("blackKing", SquareNames(evidence.regions[kBlack].king));
  if (!evidence.line.empty() || !evidence.forced.lines.empty()) {
    Member("title", TitleOfLines(evidence));
    Key("lines");
    StartArray();
    if (!evidence.line.empty()) WriteLine(evidence.pos, evidence.line, "", *this);
    for (const auto& [moves, end] : evidence.forced.lines)
      WriteLine(evidence.pos, moves, end, *this);
    EndArray();
  }
  EndObject();
}

}  // namespace flagfall
