#include "adjudicator/check/junit.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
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

std::string CountAttributes(std::span<const Suite> suites) {
  size_t tests = 0;
  std::array<size_t, 4> by_grade{};
  for (const Suite& suite : suites) {
    tests += suite.outcomes.size();
    for (const Outcome& outcome : suite.outcomes) ++by_grade[static_cast<int>(outcome.grade)];
  }
  const auto [passed, warnings, disagreements, unreadable] = by_grade;
  return absl::StrFormat(R"(tests="%d" failures="%d" errors="%d" skipped="%d")", tests,
                         disagreements, unreadable, warnings);
}

}  // namespace

std::string WriteJunit(std::span<const Suite> suites,
                       const std::function<std::string(const CheckEvidence&)>& describe) {
  constexpr std::array kElements = {"", "skipped", "failure", "error"};
  std::string xml =
      absl::StrCat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
                   "<testsuites name=\"flagfall check\" ", CountAttributes(suites), ">\n");
  for (const Suite& suite : suites) {
    const std::string name = XmlText(suite.name);
    absl::StrAppend(&xml, "  <testsuite name=\"", name, "\" ", CountAttributes({&suite, 1}), ">\n");
    for (const Outcome& outcome : suite.outcomes) {
      absl::StrAppend(&xml, "    <testcase classname=\"", name, "\" name=\"");
      if (outcome.line > 0) absl::StrAppend(&xml, "line ", outcome.line, ": ");
      absl::StrAppend(&xml, XmlText(outcome.name), "\"");
      if (outcome.line > 0)
        absl::StrAppend(&xml, " file=\"", name, "\" line=\"", outcome.line, "\"");
      if (outcome.grade == Grade::kPassed) {
        xml += "/>\n";
        continue;
      }
      const char* element = kElements[static_cast<int>(outcome.grade)];
      absl::StrAppendFormat(&xml, ">\n      <%s message=\"%s\">%s</%s>\n    </testcase>\n", element,
                            XmlText(outcome.message),
                            outcome.evidence ? XmlText(describe(*outcome.evidence)) : "", element);
    }
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace flagfall
