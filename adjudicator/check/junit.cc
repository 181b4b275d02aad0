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

}  // namespace

void JunitWriter::BeginSuite(std::string_view name) {
  suites_.push_back({XmlText(name)});
  cases_.Add("").IgnoreError();
}

void JunitWriter::Add(const Outcome& outcome, std::string_view details) {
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
  cases_.Add(xml).IgnoreError();
  ++suite.counts[grade];
  ++totals_[grade];
}

// A failure of the spool or of the file sticks, so each is asked only at its end.
absl::Status JunitWriter::Close() {
  const auto write = [&](std::string_view text) { file_.Write(text).IgnoreError(); };
  write(absl::StrCat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
                     "<testsuites name=\"flagfall check\" ", CountAttributes(totals_), ">\n"));
  size_t begun = 0;
  RETURN_IF_ERROR(cases_.Visit([&](std::string_view xml) {
    if (!xml.empty()) return write(xml);
    if (begun > 0) write("  </testsuite>\n");
    const auto& [name, counts] = suites_[begun++];
    write(absl::StrFormat("  <testsuite name=\"%s\" %s skipped=\"%d\">\n", name,
                          CountAttributes(counts), counts[static_cast<int>(Grade::kWarning)]));
  }));
  write(begun > 0 ? "  </testsuite>\n</testsuites>\n" : "</testsuites>\n");
  return file_.Close();
}

}  // namespace flagfall
