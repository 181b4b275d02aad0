// Tries to get a certificate accepted for a position that has a winning line.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "adjudicator/prover/prover.h"
#include "proto/flagfall/v1/flagfall.pb.h"
#include "tests/prover/soundness/breeder.h"

namespace flagfall {

struct Forgeries {
  int64_t exchanges = 0;  // True certificates with the position of a winnable neighbour.
  int64_t mutations = 0;  // The same, with the proof changed too.
  int64_t stopped_at_limit = 0;
  std::vector<v1::Certificate> accepted;
};

class Forger {
 public:
  using Checker = std::function<absl::Status(const v1::Certificate&)>;

  // The default checker is the real one, with a small limit of steps.
  Forger(Variant variant, uint64_t seed, Checker checker = nullptr);

  // Looks among `neighbours` small changes of the question for winnable ones. Offers `certificate`
  // for each, and then `mutations` changed copies.
  void Attack(const Question& question, const v1::Certificate& certificate, int neighbours,
              int mutations);
  // Breeds proofs of every kind and attacks them, until `mutations` have been offered.
  void Fuzz(int64_t mutations);

  const Forgeries& forgeries() const { return forgeries_; }

 private:
  bool IsWinnable(const Question& question);
  void Offer(const v1::Certificate& forgery);
  void Mutate(const Question& original, const Question& neighbour, v1::Certificate& forgery);
  void MutateBlockade(const Position& pos, v1::Blockade& blockade);
  void MutateCloud(const Position& original, const Position& neighbour, v1::Certificate& forgery);
  void MutateBytes(v1::Certificate& forgery);
  uint64_t Changed(uint64_t squares, const Position& pos);

  Variant variant_;
  Checker checker_;
  Dice dice_;
  Breeder breeder_;
  Prover prover_;
  Forgeries forgeries_;
};

}  // namespace flagfall
