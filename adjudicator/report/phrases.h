// The sentences that the reports share.
#pragma once

#include <string>
#include <vector>

#include "adjudicator/games/scoring.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

// A sentence on whether the rule book was followed; empty for an unreadable game.
std::string RuleCheckSentence(const v1::Finding& finding);
// How a game was scored, and whether that was right.
std::string ScoringSentence(const Scoring& scoring);
// How the files were read, a line for each remark.
std::vector<std::string> NotesOnFiles(const v1::Summary& summary);
// " The filters left out 3 games.", to follow a total; empty for none.
std::string NoteOnFilters(double left_out);
// "5 games, 4 timeouts: 3 unfair wins.", and whatever the audit may have missed. It gives no
// all-clear if nothing was examined or a file could not be read.
std::string TotalsSentence(const v1::Summary& summary);

}  // namespace flagfall
