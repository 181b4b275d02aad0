/* Flagfall as a C library: who wins when a chess player's time runs out?
 *
 * You send a Request and get a Response, the same messages that `flagfall serve` speaks.
 * flagfall.proto, installed under share/flagfall, describes every field. This program prints a
 * response whose ruling has the result "1/2-1/2", because Black can never get past the pawns:
 *
 *   #include <flagfall.h>
 *   #include <stdio.h>
 *
 *   int main(void) {
 *     flagfall_engine* engine = flagfall_new(NULL);
 *     if (!engine) {
 *       fprintf(stderr, "%s\n", flagfall_new_error());
 *       return 1;
 *     }
 *     char* response = flagfall_call_json(engine,
 *         "{\"game\": {\"fen\": \"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w\"}, \"adjudicate\": {}}");
 *     if (response) puts(response);
 *     flagfall_release(response);
 *     flagfall_free(engine);
 *     return 0;
 *   }
 *
 * Build it with: cc example.c $(pkg-config --cflags --libs flagfall)
 *
 * Errors. A request that cannot be answered gets a Response that holds an Error, which names the
 * field and the cause. The library never aborts, prints or throws.
 *
 * Threads. An engine serves one call at a time, so give each thread its own. Engines share nothing
 * and start no threads. Only flagfall_cancel may be called on an engine that another thread uses.
 * fork() waits for the calls in progress, so a child can use its own thread's engines or new ones.
 *
 * Time. Request.max_nodes bounds a search, in the same way on every machine. Request.deadline_ms
 * and flagfall_cancel are safety nets: the answer is then "undetermined", with cut_short set.
 */
#ifndef FLAGFALL_H_
#define FLAGFALL_H_

#include <stddef.h> /* NOLINT(modernize-deprecated-headers) */
#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* NOLINTBEGIN(readability-identifier-naming, modernize-use-using) */

typedef struct flagfall_engine flagfall_engine;

/* Makes an engine. `options_json` is NULL for the defaults, or a JSON object with any of:
 *
 *   "rules"        The rule book for requests that name none: "lichess-exact" (the default),
 *                  "lichess", "fide", "fide-online", "uscf" or "chesscom".
 *   "shadowRules"  A second book, whose ruling is added whenever its result is another. Beside it
 *                  "rules" is "lichess" by default.
 *   "verify"       If false, proofs of "unwinnable" are used without the independent checker.
 *   "memoryMb"     The most that this engine's searches may take. One that needs more gets
 *                  ERROR_CODE_UNAVAILABLE.
 *
 * Returns NULL if the options are wrong or memory has run out. */
flagfall_engine* flagfall_new(const char* options_json);

/* Why this thread's last flagfall_new returned NULL. The text lasts until its next one. */
const char* flagfall_new_error(void);

/* Answers a Request in JSON, of at most 1 MiB, with a Response in JSON on one line. Pass the result
 * to flagfall_release. It is NULL only if `engine` is, or if memory has run out. */
char* flagfall_call_json(flagfall_engine* engine, const char* request);

/* The same in protobuf's binary encoding, which is several times faster. Neither message has a
 * length in front. The response's is stored in `*response_size`. */
void* flagfall_call(flagfall_engine* engine, const void* request, size_t request_size,
                    size_t* response_size);

enum { FLAGFALL_WINNABLE = 1, FLAGFALL_UNWINNABLE, FLAGFALL_UNDETERMINED, FLAGFALL_REFUSED };

/* Texts end to end, as in a column of Arrow's large strings: the i-th runs from offsets[i] to
 * offsets[i + 1]. If `is_constant`, the first stands for every row. */
typedef struct flagfall_texts {
  const char* bytes;
  const int64_t* offsets;
  int is_constant;
} flagfall_texts;

/* Whether a side can still win, for `count` rows and without messages. A side is "white" or
 * "black", and an empty variant is the one that the FEN shows. Each verdict that is 0 becomes one
 * of the four values above; a request about a row that was refused gives the reason. `max_nodes` is
 * for each row, and 0 is the default of an analysis. */
void flagfall_verdicts(flagfall_engine* engine, size_t count, const flagfall_texts* fens,
                       const flagfall_texts* sides, const flagfall_texts* variants,
                       uint64_t max_nodes, int8_t* verdicts);

/* The same for one position of a program that has bitboards, in which a1 is bit 0. `bitboards` are
 * the pawns, knights, bishops, rooks, queens, kings, White's pieces and the promoted pieces. `rest`
 * is what follows the board in a FEN. */
int flagfall_board_verdict(flagfall_engine* engine, const uint64_t bitboards[8], const char* rest,
                           const char* variant, int side_is_white, uint64_t max_nodes);

/* Cuts short the call that `engine` is serving, if any, from any thread. Later calls are not
 * affected. */
void flagfall_cancel(flagfall_engine* engine);

/* Frees a response. It may outlive its engine. NULL is ignored. */
void flagfall_release(void* response);

/* Frees an engine that no thread is using. NULL is ignored. */
void flagfall_free(flagfall_engine* engine);

/* The library's version, as in "1.2.3". */
const char* flagfall_version(void);

/* NOLINTEND(readability-identifier-naming, modernize-use-using) */

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif /* FLAGFALL_H_ */
