// Times the question "is it dead?" at quick effort after every move of the PGN games on standard
// input. Only the prover is timed: the games are replayed beforehand, a batch at a time.
#include <ctime>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/prover/prover.h"

namespace flagfall {
namespace {

struct Tally {
  uint64_t moves = 0;
  uint64_t dead = 0;
  std::clock_t ticks = 0;
};

void AskAndClear(std::vector<Position>& batch, Prover& prover, Tally& tally) {
  const Query white{kWhite, Effort::kQuick};
  const Query black{kBlack, Effort::kQuick};
  const std::clock_t start = std::clock();
  for (const Position& pos : batch) {
    tally.dead += prover.Analyze(pos, white).proof() && prover.Analyze(pos, black).proof();
  }
  tally.ticks += std::clock() - start;
  tally.moves += batch.size();
  batch.clear();
}

int Run() {
  constexpr size_t kBatch = 10'000;
  std::ostringstream input;
  input << std::cin.rdbuf();
  std::string bytes = input.str();
  const GameText games = GamesIn(bytes);
  const auto reader = GameReader::For(games);
  Prover prover;
  Tally tally;
  std::vector<Position> batch;
  for (GameRecord record; !reader->Next(record).empty();) {
    const std::vector<Position> game = Replay(record).positions;
    if (!game.empty()) batch.insert(batch.end(), game.begin() + 1, game.end());
    if (batch.size() >= kBatch) AskAndClear(batch, prover, tally);
  }
  AskAndClear(batch, prover, tally);
  if (tally.moves == 0) {
    std::cerr << "usage: dead_benchmark <GAMES.pgn\n";
    return 2;
  }
  std::cout << "is it dead: " << 1e6 * tally.ticks / CLOCKS_PER_SEC / tally.moves << " us a move, "
            << tally.moves << " moves, " << tally.dead << " dead\n";
  return 0;
}

}  // namespace
}  // namespace flagfall

int main() { return flagfall::Run(); }
