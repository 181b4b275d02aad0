// Signs of games in text that is not being read as such. They never give a fact, only a refusal.
#pragma once

#include <string_view>

namespace flagfall {

// Has the slashes of a FEN's board, even of a faulty one.
bool LooksLikeFen(std::string_view text);
// Begins with at least `least` words that might be moves, in any language.
bool LooksLikeMoves(std::string_view text, int least);

// What in the text could hold games, such as "JSON"; empty for prose and comments.
std::string_view TraceOfGames(std::string_view text);
// The same for text in which moves belong.
std::string_view TraceOfOtherGames(std::string_view movetext);
// Whether a FEN or moves stand at the start of a line or a cell.
bool HasBoardInACell(std::string_view text);

}  // namespace flagfall
