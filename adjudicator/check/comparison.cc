#include "adjudicator/check/comparison.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/check/questions.h"
#include "adjudicator/material/army.h"

namespace flagfall {
namespace {

// A claimed draw deserves a real search. Nearly every claimed win is right, and one that goes
// unrefuted costs only a missed draw that is not reported.
constexpr uint64_t kNodesForClaimedDraw = kRulingNodes;
constexpr uint64_t kNodesForClaimedWin = 300;
// Each shrinking costs the subject dozens of questions, and one that errs more often than this
// gains nothing from a finer report.
constexpr int kMostShrinkings = 2000;

// The men of a question, with those in hand. Antichess's kings count as queens.
struct Forces {
  Army own;
  Army other;

  static Forces Of(const Question& question) {
    const auto army = [&pos = question.pos](Color color) {
      Army men = Army::Of(pos, color);
      for (Army::Kind kind : Army::kKinds) {
        if (kind != Army::kDarkBishops) men.counts[kind] += pos.pockets[color][Army::RoleOf(kind)];
      }
      const bool royal = pos.variant != Variant::kAntichess;
      return men.With(Army::kQueens, royal ? 0 : Count(pos.Men(color, kKing)));
    };
    return {army(question.side), army(Opponent(question.side))};
  }

  int Size() const { return own.Size() + other.Size(); }
  // Promotions and an exchange of the shades allowed.
  bool Include(const Forces& fewer) const {
    return (own.CanForm(fewer.own) && other.CanForm(fewer.other)) ||
           (own.WithShadesSwapped().CanForm(fewer.own) &&
            other.WithShadesSwapped().CanForm(fewer.other));
  }
};

// The positions with one man, one pair of locked pawns or one right fewer.
std::vector<Question> SimplerQuestions(const Question& question) {
  std::vector<Question> simpler;
  const auto add = [&](const auto& change) {
    Question next = question;
    change(next.pos);
    if (next.pos != question.pos && MakeAskable(next.pos)) simpler.push_back(next);
  };
  const auto add_without = [&](Bitboard men) {
    add([&](Position& pos) {
      pos.Remove(men);
      pos.promoted &= ~men;
    });
  };
  for (Square square : Squares(question.pos.Occupied())) add_without(Bit(square));
  // Taking one of two locked pawns frees the other, and so ends a mistake about walls.
  const Bitboard ahead_of_white = Forward(kWhite, question.pos.Men(kWhite, kPawn));
  for (Square square : Squares(ahead_of_white & question.pos.Men(kBlack, kPawn))) {
    add_without(Bit(square) | Forward(kBlack, Bit(square)));
  }
  for (Color color : kColors) {
    for (Role role : kPocketRoles) {
      add([&](Position& pos) { pos.pockets[color][role] -= pos.pockets[color][role] > 0; });
    }
  }
  add([](Position& pos) { pos.castling_files = {}; });
  add([](Position& pos) { pos.en_passant = kNoSquare; });
  return simpler;
}

// The positions along the winning line, the last first.
std::vector<Question> LaterQuestions(const CheckEvidence& evidence) {
  std::vector<Question> later;
  Question next = evidence.question;
  for (Move move : evidence.decision.analysis.line()) {
    Play(next.pos, move);
    next.pos.halfmove_clock = 0;
    next.pos.move_number = 1;
    if (MakeAskable(next.pos)) later.push_back(next);
  }
  std::ranges::reverse(later);
  return later;
}

class Comparer {
 public:
  Comparer(const Subject& subject, RuleBook book) : subject_(subject), referee_(book) {}

  absl::StatusOr<Comparison> Run(std::span<const Question> questions) {
    const absl::StatusOr<std::vector<Reply>> replies = subject_(questions);
    if (!replies.ok()) return replies.status();
    Comparison comparison;
    for (size_t index = 0; index < questions.size(); ++index) {
      const Variant variant = questions[index].pos.variant;
      if ((*replies)[index] == Reply::kSkip) {
        ++comparison.skipped;
      } else if (std::ranges::count(comparison.answered, variant) == 0) {
        comparison.answered.push_back(variant);
      }
    }
    // With the smallest first, each kind is founded by its best example.
    std::vector<std::pair<int, size_t>> order;
    order.reserve(questions.size());
    for (const Question& question : questions)
      order.emplace_back(Forces::Of(question).Size(), order.size());
    std::ranges::sort(order);
    for (const auto& [size, index] : order) {
      std::optional<Difference> difference = Examine(questions[index], (*replies)[index]);
      if (difference && !JoinKnownKind(*difference)) ShrinkAndFile(*std::move(difference));
      if (!status_.ok()) return status_;
    }
    std::ranges::stable_sort(kinds_, {}, [](const Difference& kind) {
      return std::tuple(kind.type, kind.smallest.question.pos.variant);
    });
    comparison.differences = std::move(kinds_);
    return comparison;
  }

