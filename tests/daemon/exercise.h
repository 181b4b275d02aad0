// What must hold whatever bytes reach the daemon. The fuzzer and a seeded test share it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flagfall {

// The first byte chooses the encoding, the options and how the rest is cut into reads. Returns what
// went wrong, or nothing.
std::string ExerciseDaemon(std::string_view input);

// Sound inputs of every kind, to start from.
std::vector<std::string> SampleInputs();

}  // namespace flagfall
