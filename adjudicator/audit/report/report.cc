#include "adjudicator/audit/report/report.h"

#include <google/protobuf/util/json_util.h>

#include <array>
#include <list>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/audit/report/html_report.h"
#include "adjudicator/audit/report/text_report.h"
#include "adjudicator/audit/report/wording.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/engine/codec.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {
namespace {

std::string CsvCell(const std::string& text) {
  std::string cell = Printable(text);
  // A spreadsheet would run these as formulas.
  const size_t first = cell.find_first_not_of(' ');
  if (cell != "-" && first != std::string::npos && cell.find_first_of("=+-@") == first) {
    cell.insert(0, 1, '\'');
  }
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return absl::StrCat("\"", absl::StrReplaceAll(cell, {{"\"", "\"\""}}), "\"");
}

std::string CsvHeader() {
  return "kind,file,game,site,variant,fen,white,black,date,result,ending,reason,rule_check,rules,"
         "explanation,line\n";
}

std::string CsvRow(const v1::Finding& finding) {
  const std::array cells = {finding.kind() ? v1::Kind_Name(finding.kind()) : "",
                            finding.file(),
                            Digits(finding.game()),
                            finding.site(),
                            finding.variant(),
                            finding.fen(),
                            finding.white(),
                            finding.black(),
                            finding.date(),
                            finding.result(),
                            finding.ending() ? v1::GameEnd_Name(finding.ending()) : "",
                            finding.reason(),
                            finding.rule_check() ? v1::RuleCheck_Name(finding.rule_check()) : "",
                            finding.rules() ? v1::Rules_Name(finding.rules()) : "",
                            finding.explanation(),
                            absl::StrJoin(finding.analysis().line(), " ")};
  const auto append = [](std::string* row, const std::string& cell) { *row += CsvCell(cell); };
  return absl::StrJoin(cells, ",", append) + "\n";
}

std::string JsonLine(const v1::Finding& finding) { return ToJson(finding) + "\n"; }

std::string IndentedJson(const v1::Summary& summary) {
  google::protobuf::util::JsonPrintOptions options;
  options.add_whitespace = true;
  std::string json;
  google::protobuf::util::MessageToJsonString(summary, &json, options);
  return json;
}

// A kind of file, as the text that it has for each part of an audit. Any part may be missing.
struct Layout {
  std::string (*head)() = nullptr;
  std::string (*finding)(const v1::Finding&) = nullptr;
  std::string (*summary)(const v1::Summary&) = nullptr;
};

Layout LayoutOf(FindingsFormat format) {
  if (format == FindingsFormat::kCsv) return {CsvHeader, CsvRow};
  if (format == FindingsFormat::kJsonLines) return {nullptr, JsonLine};
  return {nullptr, FindingAsText, SummaryAsText};
}

class FileReport : public Report {
 public:
  absl::Status Open(const std::string& path, Layout layout) {
    return path.empty() ? absl::OkStatus() : outputs_.emplace_back(path, layout).file.status();
  }

  absl::Status Add(const v1::Finding& finding) override {
    return ForEachOutput([&](Output& output) {
      return output.Write(output.layout.finding ? output.layout.finding(finding) : "");
    });
  }
  absl::Status Flush() override { return outputs_.front().file.Flush(); }
  absl::Status Finish(const v1::Summary& summary) override {
    // A summary must not vouch for findings that were lost.
    return ForEachOutput([&](Output& output) {
      output.Write(output.layout.summary ? output.layout.summary(summary) : "").IgnoreError();
      return output.file.Close();
    });
  }

 private:
  struct Output {
    Output(const std::string& path, Layout chosen) : file(path), layout(chosen) {}

    absl::Status Write(const std::string& text) {
      if (const auto head = std::exchange(layout.head, nullptr)) file.Write(head()).IgnoreError();
      return file.Write(text);
    }

    OutputFile file;
    Layout layout;
  };

  // Stops at the first failure.
  template <typename Action>
  absl::Status ForEachOutput(Action action) {
    for (Output& output : outputs_) {
      if (absl::Status status = action(output); !status.ok()) return status;
    }
    return absl::OkStatus();
  }

  std::list<Output> outputs_;
};

}  // namespace

std::vector<std::string> ReportOptions::Paths() const {
  std::vector<std::string> paths;
  for (const std::string& path : {findings_path, summary_path, html_path}) {
    if (path == "-") paths.emplace_back("/dev/stdout");
    if (path != "-" && !path.empty()) paths.push_back(path);
  }
  return paths;
}

absl::StatusOr<std::unique_ptr<Report>> OpenReport(const ReportOptions& options) {
  if (!options.html_path.empty() && options.html_path == options.summary_path) {
    return absl::InvalidArgumentError("--summary and --html name the same file");
  }
  auto report = std::make_unique<FileReport>();
  absl::Status status = report->Open(options.findings_path, LayoutOf(options.format));
  status.Update(report->Open(options.html_path, {HtmlHead, FindingAsHtml, HtmlTail}));
  status.Update(report->Open(options.summary_path, {nullptr, nullptr, IndentedJson}));
  if (!status.ok()) return status;
  return report;
}

}  // namespace flagfall
