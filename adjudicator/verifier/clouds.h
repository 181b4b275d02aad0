// The lemma about abstract states, which certifies the relaxed search.
//
// An abstract state is a position with the "known" pieces, and a cloud of swarms. It stands for
// every legal position that adds up to `count` pieces of each swarm on empty squares of its region.
// Suppose that no move from such a position wins, and that each leads to a position for which a
// listed state stands, or to one from which no win can come. Then none of them can be won.
//
// A wild swarm holds any number of pieces of any role but king. If one of its pawns can be taken en
// passant, its region also holds the square that the pawn passed. In Three-check the winner may
// need more checks than the state says, and the loser's are not counted.
#pragma once

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "adjudicator/verifier/cloud_step.h"
#include "adjudicator/verifier/meter.h"
#include "adjudicator/verifier/rules.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall::verifier {

class Clouds {
 public:
  Clouds(Variant variant, Color winner, Meter& meter)
      : variant_(variant), winner_(winner), meter_(meter) {}

  // Reads the certificate's states, and checks that they are closed and hold no winning move.
  absl::Status Check(const v1::Certificate& certificate);
  // After that: whether a state stands for `pos`.
  bool Cover(const Position& pos) {
    return !states_.empty() && !InCheck(pos, Other(pos.turn)) && IsListed(pos, {});
  }

 private:
  struct State {
    Position known;  // Without the check counts.
    int checks_to_give;
    size_t cloud;
  };

  absl::Status Read(const v1::Cloud& given);
  bool IsListed(const Position& known, const Cloud& cloud);

  const Variant variant_;
  const Color winner_;
  Meter& meter_;
  std::vector<Cloud> clouds_;
  std::vector<State> states_;
  // Two indices into `states_`. The first finds most states, and the second all.
  absl::flat_hash_map<Position, std::vector<size_t>> by_known_;
  absl::flat_hash_map<std::pair<Squares, Color>, std::vector<size_t>> by_kings_and_turn_;
};

}  // namespace flagfall::verifier
