#include <benchmark/benchmark.h>

#include <vector>

#include "adjudicator/material/horde/patterns.h"
#include "adjudicator/material/horde/positions.h"
#include "adjudicator/material/horde/table.h"
#include "adjudicator/material/material.h"
#include "adjudicator/notation/fen.h"

namespace flagfall {
namespace {

void HordeLookUp(benchmark::State& state) {
  HordeExampleMaker maker(1);
  std::vector<Position> positions(1024);
  for (Position& pos : positions) pos = maker.Any().pos;
  size_t next = 0;
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(HordeCanMate(positions[next++ % 1024]));
  }
}
BENCHMARK(HordeLookUp);

void Verdict(benchmark::State& state, Variant variant, const char* fen) {
  Position pos = ParseFen(fen, variant).value();
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(pos);
    benchmark::DoNotOptimize(InsufficientMaterial(pos, kWhite));
  }
}
BENCHMARK_CAPTURE(Verdict, plenty, Variant::kStandard, "");
BENCHMARK_CAPTURE(Verdict, rook, Variant::kStandard, "4k3/8/8/8/8/8/8/R3K3 w");
BENCHMARK_CAPTURE(Verdict, antichess_knot, Variant::kAntichess, "8/8/6b1/8/3P4/8/5B2/8 w");

void DeriveAllPatterns(benchmark::State& state) {
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(DeriveHordePatterns());
}
BENCHMARK(DeriveAllPatterns)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace flagfall

BENCHMARK_MAIN();
