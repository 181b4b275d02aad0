#include "adjudicator/check/comparison.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "adjudicator/check/forces.h"
#include "adjudicator/check/neighbors.h"

namespace flagfall {
namespace {

// Each shrinking costs the subject dozens of questions, and one that errs more often than this
// gains nothing from a finer report.
constexpr int kMostShrinkings = 2000;

class Comparer {
 public:
  Comparer(const Subject& subject, Referee& referee, Baseline& baseline)
      : subject_(subject), referee_(referee), baseline_(baseline) {}

  absl::StatusOr<Comparison> Run(std::span<const Question> questions, bool measure_extents) && {
    Survey(questions);
    for (KnownKind& known : baseline_.kinds) Revisit(known, questions);
    for (DifferenceKind& kind : result_.kinds) {
      if (measure_extents && kind.extent) MeasureExtent(kind);
    }
    if (!status_.ok()) return status_;
    std::ranges::stable_sort(result_.kinds, {}, [](const DifferenceKind& kind) {
      return std::tuple(kind.smallest.type, kind.smallest.question().pos.variant);
    });
    return std::move(result_);
  }

 private:
  // A subject that has failed is asked no more, and counts as skipping everything.
  std::vector<Reply> Ask(std::span<const Question> questions) {
    if (status_.ok()) {
      absl::StatusOr<std::vector<Reply>> replies = subject_(questions);
      if (replies.ok()) return *std::move(replies);
      status_ = replies.status();
    }
    return std::vector(questions.size(), Reply::kSkip);
  }

  std::optional<Difference> Repeats(const Difference& model, const Question& question,
                                    Reply reply) {
    if (reply != model.wrong_reply()) return std::nullopt;
    std::optional<Difference> found = Examine(referee_, question, reply);
    return found && found->IsLike(model) ? found : std::nullopt;
  }

  void Survey(std::span<const Question> questions) {
    const std::vector<Reply> replies = Ask(questions);
    std::vector<std::pair<int, size_t>> order;
    for (size_t index = 0; index < questions.size(); ++index) {
      if (replies[index] == Reply::kSkip) {
        ++result_.skipped;
        continue;
      }
      order.emplace_back(Forces::Of(questions[index]).Size(), index);
      const Variant variant = questions[index].pos.variant;
      if (std::ranges::count(result_.answered, variant) == 0) result_.answered.push_back(variant);
    }
    // With the smallest first, each kind is founded by its best example.
    std::ranges::sort(order);
    for (const auto& [size, index] : order) {
      if (!status_.ok()) return;
      std::optional<Difference> difference = Examine(referee_, questions[index], replies[index]);
      if (!difference) continue;
      if (baseline_.Accept(*difference)) {
        ++result_.accepted;
      } else {
        File(*std::move(difference));
      }
    }
  }

  // Is a known kind still there, and has it spread?
  void Revisit(KnownKind& known, std::span<const Question> surveyed) {
    const Question& example = known.example.question();
    const auto variant_of = [](const Question& question) { return question.pos.variant; };
    if (std::ranges::find(surveyed, example.pos.variant, variant_of) == surveyed.end()) return;
    const Reply reply = Ask({&example, 1}).front();
    known.is_met |= reply == known.example.wrong_reply();
    if (known.extent) {
      const std::vector<Question> varied = VariedQuestions(example);
      const std::vector<Reply> replies = Ask(varied);
      for (size_t index = 0; index < varied.size(); ++index) {
        if (known.is_met && known.extent->Covers(varied[index])) continue;
        std::optional<Difference> found = Repeats(known.example, varied[index], replies[index]);
        if (found && !baseline_.Accept(*found)) File(*std::move(found));
      }
    }
    if (!known.is_met && reply != Reply::kSkip) result_.fixed.push_back(&known);
  }

