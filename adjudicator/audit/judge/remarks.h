// What an audit says about a file: its notes, warnings and error.
#pragma once

#include <string>

#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

// Keeps those that the file has already, and says none twice.
void AddWarning(const std::string& warning, v1::AuditedFile& file);
void AddNote(const std::string& note, v1::AuditedFile& file);

// Begins the error of a file that was read on after it. An error that ends the file replaces it.
inline constexpr char kErrorAtGame[] = "at game ";

}  // namespace flagfall