 private:
  std::optional<Difference> Examine(const Question& question, Reply reply) {
    if (reply == Reply::kSkip) return std::nullopt;
    const bool claims_draw = reply == Reply::kUnwinnable;
    absl::StatusOr<Decision> decision =
        referee_.Decide(question, claims_draw ? kNodesForClaimedDraw : kNodesForClaimedWin);
    status_.Update(decision.status());
    if (!decision.ok() || claims_draw == (decision->verdict == Verdict::kUnwinnable))
      return std::nullopt;
    Difference difference = {.kind = "", .count = 1, .smallest = {question, *std::move(decision)}};
    if (!claims_draw) {
      difference.type = Difference::kMissedDraw;
      difference.kind = referee_.CauseOfDraw(question, difference.smallest.decision);
    } else if (difference.smallest.decision.verdict == Verdict::kUndetermined) {
      difference.type = Difference::kUnprovenDraw;
      difference.kind = "undetermined";
    }
    return difference;
  }

  bool JoinKnownKind(const Difference& difference) {
    const Question& question = difference.smallest.question;
    const auto known = std::ranges::find_if(kinds_, [&](const Difference& kind) {
      const Question& founder = kind.smallest.question;
      if (kind.type != difference.type || founder.pos.variant != question.pos.variant) return false;
      if (kind.type != Difference::kFalseDraw) return kind.kind == difference.kind;
      const bool sides_match =
          founder.side == question.side || question.pos.variant != Variant::kHorde;
      const bool rights_match =
          founder.pos.en_passant == kNoSquare || question.pos.en_passant != kNoSquare;
      const Forces forces = Forces::Of(question);
      const Forces founders = Forces::Of(founder);
      // More men may be there by chance or be another bug, and only shrinking tells which.
      const bool sizes_match = forces.Size() == founders.Size() || shrinkings_ >= kMostShrinkings;
      return sides_match && rights_match && sizes_match && forces.Include(founders);
    });
    if (known != kinds_.end()) ++known->count;
    return known != kinds_.end();
  }

  // Moves on to the first of `candidates` that shows the same difference.
  bool TakeFirst(const std::vector<Question>& candidates, Difference& difference) {
    const absl::StatusOr<std::vector<Reply>> replies = subject_(candidates);
    status_.Update(replies.status());
    const Reply wrong =
        difference.type == Difference::kMissedDraw ? Reply::kWinnable : Reply::kUnwinnable;
    for (size_t index = 0; index < candidates.size() && status_.ok(); ++index) {
      if ((*replies)[index] != wrong) continue;
      std::optional<Difference> found = Examine(candidates[index], wrong);
      if (!found || found->type != difference.type || found->kind != difference.kind) continue;
      difference = *std::move(found);
      return true;
    }
    return false;
  }

  void Shrink(Difference& difference) {
    while (TakeFirst(SimplerQuestions(difference.smallest.question), difference)) {
    }
  }

  void ShrinkAndFile(Difference difference) {
    ++shrinkings_;
    if (difference.type != Difference::kUnprovenDraw) Shrink(difference);
    if (difference.type == Difference::kFalseDraw) {
      if (JoinKnownKind(difference)) return;
      // The nearer the win, the easier it is to see that the draw is false.
      if (status_.ok() && TakeFirst(LaterQuestions(difference.smallest), difference))
        Shrink(difference);
      if (JoinKnownKind(difference)) return;
      const Forces forces = Forces::Of(difference.smallest.question);
      const bool en_passant = difference.smallest.question.pos.en_passant != kNoSquare;
      difference.kind =
          absl::StrCat(DescribeArmy(forces.own), " against ", DescribeArmy(forces.other),
                       en_passant ? ", with en passant" : "");
    }
    CheckEvidence& smallest = difference.smallest;
    smallest = referee_.WithEvidence(smallest.question, smallest.decision);
    kinds_.push_back(std::move(difference));
  }

  const Subject& subject_;
  Referee referee_;
  std::vector<Difference> kinds_;
  int shrinkings_ = 0;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<Comparison> Compare(std::span<const Question> questions, const Subject& subject,
                                   RuleBook book) {
  return Comparer(subject, book).Run(questions);
}

}  // namespace flagfall
