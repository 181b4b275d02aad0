// Whether men confined to regions could close every flight square of a king, each man doing its
// part from a single square. One bishop cannot fill two squares, nor attack both colours.
#pragma once

#include <array>

#include "adjudicator/board/attacks.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {

// Errs only towards "may": `walls` are all that stops an attack, and a long search gives up.
class FlightCover {
 public:
  FlightCover(Color winner, Bitboard walls) : winner_(winner), walls_(walls) {}

  void AddAttacker(const Regions& regions);
  void AddBlocker(Bitboard region);

  // One of the attackers must give the check as well.
  bool MayCheckAndClose(Square king, Bitboard flights);
  bool MayClose(Square king, Bitboard flights);

 private:
  static constexpr int kMostMen = 32;
  static constexpr int kMostSteps = 400;

  // The `busy_` sets have a bit for each man that has a job.
  bool MayAttack(Square target, Bitboard flights, uint64_t busy_attackers, uint64_t busy_blockers);
  bool MayFill(Bitboard flights, uint64_t busy_attackers, uint64_t busy_blockers);

  const Color winner_;
  const Bitboard walls_;
  std::array<Regions, kMostMen> attackers_;
  std::array<Bitboard, kMostMen> blockers_;
  bool overflowed_ = false;
  int attacker_count_ = 0;
  int blocker_count_ = 0;
  Bitboard attackable_ = 0;
  Square king_ = kNoSquare;
  int steps_ = 0;
};

}  // namespace flagfall
