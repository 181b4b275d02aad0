#include "adjudicator/verifier/clouds.h"

#include <algorithm>
#include <string_view>

#include "adjudicator/verifier/fen.h"
#include "adjudicator/verifier/placement.h"

namespace flagfall::verifier {
namespace {

constexpr int kMostSwarms = 32;

// What the pieces of a swarm attack, were there no pieces but the known ones. For a wild swarm that
// holds the pushes of its pawns, and the pawns beside them that they might take en passant.
Squares AttacksOf(const Swarm& swarm, const Position& known) {
  const auto as = [&](Role role) { return Attacks(swarm.color, role, swarm.region, known.Occupied()); };
  return swarm.role ? as(*swarm.role) : as(kQueen) | as(kKnight);
}

// Drops the squares that known pieces hold, and the swarms that are empty.
Cloud Trimmed(const Cloud& cloud, const Position& known) {
  Cloud trimmed;
  for (Swarm swarm : cloud) {
    swarm.region &= ~known.Occupied();
    if (swarm.region && (swarm.count > 0 || !swarm.role)) trimmed.push_back(swarm);
  }
  return trimmed;
}

Cloud WithOneFewer(Cloud cloud, size_t swarm) {
  --cloud[swarm].count;
  return cloud;
}

// Whether the wide state stands for all that the narrow one does. It may know fewer pieces. Each
// of the others, and each narrow swarm, is put in the first wide swarm that has room for it.
bool Includes(const Position& wide, Cloud room, const Position& narrow, Cloud wanted) {
  Position shared = narrow;
  shared.Remove(~wide.Occupied());
  if (shared != wide || narrow.castling != wide.castling) return false;
  for (Squares square : Each{narrow.Occupied() & ~wide.Occupied()}) {
    wanted.push_back({narrow.ColorOn(square), narrow.RoleOn(square), 1, square});
  }
  return std::ranges::all_of(wanted, [&](const Swarm& swarm) {
    const auto host = std::ranges::find_if(room, [&](const Swarm& each) {
      const bool fits = each.role ? each.role == swarm.role && each.count >= swarm.count
                                  : swarm.role != kKing;
      return fits && each.color == swarm.color && Within(swarm.region, each.region);
    });
    if (host != room.end()) host->count -= swarm.count;
    return host != room.end();
  });
}

}  // namespace

absl::Status Clouds::Read(const v1::Cloud& given) {
  constexpr std::string_view kSwarmLetters = "XNBRQxnbrq";
  if (given.swarms_size() > kMostSwarms) return Fault("it has too many swarms");
  Cloud& cloud = clouds_.emplace_back();
  for (const v1::Swarm& swarm : given.swarms()) {
    const size_t index = kSwarmLetters.find(swarm.piece());
    if (swarm.piece().size() != 1 || index == kSwarmLetters.npos || swarm.count() > 64) {
      return Fault("a swarm has a bad piece or count");
    }
    const auto role = index % 5 == 0 ? std::nullopt : std::optional(kRoles[index % 5]);
    cloud.push_back({kColors[index / 5], role, static_cast<int>(swarm.count()), swarm.region()});
  }
  meter_.Spend(1, 2 * (sizeof(Cloud) + cloud.size() * sizeof(Swarm)));
  for (const std::string& fen : given.fens()) {
    if (!meter_.Spend(10, 6 * sizeof(State))) break;
    absl::StatusOr<Setup> setup = ReadFen(fen, variant_);
    if (!setup.ok()) return setup.status();
    Position& known = setup->pos;
    known.checks_to_give = Position().checks_to_give;
    by_known_[known].push_back(states_.size());
    by_kings_and_turn_[{known.Royals(), known.turn}].push_back(states_.size());
    states_.push_back({known, clouds_.size() - 1});
  }
  return meter_.status();
}

absl::Status Clouds::Check(const v1::Certificate& certificate) {
  // In these, pieces move and take as in standard chess, and only the winner's move can win.
  const bool applies = variant_ == Variant::kStandard || variant_ == Variant::kKingOfTheHill ||
                       variant_ == Variant::kThreeCheck || variant_ == Variant::kHorde;
  for (const v1::Cloud& given : certificate.clouds()) {
    if (!applies) return Fault("this variant has no abstract states");
    if (absl::Status status = Read(given); !status.ok()) return status;
  }
  for (const State& state : states_) {
    const Cloud cloud = Trimmed(clouds_[state.cloud], state.known);
    absl::Status status = CheckMovesOfKnownPieces(state.known, cloud);
    status.Update(CheckMovesOfSwarms(state.known, cloud));
    if (!status.ok()) return Fault("a move from ", Describe(state.known), " ", status.message());
  }
  return absl::OkStatus();
}

// The cloud might obstruct none of these moves. If a piece other than a pawn takes from a swarm, it
// has moved as to an empty square, and the swarm's count is still an upper bound.
absl::Status Clouds::CheckMovesOfKnownPieces(const Position& known, const Cloud& cloud) {
  absl::Status status;
  for (Move move : CandidateMoves(known)) {
    if (move.to & known.Royals()) continue;
    const Position next = Play(known, move);
    status.Update(CheckSuccessor(next, cloud, known.Occupied() & ~next.Occupied()));
  }
  const Color us = known.turn;
  for (size_t index = 0; index < cloud.size(); ++index) {
    const Swarm& swarm = cloud[index];
    if (swarm.color == us) continue;
    for (Squares square : Each{swarm.region & Steps(us, kPawn, known.Pieces(us, kPawn))}) {
      Position with_prey = known;
      with_prey.en_passant = 0;
      with_prey.Put(swarm.color, kKnight, square);
      for (Move move : CandidateMoves(with_prey, known.roles[kPawn])) {
        if (move.to != square) continue;
        const Squares vacated = move.from | (swarm.role ? 0 : Ahead(swarm.color, square));
        status.Update(CheckSuccessor(Play(with_prey, move), WithOneFewer(cloud, index), vacated));
      }
    }
  }
  return status;
}

// A piece of a swarm takes a known piece, or else it only makes its swarm's region wider.
absl::Status Clouds::CheckMovesOfSwarms(const Position& known, const Cloud& cloud) {
  const Color us = known.turn;
  Position passed = known;
  passed.turn = Other(us);
  passed.en_passant = 0;
  absl::Status status;
  for (size_t index = 0; index < cloud.size(); ++index) {
    const Swarm& swarm = cloud[index];
    if (swarm.color != us) continue;
    const Squares targets = AttacksOf(swarm, known);
    Cloud wider = cloud;
    wider[index].region |= targets;
    status.Update(CheckSuccessor(passed, wider, kEverywhere));
    for (Squares square : Each{targets & known.colors[Other(us)] & ~known.Royals()}) {
      Position next = passed;
      next.Remove(square);
      if (swarm.role) next.Put(us, *swarm.role, square);
      status.Update(CheckSuccessor(next, swarm.role ? WithOneFewer(cloud, index) : wider, kEverywhere));
    }
  }
  return status;
}

// `vacated` has the squares that the move emptied, or every square if a swarm made it.
absl::Status Clouds::CheckSuccessor(const Position& known, Cloud cloud, Squares vacated) {
  if (!meter_.Spend(3)) return meter_.status();
  cloud = Trimmed(cloud, known);
  const Color mover = Other(known.turn);
  Squares may_be_occupied = known.Occupied();
  bool winner_has_piece = known.colors[winner_] & ~known.Royals();
  for (const Swarm& swarm : cloud) {
    may_be_occupied |= swarm.region;
    winner_has_piece |= swarm.color == winner_;
  }
  // The move is illegal if it leaves a check that no piece of the cloud can screen.
  if (Checkers(known, mover, may_be_occupied)) return absl::OkStatus();
  if (mover == winner_ && MayHaveWon(known, cloud, vacated)) return Fault("may win");
  // No win comes once the loser is on the hill, or a side that has to give check has only its king.
  const bool hopeless = variant_ == Variant::kKingOfTheHill
                            ? (known.King(Other(winner_)) & kHill) != 0
                            : !winner_has_piece && known.King(Other(winner_));
  if (hopeless || IsListed(known, cloud)) return absl::OkStatus();
  return Fault("leaves the listed states, for ", Describe(known));
}

bool Clouds::MayHaveWon(const Position& known, const Cloud& cloud, Squares vacated) {
  const Color loser = Other(winner_);
  const Squares king = known.King(loser);
  if (!king) return !known.colors[loser];  // The horde, whose swarms may all have been taken.
  if (variant_ == Variant::kKingOfTheHill && (known.King(winner_) & kHill)) return true;

  // There was no check before the move. So a piece of the cloud gives one only if it has just
  // moved, or along a line through a square that was just emptied.
  Squares check_squares = Checkers(known, loser, known.Occupied());
  for (const Swarm& swarm : cloud) {
    if (swarm.color == loser) continue;
    for (Squares post : Each{swarm.region & AttacksOf({loser, swarm.role, 1, king}, known)}) {
      if (vacated == kEverywhere || (Between(king, post) & vacated)) check_squares |= post;
    }
  }
  // The states do not count checks, so in Three-check each one might be the third.
  if (!check_squares || variant_ == Variant::kThreeCheck) return check_squares != 0;
  std::vector<Spare> spares;
  for (const Swarm& swarm : cloud) {
    Spare spare{.color = swarm.color, .unlimited = !swarm.role};
    for (Role role : std::span(kRoles).first(5)) {
      if (swarm.role.value_or(role) == role) spare.range[role] = swarm.region;
    }
    spares.insert(spares.end(), swarm.role ? swarm.count : 1, spare);
  }
  return MayMate(known, spares, winner_, check_squares, meter_);
}

bool Clouds::IsListed(Position known, const Cloud& cloud) {
  known.checks_to_give = Position().checks_to_give;
  const auto is_among = [&](const auto& index, const auto& key) {
    const auto found = index.find(key);
    if (found == index.end() || !meter_.Spend(found->second.size() / 64)) return false;
    return std::ranges::any_of(found->second, [&](size_t number) {
      const State& state = states_[number];
      return Within(state.known.Occupied(), known.Occupied()) && meter_.Spend(1) &&
             Includes(state.known, clouds_[state.cloud], known, cloud);
    });
  };
  return is_among(by_known_, known) ||
         is_among(by_kings_and_turn_, std::pair(known.Royals(), known.turn));
}

}  // namespace flagfall::verifier
