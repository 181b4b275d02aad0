#include "adjudicator/cli/judge_text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adjudicator/engine/analysis_message.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/notation/wrapped.h"
#include "adjudicator/verifier/verifier.h"

namespace flagfall {
namespace {

// The engine's own moves, which are legal.
PlayedMoves Followed(const Position& pos, const RepeatedText& moves) {
  PlayedMoves played{{pos}};
  played.PlayAll(moves).IgnoreError();
  return played;
}

Bitboard SquaresNamed(const RepeatedText& names) {
  Bitboard squares = 0;
  for (const std::string& name : names) {
    if (const std::optional<Square> square = ParseSquare(name)) squares |= Bit(*square);
  }
  return squares;
}

std::string DescribeWin(const Position& pos, const v1::Analysis& analysis) {
  if (analysis.line().empty()) return "";
  const PlayedMoves line = Followed(pos, analysis.line());
  return absl::StrCat(Wrapped("  " + WriteSanLine(pos, line.moves), 2), "\nIt ends in ",
                      WriteFen(line.positions.back()), "\n\n", DrawBoard(line.positions.back()));
}

std::string DescribeForcedLines(const Position& pos, const v1::Proof& proof) {
  // The explanation spells out a single line.
  if (proof.lines().empty() || (proof.all_lines() && proof.lines_size() == 1)) return "";
  std::string text = proof.all_lines() ? "Every line:\n" : "The main lines:\n";
  for (const v1::ForcedLine& line : proof.lines()) {
    text += Wrapped(absl::StrCat("  ", WriteSanLine(pos, Followed(pos, line.moves()).moves),
                                 ", and ", line.end(), "."),
                    4);
  }
  return text;
}

std::string DescribeProof(const Position& pos, const v1::Analysis& analysis) {
  const v1::Proof& proof = analysis.proof();
  std::string text = DescribeForcedLines(pos, proof);
  if (!proof.frozen().empty()) {
    text += '\n' +
            DrawBlockade(pos, SquaresNamed(proof.frozen()),
                         {SquaresNamed(proof.white_region().king()),
                          SquaresNamed(proof.black_region().king())}) +
            '\n';
  }
  if (!analysis.has_certificate()) {
    if (analysis.no_certificate().empty()) return text;
    return text + Wrapped("This proof has no certificate: " + analysis.no_certificate() + ".", 0);
  }
  const absl::Status checked = verifier::Verify(analysis.certificate());
  if (checked.ok())
    return text + "The independent checker accepts this proof; --certificates prints it.\n";
  return text + Wrapped(absl::StrCat("The independent checker does NOT accept this proof: ",
                                     checked.message()),
                        0);
}

std::string DescribeMatingPattern(const Position& pos, const v1::Analysis& analysis) {
  if (!analysis.has_mating_pattern()) return "";
  const std::string& fen = analysis.mating_pattern().fen();
  const absl::StatusOr<Position> mate = ParseFen(fen, pos.variant);
  return absl::StrCat("\nThe material is sufficient, as these pieces can form the mate ", fen,
                      "\n\n", mate.ok() ? DrawBoard(*mate) : "");
}

}  // namespace

std::string DescribeRulings(const Position& pos, const std::vector<BookRuling>& rulings) {
  std::string text = absl::StrCat(VariantTitle(pos.variant), ", ", ColorName(pos.turn),
                                  " to move: ", WriteFen(pos), "\n\n", DrawBoard(pos), "\n");
  int width = 9;
  for (const BookRuling& row : rulings)
    width = std::max<int>(width, RuleBookTitle(row.book).size());
  for (const auto& [book, ruling] : rulings) {
    const std::string columns =
        absl::StrFormat("%-*s  %-8s ", width, RuleBookTitle(book), ruling ? ruling->result() : "-");
    const std::string reason =
        ruling ? absl::StrCat(ruling->explanation(), " [", ruling->status(), "]",
                              ruling->article().empty() ? "" : " (" + ruling->article() + ")")
               : absl::StrCat("Does not cover ", VariantTitle(pos.variant), ".");
    text += Wrapped(columns + reason, columns.size());
  }
  return text;
}

std::string DescribeEvidence(const Position& pos, const v1::Analysis& analysis) {
  const auto answer = [&](const char* word) {
    return Wrapped(absl::StrCat("Can ", ColorName(WinnerOf(analysis)), " still win? ", word, ": ",
                                analysis.explanation(), "."),
                   0);
  };
  if (analysis.verdict() == v1::VERDICT_UNWINNABLE)
    return answer("No") + DescribeProof(pos, analysis);
  const std::string pattern = DescribeMatingPattern(pos, analysis);
  if (analysis.verdict() == v1::VERDICT_WINNABLE)
    return answer("Yes") + DescribeWin(pos, analysis) + pattern;
  const char* advice =
      analysis.reason() == v1::REASON_OUT_OF_NODES    ? "A larger --max-nodes may settle it.\n"
      : analysis.reason() == v1::REASON_OUT_OF_MEMORY ? "A larger --memory may settle it.\n"
                                                      : "";
  return answer("Undetermined") + advice + pattern;
}

}  // namespace flagfall
