// What a call to the C library costs, and whether a million of them leave memory flat.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <string>

#include "adjudicator/capi/flagfall.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {
namespace {

int64_t PeakKilobytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

void BinaryCall(benchmark::State& state) {
  v1::Request request;
  request.mutable_game()->set_fen("r2q1rk1/pp3ppp/2n1pn2/3p4/3P4/2NBPN2/PP3PPP/R2Q1RK1 w - - 0 11");
  request.mutable_adjudicate()->set_rules(static_cast<v1::Rules>(state.range(0)));
  const std::string bytes = request.SerializeAsString();
  flagfall_engine* engine = flagfall_new(nullptr);
  size_t size = 0;
  const auto call = [&] {
    flagfall_release(flagfall_call(engine, bytes.data(), bytes.size(), &size));
  };
  call();
  const int64_t before = PeakKilobytes();
  for ([[maybe_unused]] auto iteration : state) call();
  state.counters["grown_kB"] = PeakKilobytes() - before;
  flagfall_free(engine);
}
BENCHMARK(BinaryCall)
    ->ArgName("rules")
    ->Arg(v1::RULES_LICHESS)
    ->Arg(v1::RULES_FIDE)
    ->Iterations(1'000'000);

}  // namespace
}  // namespace flagfall

BENCHMARK_MAIN();
