// How far a mistake reaches beyond its smallest example.
//
// A library that draws a bishop against two bishops may do the same with a third bishop, with the
// colours exchanged, and so on. A baseline accepts just the departures from the example that were
// seen, so that a new bug which draws the same bishops and a rook does not pass for the old one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/check/forces.h"
#include "adjudicator/check/referee.h"

namespace flagfall {

class Extent {
 public:
  // At first it covers only positions with the example's pieces, side and turn.
  explicit Extent(const Question& example) : example_(example) {}
  // For a mistake that was not measured: more pieces of the same kinds, for either side and turn.
  static Extent Presumed(const Question& example);
  // Finds Text() in `note`. Nothing if it is not there.
  static absl::StatusOr<std::optional<Extent>> Parse(const Question& example,
                                                     std::string_view note);

  bool Covers(const Question& question) const;
  // Takes in a question that has at least as many pieces as the example.
  void Widen(const Question& question);

  // "[extent 1: +LLLddd -N size+2 other-turn]". docs/check.md explains the words.
  std::string Text() const;

 private:
  struct Departure {
    Forces extra = {};
    Forces lacking = {};
    int growth = 0;        // In the number of pieces.
    unsigned changes = 0;  // Bits, in the order of their names.

    Departure With(const Departure& more) const;
    int Cost() const;
  };

  // One for each way of lining the question up with the example.
  std::vector<Departure> DeparturesOf(const Question& question) const;
  bool Allow(std::string_view word);

  Question example_;
  Departure allowed_;
};

}  // namespace flagfall
