#include "adjudicator/daemon/reporting/metrics.h"

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <initializer_list>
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

class MetricsText {
 public:
  MetricsText(const ServeOptions& options, const Statistics& statistics)
      : statistics_(statistics), daemon_(DaemonLabel(options.metrics_path)) {
    const HandlerOptions& handler = options.handler;
    Family("info", "gauge", "The version and the rule books in use.");
    Sample(absl::StrFormat(R"(,version="%s",rules="%s",shadow_rules="%s",verify="%s")", kVersion,
                           RuleBookKey(handler.rules),
                           handler.shadow ? RuleBookKey(*handler.shadow) : "",
                           handler.verify ? "true" : "false"),
           1);
    Family("updated_timestamp_seconds", "gauge", "When this file was written.");
    Sample("", absl::ToUnixSeconds(absl::Now()));
    Family("uptime_seconds", "gauge", "Since the daemon started.");
    Sample("", (Now() - statistics.started) / std::chrono::seconds(1));
    Family("search_memory_bytes", "gauge", "What the tables of searches hold.");
    Sample("", MemoryPool::OfProcess().taken());
    AddCounters();
    AddLatency();
  }

  const std::string& text() const { return text_; }

 private:
  void AddCounters() {
    using enum Counter;
    Family("requests_total", "counter", "Requests answered.");
    Sample("", statistics_.latency.count());
    Single("errors_total", "Requests refused.", kErrors);
    Single("analyses_total", "Requests for an analysis that were answered.", kAnalyses);
    Labelled("rulings_total", "Rulings made.", "result",
             {{"win", kWins}, {"draw", kDraws}, {"play_on", kPlayOn}});
    Labelled(
        "verdicts_total", "Analyses, those inside rulings too.", "verdict",
        {{"winnable", kWinnable}, {"unwinnable", kUnwinnable}, {"undetermined", kUndetermined}});
    Single("cut_short_total", "Searches stopped by the caller's deadline.", kCutShort);
    Single("shadow_differences_total", "Rulings to which the shadow book gives another result.",
           kShadowDifferences);
    Single("not_verified_total", "Proofs that the independent checker did not accept.",
           kNotVerified);
    Single("log_failures_total", "Rulings that are missing from the log.", kLogFailures);
  }

  void AddLatency() {
    const LatencyHistogram& latency = statistics_.latency;
    Family("request_duration_seconds", "histogram",
           "From reading a request to having its response ready.");
    for (int micros : kLatencyBoundsMicros) {
      Sample(absl::StrCat(",le=\"", micros / 1e6, "\""),
             latency.CountUpTo(std::chrono::microseconds(micros)), "_bucket");
    }
    Sample(",le=\"+Inf\"", latency.count(), "_bucket");
    Sample("", absl::StrFormat("%.6f", latency.TotalSeconds()), "_sum");
    Sample("", latency.count(), "_count");
  }

  void Single(const char* name, const char* help, Counter counter) {
    Family(name, "counter", help);
    Sample("", statistics_[counter]);
  }

  void Labelled(const char* name, const char* help, const char* label,
                std::initializer_list<std::pair<const char*, Counter>> values) {
    Family(name, "counter", help);
    for (const auto& [value, counter] : values) {
      Sample(absl::StrCat(",", label, "=\"", value, "\""), statistics_[counter]);
    }
  }

  void Family(const char* name, const char* type, const char* help) {
    name_ = absl::StrCat("flagfall_", name);
    absl::StrAppend(&text_, "# HELP ", name_, " ", help, "\n# TYPE ", name_, " ", type, "\n");
  }

  // Of the last family.
  void Sample(const std::string& more_labels, const absl::AlphaNum& value,
              const char* suffix = "") {
    absl::StrAppend(&text_, name_, suffix, "{", daemon_, more_labels, "} ", value, "\n");
  }

  const Statistics& statistics_;
  const std::string daemon_;
  std::string name_;
  std::string text_;
};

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
                   MetricsText(options, statistics).text());
}

MetricsWriter::MetricsWriter(const ServeOptions& options,
                             std::shared_ptr<const SharedStatistics> statistics)
    : thread_([options, shared = std::move(statistics), closing = closing_.get_future().share()] {
        KeepMetrics(options, *shared, closing);
      }) {}

}  // namespace flagfall
