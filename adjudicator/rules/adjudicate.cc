#include "adjudicator/rules/adjudicate.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/chesscom.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/fide.h"
#include "adjudicator/rules/lichess/lichess.h"
#include "adjudicator/rules/uscf.h"

namespace flagfall {
namespace {

bool Covers(RuleBook book, Variant variant) {
  return book == RuleBook::kLichess || book == RuleBook::kFide || HasStandardRules(variant);
}

Ruling RuleBy(RuleBook book, const Incident& incident, Analyst& prover) {
  if (auto ruling = EndingOnTheBoard(incident.game.position())) return *std::move(ruling);
  if (auto ruling = FlagStillUp(incident)) return *std::move(ruling);
  switch (book) {
    case RuleBook::kFide:
      return RuleByFide(incident, prover);
    case RuleBook::kUscf:
      return RuleByUscf(incident, prover);
    case RuleBook::kChesscom:
      return RuleByChesscom(incident);
    case RuleBook::kLichess:
      break;
  }
  return RuleByLichess(incident);
}

}  // namespace

absl::StatusOr<Ruling> Adjudicate(RuleBook book, const Incident& incident, Analyst& prover) {
  const Variant variant = incident.game.position().variant;
  if (!Covers(book, variant)) {
    return absl::UnimplementedError(absl::StrCat("the ", RuleBookTitle(book),
                                                 " rule book does not cover ",
                                                 VariantTitle(variant), "; use lichess or fide"));
  }
  Ruling ruling = RuleBy(book, incident, prover);
  ruling.book = book;
  return ruling;
}

}  // namespace flagfall
