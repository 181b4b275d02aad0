// What the arbiter's page needs of WebAssembly beyond capi/flagfall.h. Texts are in UTF-8, and one
// that is returned is to be passed to flagfall_release.
#pragma once

#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

// Reads what formats/pasted/pasted.h takes. Returns a Reading of arbiter/question.js, or
// {"error": MESSAGE}.
char* flagfall_page_read(const char* text, const char* variant);

// The Evidence of common/evidence.js for an Analysis in JSON, or {"error": MESSAGE}.
char* flagfall_page_evidence(const char* fen, const char* variant, const char* analysis);

// These drive the one PageAudit of page_audit.h. Work returns the size of its output, or -1 if
// none was left to do; the output stays the module's own.
void flagfall_page_begin(const char* name, bool corrects);
void flagfall_page_add(const char* bytes, size_t size, int ends);
int flagfall_page_work();
const char* flagfall_page_output();
// The Progress of arbiter/engine.js, or {"error": MESSAGE}.
char* flagfall_page_progress();
}
// NOLINTEND(readability-identifier-naming)
