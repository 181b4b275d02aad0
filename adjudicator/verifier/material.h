// The lemmas about material. Each says: from a position with these pieces, no sequence of one or
// more legal moves ends in a win for the winner. material.cc states each beside its argument.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "adjudicator/verifier/meter.h"
#include "adjudicator/verifier/placement.h"
#include "adjudicator/verifier/rules.h"

namespace flagfall::verifier {

class MaterialLemmas {
 public:
  MaterialLemmas(Color winner, Meter& meter) : winner_(winner), meter_(meter) {}

  // Only the lemmas that have been cited are used.
  absl::Status Cite(const std::string& name);
  bool Cover(const Position& pos);

 private:
  using Lemma = bool (MaterialLemmas::*)(const Position&);

  bool BareKing(const Position& pos);
  bool LoneKnight(const Position& pos);
  bool BishopsOfOneShade(const Position& pos);
  bool NoHordePattern(const Position& pos);
  bool AtomicTooFewToMate(const Position& pos);
  bool AtomicBishopsNeverMeet(const Position& pos);
  bool AntichessKnightParity(const Position& pos);
  bool AntichessUntouchableBishop(const Position& pos);
  bool CrazyhouseLoneMinor(const Position& pos);

  // The winner's pieces and the loser's, without the royal kings.
  Squares Own(const Position& pos) const { return pos.colors[winner_] & ~pos.Royals(); }
  Squares Theirs(const Position& pos) const { return pos.colors[Other(winner_)] & ~pos.Royals(); }

  const Color winner_;
  Meter& meter_;
  std::vector<Lemma> cited_;
  // Answers that have been worked out before.
  absl::flat_hash_map<std::array<uint8_t, 12>, bool> no_horde_pattern_;
  absl::flat_hash_map<std::vector<Spare>, bool> may_have_no_move_;
};

}  // namespace flagfall::verifier
