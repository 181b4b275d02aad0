#include "adjudicator/daemon/reporting/metrics.h"

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <string>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "adjudicator/base/memory_pool.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/version.h"

namespace flagfall {
namespace {

constexpr std::chrono::seconds kMetricsInterval{1};
constexpr int kLatencyBoundsMicros[] = {25,   50,     100,     250,     500,       1000,
                                        5000, 25'000, 100'000, 500'000, 2'500'000, 10'000'000};

// node_exporter reads the files of one folder, and drops a sample whose labels it has already met.
std::string DaemonLabel(const std::filesystem::path& file) {
  const std::string name = absl::CHexEscape(file.stem().string());
  return absl::StrCat("daemon=\"", absl::StrReplaceAll(name, {{"\\", "\\\\"}, {"\"", "\\\""}}),
                      "\"");
}

std::string MetricsText(const ServeOptions& options, const Statistics& statistics) {
  using v1::Counts;
  const std::string daemon = DaemonLabel(options.metrics_path);
  std::string text;
  std::string last_family;
  const auto family = [&](const char* name, const char* type, const char* help) {
    last_family = absl::StrCat("flagfall_", name);
    absl::StrAppendFormat(&text, "# HELP %1$s %2$s\n# TYPE %1$s %3$s\n", last_family, help, type);
  };
  const auto sample = [&](const absl::AlphaNum& value, const std::string& labels = "",
                          const char* suffix = "") {
    absl::StrAppend(&text, last_family, suffix, "{", daemon, labels, "} ", value, "\n");
  };
  const auto counter = [&](const char* name, const char* help, int field) {
    family(name, "counter", help);
    sample(statistics.counts[field]);
  };

  const HandlerOptions& handler = options.handler;
  family("info", "gauge", "The version and the rule books in use.");
  sample(1, absl::StrFormat(R"(,version="%s",rules="%s",shadow_rules="%s",verify="%s")", kVersion,
                            RuleBookKey(handler.rules),
                            handler.shadow ? RuleBookKey(*handler.shadow) : "",
                            handler.verify ? "true" : "false"));
  family("updated_timestamp_seconds", "gauge", "When this file was written.");
  sample(absl::ToUnixSeconds(absl::Now()));
  family("uptime_seconds", "gauge", "Since the daemon started.");
  sample((Now() - statistics.started) / std::chrono::seconds(1));
  family("search_memory_bytes", "gauge", "What the tables of searches hold.");
  sample(MemoryPool::OfProcess().taken());

  counter("requests_total", "Requests answered.", Counts::kRequestsFieldNumber);
  counter("errors_total", "Requests refused.", Counts::kErrorsFieldNumber);
  counter("analyses_total", "Requests for an analysis that were answered.",
          Counts::kAnalysesFieldNumber);
  family("rulings_total", "counter", "Rulings made.");
  sample(statistics.counts[Counts::kWinsFieldNumber], R"(,result="win")");
  sample(statistics.counts[Counts::kDrawsFieldNumber], R"(,result="draw")");
  sample(statistics.counts[Counts::kPlayOnFieldNumber], R"(,result="play_on")");
  family("verdicts_total", "counter", "Analyses, those inside rulings too.");
  sample(statistics.counts[Counts::kWinnableFieldNumber], R"(,verdict="winnable")");
  sample(statistics.counts[Counts::kUnwinnableFieldNumber], R"(,verdict="unwinnable")");
  sample(statistics.counts[Counts::kUndeterminedFieldNumber], R"(,verdict="undetermined")");
  counter("cut_short_total", "Searches stopped by the caller's deadline.",
          Counts::kCutShortFieldNumber);
  counter("shadow_differences_total", "Rulings to which the shadow book gives another result.",
          Counts::kShadowDifferencesFieldNumber);
  counter("not_verified_total", "Proofs that the independent checker did not accept.",
          Counts::kNotVerifiedFieldNumber);
  counter("log_failures_total", "Rulings that are missing from the log.",
          Counts::kLogFailuresFieldNumber);

  const LatencyHistogram& latency = statistics.latency;
  family("request_duration_seconds", "histogram",
         "From reading a request to having its response ready.");
  for (int micros : kLatencyBoundsMicros) {
    sample(latency.CountUpTo(std::chrono::microseconds(micros)),
           absl::StrCat(",le=\"", micros / 1e6, "\""), "_bucket");
  }
  sample(latency.count(), R"(,le="+Inf")", "_bucket");
  sample(absl::StrFormat("%.6f", latency.TotalSeconds()), "", "_sum");
  sample(latency.count(), "", "_count");
  return text;
}

void KeepMetrics(const ServeOptions& options, const SharedStatistics& statistics,
                 const std::shared_future<void>& closing) {
  bool was_written = true;
  for (bool is_last = false; !is_last;) {
    is_last = closing.wait_for(kMetricsInterval) == std::future_status::ready;
    const absl::Status status = WriteMetrics(options, statistics.Snapshot());
    if (std::exchange(was_written, status.ok()) && !status.ok()) {
      std::fprintf(stderr, "flagfall: --metrics %s; rulings go on\n",
                   std::string(status.message()).c_str());
    }
  }
}

}  // namespace

absl::Status WriteMetrics(const ServeOptions& options, const Statistics& statistics) {
  return WriteFile({options.metrics_path, purpose::kMetrics, options.force},
                   MetricsText(options, statistics));
}

MetricsWriter::MetricsWriter(const ServeOptions& options,
                             std::shared_ptr<const SharedStatistics> statistics)
    : thread_([options, shared = std::move(statistics), closing = closing_.get_future().share()] {
        KeepMetrics(options, *shared, closing);
      }) {}

}  // namespace flagfall
