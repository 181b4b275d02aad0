// Fits the guided search's weights to the positions on standard input; `tools/tune/run` builds and
// feeds it. It changes one weight at a time, and keeps a change that saves nodes. A weight's effect
// is partly luck, so a change must save nodes on the even rows and on the odd rows alike.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/prover.h"
#include "adjudicator/prover/wins/guided/weights.h"

namespace flagfall {
namespace {

constexpr size_t kWeightCount = sizeof(Weights) / sizeof(int);
using Values = std::array<int, kWeightCount>;

// A few hard positions must not outweigh all the others.
constexpr SearchLimits kLimits = {.max_nodes = 600};
// A change must save this share of the nodes.
constexpr uint64_t kLeastSavingInThousandths = 3;

struct Question {
  Position pos;
  Color winner;
};

// Whether this build lets the weights change.
bool Apply([[maybe_unused]] const Values& values) {
#ifdef FLAGFALL_TUNING
  kWeights = std::bit_cast<Weights>(values);
  return true;
#else
  return false;
#endif
}

// In the order of the struct.
std::vector<std::string> WeightNames(const char* header) {
  std::vector<std::string> names;
  std::ifstream file(header);
  for (std::string type, name; file >> type;) {
    if (type == "int" && file >> name) names.push_back(name);
  }
  return names;
}

absl::StatusOr<std::vector<Question>> ReadQuestions() {
  std::vector<Question> questions;
  for (std::string row; std::getline(std::cin, row);) {
    const std::vector<std::string> fields = absl::StrSplit(row, '\t');
    if (fields.size() < 3) return absl::InvalidArgumentError("not a position: " + Quoted(row));
    const absl::StatusOr<Variant> variant = ParseVariant(fields[0]);
    const absl::StatusOr<Position> pos =
        variant.ok() ? ParseFen(fields[1], *variant) : variant.status();
    if (!pos.ok()) return pos.status();
    questions.push_back({*pos, fields[2] == "white" ? kWhite : kBlack});
  }
  return questions;
}

class Tuner {
 public:
  explicit Tuner(std::span<const Question> questions) : questions_(questions) {
    for (size_t half : {0, 1}) least_[half] = Nodes(best_, half);
  }

  const Values& best() const { return best_; }
  double MeanNodes() const { return 1.0 * (least_[0] + least_[1]) / questions_.size(); }

  // Goes on in a direction for as long as that helps. Returns whether the weight changed.
  bool Improve(size_t weight) {
    const int before = best_[weight];
    for (int sign : {1, -1}) {
      while (Try(weight, best_[weight] + sign * std::max(1, std::abs(best_[weight]) / 3))) {
      }
      if (best_[weight] != before) return true;
    }
    return false;
  }

 private:
  uint64_t Nodes(const Values& values, size_t half) {
    Apply(values);
    uint64_t nodes = 0;
    for (size_t row = half; row < questions_.size(); row += 2) {
      const auto& [pos, winner] = questions_[row];
      nodes += prover_.Analyze(pos, {.winner = winner, .limits = kLimits}).nodes;
    }
    return nodes;
  }

  bool Try(size_t weight, int value) {
    // Some weights are counts or divisors, so none may reach zero.
    if (value == 0) return false;
    Values values = best_;
    values[weight] = value;
    std::array<uint64_t, 2> nodes{};
    for (size_t half : {0, 1}) {
      nodes[half] = Nodes(values, half);
      if (1000 * nodes[half] > (1000 - kLeastSavingInThousandths) * least_[half]) return false;
    }
    best_ = values;
    least_ = nodes;
    return true;
  }

  std::span<const Question> questions_;
  Prover prover_;
  Values best_ = std::bit_cast<Values>(Weights{});
  std::array<uint64_t, 2> least_{};
};

int Run(std::span<char*> words) {
  const std::vector<std::string> names = WeightNames(words.empty() ? "" : words[0]);
  int rounds = 0;
  if (words.size() != 2 || names.size() != kWeightCount || !absl::SimpleAtoi(words[1], &rounds) ||
      !Apply(std::bit_cast<Values>(Weights{}))) {
    std::cerr << "usage: tuner weights.h ROUNDS <POSITIONS, built with -DFLAGFALL_TUNING\n";
    return 2;
  }
  const absl::StatusOr<std::vector<Question>> questions = ReadQuestions();
  if (!questions.ok() || questions->empty()) {
    std::cerr << (questions.ok() ? "no positions" : questions.status().message()) << '\n';
    return 2;
  }
  Tuner tuner(*questions);
  std::cerr << tuner.MeanNodes() << " nodes a position\n";
  for (int round = 0; round < rounds; ++round) {
    for (size_t weight = 0; weight < kWeightCount; ++weight) {
      if (!tuner.Improve(weight)) continue;
      std::cerr << tuner.MeanNodes() << " with ";
      std::cout << names[weight] << ' ' << tuner.best()[weight] << std::endl;
    }
  }
  return 0;
}

}  // namespace
}  // namespace flagfall

int main(int argc, char** argv) { return flagfall::Run({argv + 1, argv + argc}); }
