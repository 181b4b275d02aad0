// US Chess rule 14E: a flag is a draw against a bare king, and against king and bishop, king and
// knight, or king and two knights facing no pawn, unless those have a forced win. By the wording of
// rule 14D4 it is a draw whenever the opponent cannot mate. The blitz rules are not covered.
#pragma once

#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// Leaving and an illegal move count as a flag, and resigning always loses.
Ruling RuleByUscf(const Incident& incident, Analyst& analyst);

inline constexpr Citation kUscfCitations[] = {
    {Cause::kCheckmate, "US Chess 13A"},   {Cause::kStalemate, "US Chess 14A"},
    {Cause::kFiftyMoves, "US Chess 14F"},  {Cause::kRepetition, "US Chess 14C"},
    {Cause::kAgreement, "US Chess 14B"},   {Cause::kDeadPosition, "US Chess 14D4"},
    {Cause::kFlag, "US Chess 13C"},        {Cause::kResignation, "US Chess 13B"},
    {Cause::kLeaving, "US Chess 13C"},     {Cause::kIllegalMove, "US Chess 13C"},
    {Cause::kNextTurn, "US Chess 6"},      {Cause::kTimeLeft, "US Chess 13C"},
    {Cause::kDrawOffered, "US Chess 14B"}, {Cause::kBothFlags, "US Chess 14G"},
};

}  // namespace flagfall
