// This process and its threads, as the system sees them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace flagfall {

// From here on streams carry plain bytes, and a closed pipe fails a write rather than the process.
void StartProgram();

// The files that an argument such as *.pgn names, where no shell has expanded it. Else the
// argument.
std::vector<std::string> ExpandPattern(const std::string& word);

// Runs before a signal, or Ctrl+C, ends the process. It must be fit for a signal handler.
void CleanUpOnFatalSignal(void (*clean_up)());

bool IsTerminal(int fd);
// Of standard error; 0 if it is not known.
int TerminalColumns();

// Only those that a batch scheduler has granted.
int UsableCores();
// For the calling thread alone, by so many of the steps of `nice`.
void LowerThreadPriority(int steps);

// Only the pages in use cost memory. Null if there is no room.
char* MapPages(size_t bytes);
void UnmapPages(char* pages, size_t bytes);
void PreferLargePages(char* pages, size_t bytes);

// If the process's addresses are limited, gives the limit, and makes each later thread reserve
// little more than a stack of this size.
std::optional<size_t> FitAddressLimit(size_t stack_bytes);
// Makes large blocks go back to the system when they are freed.
void ReturnFreedMemory();

}  // namespace flagfall
