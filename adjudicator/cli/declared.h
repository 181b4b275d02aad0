// What has been declared of a command, read back from CLI11.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace flagfall {

// "flagfall horde patterns"
inline std::string PathOf(const CLI::App& app) {
  return app.get_parent() ? PathOf(*app.get_parent()) + ' ' + app.get_name() : app.get_name();
}

// Without --help.
inline std::vector<const CLI::Option*> ArgumentsOf(const CLI::App& app) {
  return app.get_options([&](const CLI::Option* each) { return each != app.get_help_ptr(); });
}

}  // namespace flagfall
