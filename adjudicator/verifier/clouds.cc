#include "adjudicator/verifier/clouds.h"

#include <algorithm>
#include <string_view>

#include "adjudicator/base/status.h"
#include "adjudicator/verifier/fen.h"
#include "adjudicator/verifier/placement.h"

namespace flagfall::verifier {
namespace {

constexpr int kMostSwarms = 32;

// Whether the wide state stands for all that the narrow one does. It may know fewer pieces. Each
// of the others, and each narrow swarm, is put in the first wide swarm that has room for it.
bool Includes(const Position& wide, Cloud room, const Position& narrow, Cloud wanted) {
  Position shared = narrow;
  shared.Remove(~wide.Occupied());
  if (shared != wide || narrow.castling != wide.castling || narrow.promoted != wide.promoted) {
    return false;
  }
  for (Squares square : Each{narrow.Occupied() & ~wide.Occupied()}) {
    wanted.push_back({narrow.ColorOn(square), narrow.RoleOn(square), 1, square});
  }
  return std::ranges::all_of(wanted, [&](const Swarm& swarm) {
    const auto host = std::ranges::find_if(room, [&](const Swarm& each) {
      const bool fits =
          each.role ? each.role == swarm.role && each.count >= swarm.count : swarm.role != kKing;
      return fits && each.color == swarm.color && Within(swarm.region, each.region);
    });
    if (host != room.end()) host->count -= swarm.count;
    return host != room.end();
  });
}

Position WithoutCheckCounts(Position pos) {
  pos.checks_to_give = Position().checks_to_give;
  return pos;
}

std::vector<Spare> SparesOf(const Cloud& cloud) {
  std::vector<Spare> spares;
  for (const Swarm& swarm : cloud) {
    Spare spare{.color = swarm.color, .unlimited = !swarm.role};
    for (Role role : std::span(kRoles).first(5)) {
      if (swarm.role.value_or(role) == role) spare.range[role] = swarm.region;
    }
    spares.insert(spares.end(), swarm.role ? swarm.count : 1, spare);
  }
  return spares;
}

}  // namespace

absl::Status Clouds::Read(const v1::Cloud& given) {
  constexpr std::string_view kSwarmLetters = "XNBRQxnbrq";
  if (given.swarms_size() > kMostSwarms) return Invalid("it has too many swarms");
  Cloud& cloud = clouds_.emplace_back();
  for (const v1::Swarm& swarm : given.swarms()) {
    const size_t index = kSwarmLetters.find(swarm.piece());
    if (swarm.piece().size() != 1 || index == kSwarmLetters.npos || swarm.count() > 64) {
      return Invalid("a swarm has a bad piece or count");
    }
    const auto role = index % 5 == 0 ? std::nullopt : std::optional(kRoles[index % 5]);
    if (!role && CapturesHaveEffects(variant_)) return Invalid("this variant has no wild swarms");
    cloud.push_back({kColors[index / 5], role, static_cast<int>(swarm.count()), swarm.region()});
  }
  meter_.Spend(1, 2 * (sizeof(Cloud) + cloud.size() * sizeof(Swarm)));
  for (const std::string& fen : given.fens()) {
    if (!meter_.Spend(10, 6 * sizeof(State))) break;
    ASSIGN_OR_RETURN(const Setup setup, ReadFen(fen, variant_));
    const Position known = WithoutCheckCounts(setup.pos);
    by_known_[known].push_back(states_.size());
    by_kings_and_turn_[{known.Royals(), known.turn}].push_back(states_.size());
    states_.push_back({known, setup.pos.checks_to_give[winner_], clouds_.size() - 1});
  }
  return meter_.status();
}

absl::Status Clouds::Check(const v1::Certificate& certificate) {
  // In the others no move is compulsory, and only the winner's own move can win.
  const bool applies = variant_ != Variant::kAntichess && variant_ != Variant::kRacingKings;
  for (const v1::Cloud& given : certificate.clouds()) {
    if (!applies) return Invalid("this variant has no abstract states");
    RETURN_IF_ERROR(Read(given));
  }
  const auto may_be_mate = [this](const Position& known, const Cloud& cloud, Squares checks) {
    return MayMate(known, SparesOf(cloud), winner_, checks, meter_);
  };
  const auto is_listed = [this](const Position& known, const Cloud& cloud) {
    return IsListed(known, cloud);
  };
  const CloudStep step = {winner_, meter_, may_be_mate, is_listed};
  for (const State& state : states_) {
    Position known = state.known;
    known.checks_to_give[winner_] = state.checks_to_give;
    const absl::Status status = CheckMoves(step, known, Trimmed(clouds_[state.cloud], known));
    if (!status.ok()) return Invalid("a move from ", Describe(known), " ", status.message());
  }
  return absl::OkStatus();
}

bool Clouds::IsListed(const Position& known, const Cloud& cloud) {
  const Position pieces = WithoutCheckCounts(known);
  const auto is_among = [&](const auto& index, const auto& key) {
    const auto found = index.find(key);
    if (found == index.end() || !meter_.Spend(found->second.size() / 64)) return false;
    return std::ranges::any_of(found->second, [&](size_t number) {
      const State& state = states_[number];
      return Within(state.known.Occupied(), known.Occupied()) &&
             state.checks_to_give <= known.checks_to_give[winner_] && meter_.Spend(1) &&
             Includes(state.known, clouds_[state.cloud], pieces, cloud);
    });
  };
  return is_among(by_known_, pieces) ||
         is_among(by_kings_and_turn_, std::pair(known.Royals(), known.turn));
}

}  // namespace flagfall::verifier
