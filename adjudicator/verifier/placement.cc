#include "adjudicator/verifier/placement.h"

#include <algorithm>
#include <optional>

#include "absl/functional/function_ref.h"

namespace flagfall::verifier {
namespace {

// Pieces on squares, by colour and role.
using Choices = std::array<std::array<Squares, 6>, 2>;

// The pieces of one colour on any of `squares`.
Choices AnyOn(Color color, Squares squares) {
  Choices choices{};
  choices[color].fill(squares);
  return choices;
}
Choices AnyOn(Squares squares) { return {AnyOn(kWhite, squares)[0], AnyOn(kWhite, squares)[0]}; }

// Keeps, of the flaws that it is shown, the one that the fewest pieces mend.
struct Flaws {
  Choices on_offer{};  // The pieces that can still be added.
  std::optional<Choices> mends = std::nullopt;
  int fewest = 0;

  // Returns whether nothing mends it, so that there is no need to look for more.
  bool Add(Choices choices) {
    int count = 0;
    for (Color color : kColors) {
      for (Role role : kRoles) count += Count(choices[color][role] &= on_offer[color][role]);
    }
    if (!mends || count < fewest) mends = choices, fewest = count;
    return count == 0;
  }
};

// The search only says "a white rook on a1". Which spare plays that part is settled on the side,
// and may change: a busy spare is free for a new part if a free one can take over its old part.
class Search {
 public:
  using FindFlaws = absl::FunctionRef<void(const Position&, Flaws&)>;

  Search(std::span<const Spare> spares, FindFlaws find_flaws, Meter& meter)
      : spares_(spares), find_flaws_(find_flaws), meter_(meter) {}

  bool MayComplete(const Position& fixed) { return MayComplete(fixed, Posts(spares_.size()), {}); }

 private:
  using Posts = absl::InlinedVector<Squares, 32>;  // Where each spare has been put, if anywhere.
  struct Free {
    size_t spare;
    size_t stand_in;  // If the spare is busy: the place in the list of the one that takes over.
  };
  using FreeList = absl::InlinedVector<Free, 32>;

  bool Fits(size_t spare, const Position& pos, Squares square) const {
    return spares_[spare].color == pos.ColorOn(square) &&
           (spares_[spare].range[pos.RoleOn(square)] & square);
  }

  FreeList FreeSpares(const Position& pos, Posts posts) const {
    FreeList free;
    for (size_t spare = 0; spare < posts.size(); ++spare) {
      if (!posts[spare]) free.push_back({spare, 0});
    }
    for (size_t place = 0; place < free.size(); ++place) {
      for (size_t spare = 0; spare < posts.size(); ++spare) {
        if (!posts[spare] || !Fits(free[place].spare, pos, posts[spare])) continue;
        free.push_back({spare, place});
        posts[spare] = 0;
      }
    }
    return free;
  }

  // The piece on `square` was on offer, so a free spare fits it.
  Posts Assign(const Position& pos, Squares square, const FreeList& free, Posts posts) const {
    size_t place = 0;
    while (!Fits(free[place].spare, pos, square)) ++place;
    for (; square && !spares_[free[place].spare].unlimited; place = free[place].stand_in) {
      std::swap(square, posts[free[place].spare]);
    }
    return posts;
  }

  // No win holds both `pos` and a piece of `tried`.
  bool MayComplete(const Position& pos, const Posts& posts, Choices tried) {
    if (!meter_.Spend(kStepsPerNode + posts.size() * posts.size() / 4)) return true;
    const FreeList free = FreeSpares(pos, posts);
    Flaws flaws;
    for (const Free& entry : free) {
      const Spare& spare = spares_[entry.spare];
      for (Role role : kRoles) {
        flaws.on_offer[spare.color][role] |=
            spare.range[role] & ~pos.Occupied() & ~tried[spare.color][role];
      }
    }
    find_flaws_(pos, flaws);
    if (!flaws.mends) return true;
    for (Color color : kColors) {
      for (Role role : kRoles) {
        for (Squares square : Each{(*flaws.mends)[color][role]}) {
          Position next = pos;
          next.Put(color, role, square);
          if (MayComplete(next, Assign(next, square, free, posts), tried)) return true;
          tried[color][role] |= square;
        }
      }
    }
    return false;
  }

  static constexpr int kStepsPerNode = 8;

