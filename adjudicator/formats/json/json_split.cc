#include "adjudicator/formats/json/json_split.h"

#include <algorithm>

#include "adjudicator/formats/byte_masks.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/formats/json/rapidjson.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

// Follows one object, array or string to its end.
struct ValueScan {
  enum Outcome : uint8_t { kEnded, kCutOff, kGamesFollow };

  Outcome Run(std::string_view text, size_t& at) {
    size_t string_begin = at;
    while ((at = in_string ? FindAnyOf<'"', '\\', '\n'>(text, at)
                           : FindAnyOf<'"', '{', '}', '[', ']', '\n'>(text, at)) < text.size()) {
      const char byte = text[at++];
      if (byte == '\n') {
        if (at == text.size() && !in_string) break;
        if (in_string || (on_one_line && text[at] == '{')) return kEnded;
        on_one_line = false;
      } else if (byte == '\\') {
        escaped = at == text.size();
        if (!escaped && text[at] != '\n') ++at;
      } else if (byte == '"') {
        in_string = !in_string;
        if (in_string) {
          string_begin = at;
        } else if (depth <= 1 && OpensGames(text, string_begin, at)) {
          return kGamesFollow;
        } else if (depth == 0) {
          return kEnded;
        }
      } else if (byte == '{' || byte == '[') {
        deepest = std::max(deepest, ++depth);
      } else if (--depth == 0) {
        return kEnded;
      }
    }
    return kCutOff;
  }

  // If the string that ends before `at` is the key of an array of games, moves `at` to that array.
  static bool OpensGames(std::string_view text, size_t string_begin, size_t& at) {
    const std::string_view key = text.substr(string_begin, at - 1 - string_begin);
    if (key != "games" && key != "currentPageResults") return false;
    const size_t colon = SkipSpace(text, at);
    if (!text.substr(colon).starts_with(':')) return false;
    const size_t array = SkipSpace(text, colon + 1);
    if (!text.substr(array).starts_with('[')) return false;
    at = array;
    return true;
  }

  size_t depth = 0;
  size_t deepest = 0;
  bool in_string = false;
  bool escaped = false;
  bool on_one_line = true;
};

bool BeginsValueScan(char byte) { return byte == '{' || byte == '[' || byte == '"'; }

// Past the brackets and commas between games, unless the brackets are nested past the limit.
size_t SkipPunctuation(std::string_view text, size_t at) {
  const size_t begin = SkipSpace(text, at);
  size_t depth = 0;
  for (at = begin; at < text.size(); at = SkipSpace(text, at + 1)) {
    if (std::string_view("[],}").find(text[at]) == std::string_view::npos) break;
    depth = text[at] == '[' ? depth + 1 : 0;
    if (depth > kMostNesting) return text.find('[', begin);
  }
  return at;
}

// Passes the value of a member of the object around the games. False if it is cut off.
bool SkipMemberValue(std::string_view text, size_t& at) {
  at = SkipSpace(text, at);
  if (at < text.size() && BeginsValueScan(text[at])) {
    return ValueScan().Run(text, at) != ValueScan::kCutOff;
  }
  at = FindAnyOf<',', '}', '\n'>(text, at);
  return at < text.size();
}

}  // namespace

std::optional<JsonSpan> NextJsonSpan(std::string_view text, size_t& at) {
  while ((at = SkipPunctuation(text, at)) < text.size()) {
    const size_t begin = at;
    if (BeginsAsRemark(text.substr(begin))) {
      at = FindLineEnd(text, at);
      if (at - begin < kMostRecordBytes) continue;
      return JsonSpan{text.substr(begin, at - begin), at == text.size()};
    }
    if (!BeginsValueScan(text[begin])) {
      at = FindAnyOf<'{', '\n'>(text, at);
      return JsonSpan{text.substr(begin, at - begin), at == text.size()};
    }
    ValueScan scan;
    const ValueScan::Outcome outcome = scan.Run(text, at);
    if (outcome == ValueScan::kGamesFollow) continue;
    bool cut_off = outcome == ValueScan::kCutOff;
    if (text[begin] == '"' && !cut_off) {
      const size_t next = SkipSpace(text, at);
      cut_off = next == text.size();
      if (!cut_off && text[next] == ':') {
        at = next + 1;
        if (SkipMemberValue(text, at)) continue;
        cut_off = true;
      }
    }
    return JsonSpan{text.substr(begin, at - begin), cut_off, scan.deepest > kMostNesting};
  }
  return std::nullopt;
}

size_t EndOfWholeJsonSpans(std::string_view text) {
  // Only between whole values does an object follow another without a comma.
  const size_t gap = text.rfind("}\n{");
  size_t end = gap == std::string_view::npos ? 0 : gap + 2;
  size_t at = end;
  for (auto span = NextJsonSpan(text, at); span && !span->cut_off; span = NextJsonSpan(text, at)) {
    end = at;
  }
  return end;
}

bool OpensJsonArray(std::string_view text) {
  size_t at = 0;
  const std::optional<JsonSpan> first = NextJsonSpan(text, at);
  return first && TrimEnd({text.begin(), first->text.begin()}).ends_with('[');
}

std::string AbridgeJsonSpan(std::string_view text) {
  size_t at = 0;
  const std::optional<JsonSpan> span = NextJsonSpan(text, at);
  if (!span || !BeginsValueScan(span->text[0])) return "?";
  ValueScan scan;
  scan.Run(span->text, at = 0);
  std::string abridged(std::min(scan.depth, 2 * kMostNesting), '{');
  if (!scan.on_one_line) abridged += "\n ";
  if (scan.in_string) abridged += scan.escaped ? "\"?\\" : "\"?";
  return abridged.empty() ? "?" : abridged;
}

bool IsJsonAt(std::string_view text, size_t at) {
  struct FirstValue : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, FirstValue> {
    bool Default() { return ++events < 3; }  // The object, the key and the value.
    int events = 0;
  };
  constexpr size_t kReach = 4'096;
  text = text.substr(at, kReach);
  if (!text.starts_with('{') || !text.substr(SkipSpace(text, 1)).starts_with('"')) return false;
  rapidjson::MemoryStream stream(text.data(), text.size());
  FirstValue handler;
  const rapidjson::ParseResult result = rapidjson::Reader().Parse(stream, handler);
  // The value may be a whole PGN, and reach further.
  return handler.events == 3 ||
         (handler.events == 2 && result.Code() == rapidjson::kParseErrorStringMissQuotationMark);
}

size_t FindJson(std::string_view text) {
  for (size_t at = 0; (at = FindAnyOf<'{'>(text, at)) < text.size(); ++at) {
    if (IsJsonAt(text, at)) return at;
  }
  return text.size();
}

}  // namespace flagfall
