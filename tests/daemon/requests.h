// Requests in JSON that the daemon's tests share.
#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"

namespace flagfall {

inline constexpr char kWall[] = R"("game":{"fen":"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"})";
inline constexpr char kRookUp[] = R"("game":{"fen":"7k/8/6K1/8/8/8/8/R7 b"})";

// Ten million nodes do not decide whether White can win here.
inline constexpr char kEndlessFen[] = "4B1B1/b4B1B/2k1B1B1/p1p1pBpB/P1P1P1P1/pp4b1/rp3b2/1K2b3 b";

inline std::string Endless(const std::string& id, const std::string& rest) {
  return absl::StrCat(R"({"id":")", id, R"(","game":{"fen":")", kEndlessFen, R"("},)", rest, "}");
}

inline std::string EndlessAnalysis(const std::string& id, int deadline_ms = 0) {
  return Endless(id, absl::StrCat(R"("analyze":{"winner":"COLOR_WHITE"},"maxNodes":1e15,)",
                                  R"("deadlineMs":)", deadline_ms));
}

inline std::string FlagRequest(const std::string& id, const char* game = kRookUp) {
  return absl::StrCat(R"({"id":")", id, R"(",)", game, R"(,"adjudicate":{}})");
}

inline std::vector<std::string> LinesOf(const std::string& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

}  // namespace flagfall