  const std::span<const Spare> spares_;
  const FindFlaws find_flaws_;
  Meter& meter_;
};

// Adds the pieces on `squares` that would attack the king of `victim`.
void AddAttackers(const Position& pos, Color victim, Squares squares, const Flaws& flaws,
                  Choices& choices) {
  for (Role role : kRoles) {
    // An Atomic king attacks nothing.
    if (role == kKing && pos.variant == Variant::kAtomic) continue;
    if (!flaws.on_offer[Other(victim)][role]) continue;
    choices[Other(victim)][role] |=
        squares & Attacks(victim, role, pos.King(victim), pos.Occupied());
  }
}

// Added pieces can make a legal move illegal in two ways: one stands in its way, or one attacks the
// king afterwards. An enemy on the target square is in the way only if it cannot simply be taken.
Choices Preventions(const Position& pos, Move reply, const Position& next, const Flaws& flaws) {
  const bool takes_at_will =
      reply.from && !(pos.roles[kPawn] & reply.from) && pos.variant != Variant::kAtomic;
  const Squares path = reply.role == kKing ? 0 : Between(reply.from, reply.to);
  Choices choices = AnyOn(path | reply.to);
  if (takes_at_will) choices[next.turn].fill(path);
  AddAttackers(next, pos.turn, ~reply.to, flaws, choices);
  return choices;
}

void FindFlawsOfMate(const Position& pos, Squares check_squares, Flaws& flaws) {
  const Color loser = pos.turn;
  const Squares king = pos.King(loser);
  // The kings do not touch: that is illegal, or in Atomic no check.
  flaws.on_offer[loser][kKing] &= ~Around(pos.King(Other(loser)));
  flaws.on_offer[Other(loser)][kKing] &= ~Around(king);

  Choices mends{};
  if (!king) {
    mends[loser][kKing] = kEverywhere;
    flaws.Add(mends);
    return;
  }
  const Squares checkers = Checkers(pos, loser, pos.Occupied());
  if (!(checkers & check_squares)) {
    AddAttackers(pos, loser, check_squares, flaws, mends);
    if (flaws.Add(mends)) return;
  }
  // Outside Atomic, one of two checks is uncovered, so they are not both by knights. Nor are they
  // both by bishops: to leave one of the king's diagonals is to move parallel to the other, or as a
  // pawn to step to the other shade, and en passant empties only one square of each shade.
  for (Role role : {kKnight, kBishop}) {
    const Squares twins = checkers & pos.roles[role];
    if (Count(twins) < 2 || pos.variant == Variant::kAtomic) continue;
    const Squares lines = Between(king, Lowest(twins)) | Between(king, std::bit_floor(twins));
    if (flaws.Add(AnyOn(lines))) return;
  }
  for (Move reply : CandidateMoves(pos, checkers ? kEverywhere : king)) {
    const Position next = Play(pos, reply);
    if (IsSafe(pos, reply, next) && flaws.Add(Preventions(pos, reply, next, flaws))) return;
  }
}

void FindFlawsOfNoMove(const Position& pos, std::span<const Spare> spares, int most_pieces,
                       Flaws& flaws) {
  const Color us = pos.turn;
  // A piece needs a friend on each square that it steps to. A pawn needs any piece ahead of it.
  Squares steps = 0;
  for (Role role : std::span(kRoles).subspan(1)) steps |= Steps(us, role, pos.Pieces(us, role));
  const Squares pawns = pos.Pieces(us, kPawn);
  const bool can_take = (steps | Steps(us, kPawn, pawns)) & pos.colors[Other(us)];
  Squares enemy_may_stand = pos.colors[Other(us)];
  for (Squares squares : flaws.on_offer[Other(us)]) enemy_may_stand |= squares;
  const Squares friends = pos.colors[us] | steps | (Ahead(us, pawns) & ~enemy_may_stand);
  if (can_take || Count(friends) > most_pieces) {
    flaws.Add({});
    return;
  }
  for (Squares square : Each{steps & ~pos.Occupied()}) flaws.Add(AnyOn(us, square));
  for (Squares square : Each{Ahead(us, pawns) & ~pos.Occupied()}) flaws.Add(AnyOn(square));
  for (const Spare& spare : spares) {
    if (!spare.survives) continue;
    int present = 0;
    for (Role role : kRoles) present += Count(pos.Pieces(spare.color, role) & spare.range[role]);
    Choices mends{};
    mends[spare.color] = spare.range;
    if (present < std::ranges::count(spares, spare)) flaws.Add(mends);
  }
}

// Takes from the ranges of `color` the squares where a piece is sure to have a step.
void DropMobilePosts(const Position& fixed, Color color, std::vector<Spare>& spares) {
  for (Squares friends = 0, before = kEverywhere; friends != before;) {
    before = std::exchange(friends, fixed.colors[color]);
    for (const Spare& spare : spares) {
      for (Squares squares : spare.range) friends |= spare.color == color ? squares : 0;
    }
    for (Spare& spare : spares) {
      for (Role role : std::span(kRoles).subspan(1)) {
        if (spare.color == color) spare.range[role] &= ~Steps(color, role, ~friends);
      }
    }
  }
}

}  // namespace

bool MayMate(const Position& fixed, std::span<const Spare> spares, Color winner,
             Squares check_squares, Meter& meter) {
  // Castling and en passant are left out, which only overlooks replies.
  Position start = fixed;
  start.turn = Other(winner);
  start.castling = start.en_passant = 0;
  const auto find_flaws = [&](const Position& pos, Flaws& flaws) {
    FindFlawsOfMate(pos, check_squares, flaws);
  };
  return Search(spares, find_flaws, meter).MayComplete(start);
}

bool MayHaveNoMove(const Position& fixed, std::vector<Spare> spares, Color winner, Meter& meter) {
  Position start = fixed;
  start.turn = winner;
  int most_pieces = Count(fixed.colors[winner]);
  for (Spare& spare : spares) {
    if (spare.color != winner) continue;
    most_pieces += spare.unlimited ? 64 : 1;
    // Where a queen or king has no move, nor would a rook, if the piece could as well be one.
    for (Role role : {kQueen, kKing}) spare.range[role] &= ~spare.range[kRook];
  }
  DropMobilePosts(fixed, winner, spares);
  const auto find_flaws = [&](const Position& pos, Flaws& flaws) {
    FindFlawsOfNoMove(pos, spares, most_pieces, flaws);
  };
  return Search(spares, find_flaws, meter).MayComplete(start);
}

}  // namespace flagfall::verifier
