#include "adjudicator/check/extent.h"

#include <algorithm>
#include <array>
#include <bit>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "adjudicator/base/status.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr std::string_view kExtentMark = "[extent ";
constexpr std::string_view kExtentVersion = "1:";

enum Change : uint8_t { kOtherSide = 1, kOtherTurn = 2, kOtherShades = 4, kWithoutRights = 8 };
constexpr std::array<std::string_view, 4> kChangeNames = {"other-side", "other-turn",
                                                          "other-shades", "without-rights"};

// This many pieces stand for any number.
constexpr int kMany = 3;
constexpr std::array<std::string_view, kMany> kGrowthNames = {"size+1", "size+2", "size+3"};

template <typename Combine>
Forces KindByKind(const Forces& a, const Forces& b, Combine combine) {
  Forces result;
  for (Army::Kind kind : Army::kKinds) {
    result.own.counts[kind] = combine(a.own.counts[kind], b.own.counts[kind]);
    result.other.counts[kind] = combine(a.other.counts[kind], b.other.counts[kind]);
  }
  return result;
}

Forces Beyond(const Forces& forces, const Forces& base) {
  return KindByKind(forces, base, [](int a, int b) { return std::clamp(a - b, 0, kMany); });
}

bool LacksRightsOf(const Position& pos, const Position& example) {
  const auto may_castle = [](const Position& any) {
    return any.CastlingRooks(kWhite) || any.CastlingRooks(kBlack);
  };
  return (example.en_passant != kNoSquare && pos.en_passant == kNoSquare) ||
         (may_castle(example) && !may_castle(pos));
}

std::string SpellForces(const char* sign, const Forces& forces) {
  if (forces.Size() == 0) return "";
  return absl::StrCat(" ", sign, forces.own.Letters(),
                      absl::AsciiStrToLower(forces.other.Letters()));
}

}  // namespace

Extent::Departure Extent::Departure::With(const Departure& more) const {
  const auto larger = [](int a, int b) { return std::max(a, b); };
  return {KindByKind(extra, more.extra, larger), KindByKind(lacking, more.lacking, larger),
          std::max(growth, more.growth), changes | more.changes};
}

// Any change of pieces outweighs all the others.
int Extent::Departure::Cost() const {
  return (extra.Size() + lacking.Size() + growth) * static_cast<int>(kChangeNames.size() + 1) +
         std::popcount(changes);
}

Extent Extent::Presumed(const Question& example) {
  Extent extent(example);
  const Forces forces = Forces::Of(example);
  extent.allowed_.extra = KindByKind(forces, forces, [](int a, int) { return a ? kMany : 0; });
  extent.allowed_.growth = kMany;
  extent.allowed_.changes =
      kOtherTurn | kOtherShades | (example.pos.traits().HasHorde() ? 0 : kOtherSide);
  return extent;
}

std::vector<Extent::Departure> Extent::DeparturesOf(const Question& question) const {
  const Forces base = Forces::Of(example_);
  const int growth = std::clamp(Forces::Of(question).Size() - base.Size(), 0, kMany);
  std::vector<Departure> departures;
  for (const Question& view : {question, question.ForOpponent()}) {
    if (view.side != question.side && !question.both_sides) continue;
    unsigned changes = LacksRightsOf(view.pos, example_.pos) ? kWithoutRights : 0;
    if (view.side != example_.side) changes |= kOtherSide;
    if ((view.pos.turn == view.side) != (example_.pos.turn == example_.side)) changes |= kOtherTurn;
    const Forces forces = Forces::Of(view);
    const Forces swapped = forces.WithShadesSwapped();
    departures.push_back({Beyond(forces, base), Beyond(base, forces), growth, changes});
    departures.push_back(
        {Beyond(swapped, base), Beyond(base, swapped), growth, changes | kOtherShades});
  }
  return departures;
}

bool Extent::Covers(const Question& question) const {
  return question.pos.variant == example_.pos.variant &&
         Forces::Of(question).Size() >= Forces::Of(example_).Size() &&
         std::ranges::any_of(DeparturesOf(question), [&](const Departure& departure) {
           return allowed_.With(departure).Cost() == allowed_.Cost();
         });
}

void Extent::Widen(const Question& question) {
  if (Covers(question)) return;
  allowed_ = allowed_.With(std::ranges::min(DeparturesOf(question), {}, &Departure::Cost));
}

std::string Extent::Text() const {
  std::string text = std::string(kExtentMark) + std::string(kExtentVersion) +
                     SpellForces("+", allowed_.extra) + SpellForces("-", allowed_.lacking);
  if (allowed_.growth > 0) text += " " + std::string(kGrowthNames[allowed_.growth - 1]);
  for (size_t bit = 0; bit < kChangeNames.size(); ++bit) {
    if (allowed_.changes >> bit & 1) text += " " + std::string(kChangeNames[bit]);
  }
  return text + "]";
}

bool Extent::Allow(std::string_view word) {
  if (const auto* name = std::ranges::find(kChangeNames, word); name != kChangeNames.end()) {
    allowed_.changes |= 1U << (name - kChangeNames.begin());
    return true;
  }
  if (const auto* name = std::ranges::find(kGrowthNames, word); name != kGrowthNames.end()) {
    allowed_.growth = 1 + (name - kGrowthNames.begin());
    return true;
  }
  if (!word.starts_with('+') && !word.starts_with('-')) return false;
  Forces& forces = word.starts_with('+') ? allowed_.extra : allowed_.lacking;
  for (char letter : word.substr(1)) {
    const size_t kind = Army::kLetters.find(absl::ascii_toupper(letter));
    if (kind == std::string_view::npos) return false;
    uint8_t& count = (absl::ascii_isupper(letter) ? forces.own : forces.other).counts[kind];
    count = std::min(count + 1, kMany);
  }
  return true;
}

absl::StatusOr<std::optional<Extent>> Extent::Parse(const Question& example,
                                                    std::string_view note) {
  const size_t begin = note.find(kExtentMark);
  if (begin == std::string_view::npos) return std::optional<Extent>();
  note.remove_prefix(begin + kExtentMark.size());
  if (!note.starts_with(kExtentVersion)) {
    return absl::UnimplementedError("this version of the extent needs a newer flagfall");
  }
  const size_t end = note.find(']');
  if (end == std::string_view::npos) return Invalid("the extent has no \"]\"");
  const std::string inside(note.substr(0, end).substr(kExtentVersion.size()));
  const std::vector<std::string> words = absl::StrSplit(inside, ' ', absl::SkipEmpty());
  Extent extent(example);
  for (const std::string& word : words) {
    if (!extent.Allow(word)) return Invalid("the extent has an unknown word, ", Quoted(word));
  }
  return std::optional(extent);
}

}  // namespace flagfall
