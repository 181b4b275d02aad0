// What the arbiter's page needs of WebAssembly beyond capi/flagfall.h. Each function returns a text
// to pass to flagfall_release, and takes texts in UTF-8.
#pragma once

#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

// Reads what formats/pasted/pasted.h takes, then plays `moves`. Returns a Reading of
// arbiter/engine.js, or {"error": MESSAGE}.
char* flagfall_page_read(const char* text, const char* variant, const char* moves);

// The Evidence of common/evidence.js for an Analysis in JSON, or {"error": MESSAGE}.
char* flagfall_page_evidence(const char* fen, const char* variant, const char* analysis);

// The page that `flagfall audit --html` writes for a file of this name and these bytes.
char* flagfall_page_audit(const char* name, const char* bytes, size_t size);
}
// NOLINTEND(readability-identifier-naming)