  // Goes on from each variation that widens the extent, which can happen only some fifty times.
  void MeasureExtent(DifferenceKind& kind) {
    std::vector<Question> frontier = {kind.smallest.question()};
    // The survey has widened the real one already, and that must not keep this from going on.
    Extent reached(kind.smallest.question());
    for (size_t next = 0; next < frontier.size(); ++next) {
      const std::vector<Question> varied = VariedQuestions(frontier[next]);
      const std::vector<Reply> replies = Ask(varied);
      for (size_t index = 0; index < varied.size(); ++index) {
        const Question& question = varied[index];
        if (reached.Covers(question) && kind.extent->Covers(question)) continue;
        if (!Repeats(kind.smallest, question, replies[index])) continue;
        kind.extent->Widen(question);
        reached.Widen(question);
        if (reached.Covers(question)) frontier.push_back(question);
      }
    }
  }

  bool IsOfKind(const Difference& difference, const Difference& founder) const {
    if (!difference.IsLike(founder)) return false;
    if (founder.type != Difference::kFalseDraw) return true;
    const Question& question = difference.question();
    const Question& example = founder.question();
    if (question.side != example.side && question.pos.traits().HasHorde()) return false;
    if (example.pos.en_passant != kNoSquare && question.pos.en_passant == kNoSquare) return false;
    const Forces forces = Forces::Of(question);
    const Forces founders = Forces::Of(example);
    // More pieces may be there by chance or be another bug, and only shrinking tells which.
    const bool sizes_match = forces.Size() == founders.Size() || shrinkings_ >= kMostShrinkings;
    return sizes_match && forces.Include(founders);
  }

  DifferenceKind* FindKind(const Difference& difference) {
    const auto kind = std::ranges::find_if(result_.kinds, [&](const DifferenceKind& known) {
      return IsOfKind(difference, known.smallest);
    });
    return kind == result_.kinds.end() ? nullptr : &*kind;
  }

  // Moves on to the first of `candidates` that shows the same difference. A new bug must not be
  // shrunk into one that the baseline knows.
  bool TakeFirst(const std::vector<Question>& candidates, Difference& difference) {
    const std::vector<Reply> replies = Ask(candidates);
    for (size_t index = 0; index < candidates.size(); ++index) {
      std::optional<Difference> found = Repeats(difference, candidates[index], replies[index]);
      if (!found || baseline_.Accept(*found)) continue;
      difference = *std::move(found);
      return true;
    }
    return false;
  }

  // Shrinks a difference until its kind shows, and founds one if there is none.
  DifferenceKind& KindOf(Difference difference) {
    if (DifferenceKind* kind = FindKind(difference)) return *kind;
    ++shrinkings_;
    bool is_simplest = difference.type == Difference::kUnprovenDraw;
    for (bool is_advanced = false; !is_simplest; is_advanced = true) {
      while (TakeFirst(SimplerQuestions(difference.question()), difference)) {
      }
      if (DifferenceKind* kind = FindKind(difference)) return *kind;
      // The nearer the win, the easier it is to see that the draw is false.
      is_simplest = is_advanced || !TakeFirst(LaterQuestions(difference.evidence), difference);
    }
    DifferenceKind& kind = result_.kinds.emplace_back(DifferenceKind{std::move(difference)});
    if (kind.smallest.cause.basis == DrawCause::kMaterial) {
      kind.extent.emplace(kind.smallest.question());
    }
    return kind;
  }

  void File(Difference difference) {
    const Question met = difference.question();
    DifferenceKind& kind = KindOf(std::move(difference));
    ++kind.count;
    if (kind.extent) kind.extent->Widen(met);
  }

  const Subject& subject_;
  Referee& referee_;
  Baseline& baseline_;
  Comparison result_;
  int shrinkings_ = 0;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<Comparison> Compare(std::span<const Question> questions, const Subject& subject,
                                   Referee& referee, Baseline& baseline, bool measure_extents) {
  return Comparer(subject, referee, baseline).Run(questions, measure_extents);
}

}  // namespace flagfall
