// The kinds of difference that a project knows of and accepts for now, as `--save` wrote them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/check/referee.h"

namespace flagfall {

// How far a mistake reaches beyond its smallest example.
//
// A library that draws a bishop against two bishops may do the same with a third bishop, with the
// colours exchanged, and so on. A baseline accepts just the departures from the example that were
// seen, so that a new bug which draws the same bishops and a rook does not pass for the old one.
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

// A row of the file.
struct KnownKind {
  Difference example;
  std::optional<Extent> extent = std::nullopt;  // Not in a row that was typed, or is old.
  int64_t line = 0;
  bool is_met = false;  // The subject has shown it in this run.
};

struct Baseline {
  std::vector<KnownKind> kinds = {};
  std::vector<int64_t> unfit_lines = {};  // Rows that do not hold under this book and question.

  // The message of an error begins with the path.
  static absl::StatusOr<Baseline> Read(const std::string& path, bool both_sides, Referee& referee);

  // Marks the kinds that the difference belongs to as met.
  bool Accept(const Difference& difference);
};

// A row of a position file, with the right answer. Its note names the kind and gives the extent.
std::string WriteBaselineRow(const Difference& example, const std::optional<Extent>& extent,
                             RuleBook book);

}  // namespace flagfall
