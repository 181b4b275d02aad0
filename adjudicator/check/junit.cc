#include "adjudicator/check/junit.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

// XML has no way at all to write most control characters, or U+FFFE and U+FFFF.
std::string XmlText(std::string_view text) {
  std::string utf8 = ToUtf8(text);
  std::ranges::replace_if(
      utf8, [](char byte) { return byte != ' ' && byte != '\n' && byte != '\t' && IsSpace(byte); },
      '?');
  return absl::StrReplaceAll(utf8, {{"&", "&amp;"},
                                    {"<", "&lt;"},
                                    {">", "&gt;"},
                                    {"\"", "&quot;"},
                                    {"\xEF\xBF\xBE", "?"},
                                    {"\xEF\xBF\xBF", "?"}});
}

std::string CountAttributes(const std::array<int64_t, 4>& counts) {
  const auto [passed, warnings, disagreements, unreadable] = counts;
  return absl::StrFormat(R"(tests="%d" failures="%d" errors="%d")",
                         passed + warnings + disagreements + unreadable, disagreements, unreadable);
}

absl::Status TemporaryFileError() { return SystemError("use a temporary file for the cases"); }

}  // namespace

JunitWriter::JunitWriter(const PlannedOutput& output)
    : file_(output), cases_(std::tmpfile()), status_(file_.status()) {
  if (!cases_) status_.Update(TemporaryFileError());
}

void JunitWriter::BeginSuite(std::string_view name) { suites_.push_back({XmlText(name)}); }

void JunitWriter::Add(const Outcome& outcome, std::string_view details) {
  if (!status_.ok()) return;
  Suite& suite = suites_.back();
  const int grade = static_cast<int>(outcome.grade);
  std::string xml = absl::StrCat("    <testcase classname=\"", suite.name, "\" name=\"");
  if (outcome.line > 0) absl::StrAppend(&xml, "line ", outcome.line, ": ");
  absl::StrAppend(&xml, XmlText(outcome.name), "\"");
  if (outcome.grade == Grade::kPassed) {
    xml += "/>\n";
  } else {
    constexpr std::array kElements = {"", "skipped", "failure", "error"};
    absl::StrAppendFormat(&xml, ">\n      <%s message=\"%s\">%s</%s>\n    </testcase>\n",
                          kElements[grade], XmlText(outcome.message), XmlText(details),
                          kElements[grade]);
  }
  if (std::fwrite(xml.data(), xml.size(), 1, cases_.get()) != 1) status_ = TemporaryFileError();
  suite.bytes += xml.size();
  ++suite.counts[grade];
  ++totals_[grade];
}

void JunitWriter::CopyCases(size_t bytes) {
  std::array<char, 16 << 10> chunk;
  while (bytes > 0 && status_.ok()) {
    const size_t size = std::min(bytes, chunk.size());
    status_ = std::fread(chunk.data(), size, 1, cases_.get()) == 1
                  ? file_.Write({chunk.data(), size})
                  : TemporaryFileError();
    bytes -= size;
  }
}

absl::Status JunitWriter::Close() {
  if (!status_.ok()) return status_;
  if (std::fseek(cases_.get(), 0, SEEK_SET) != 0) return TemporaryFileError();
  status_.Update(file_.Write(absl::StrCat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
                                          "<testsuites name=\"flagfall check\" ",
                                          CountAttributes(totals_), ">\n")));
  for (const Suite& suite : suites_) {
    status_.Update(file_.Write(absl::StrFormat("  <testsuite name=\"%s\" %s skipped=\"%d\">\n",
                                               suite.name, CountAttributes(suite.counts),
                                               suite.counts[static_cast<int>(Grade::kWarning)])));
    CopyCases(suite.bytes);
    status_.Update(file_.Write("  </testsuite>\n"));
  }
  status_.Update(file_.Write("</testsuites>\n"));
  return status_.ok() ? file_.Close() : status_;
}

}  // namespace flagfall
