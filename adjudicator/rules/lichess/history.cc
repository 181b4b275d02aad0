// The dates are those on which each change reached the master branch of scalachess, or on which
// its pull request to lila was opened.
#include "adjudicator/rules/lichess/history.h"

#include <algorithm>
#include <chrono>
#include <span>

#include "adjudicator/board/board.h"
#include "adjudicator/rules/lichess/horde_table.h"
#include "adjudicator/rules/lichess/questions.h"

namespace flagfall {
namespace {

// A set of the results that a rule may give.
using Outcomes = unsigned;
constexpr Outcomes kMayWin = 1;
constexpr Outcomes kMayDraw = 2;
constexpr Outcomes kNotOnRecord = 4;

constexpr Outcomes DrawnIf(bool drawn) { return drawn ? kMayDraw : kMayWin; }

// A change went live some time after its date: the one delay that is known was about a month.
constexpr int kDeploymentDays = 45;
// A game is dated by its start.
constexpr int kLongestGameDays = 1;
constexpr int kLongestCorrespondenceDays = 365;

constexpr int DayNumber(int year, unsigned month, unsigned day) {
  const std::chrono::year_month_day date{std::chrono::year(year), std::chrono::month(month),
                                         std::chrono::day(day)};
  return std::chrono::sys_days(date).time_since_epoch().count();
}

Bitboard Minors(const Position& pos) { return pos.Men(kKnight) | pos.Men(kBishop); }

Outcomes NotOnRecord(const Position& /*pos*/, Color /*winner*/) { return kNotOnRecord; }
Outcomes AlwaysWins(const Position& /*pos*/, Color /*winner*/) { return kMayWin; }
Outcomes ByTable(const Position& pos, Color winner) {
  return DrawnIf(LichessTableDeniesWin(pos, winner));
}
Outcomes ByTableAndLookAhead(const Position& pos, Color winner) {
  return winner == pos.turn ? ByTable(pos, winner) : DrawnIf(LichessOpponentCannotWin(pos));
}

Outcomes LoneMinorNeverWins(const Position& pos, Color winner) {
  const Bitboard own = BesidesKing(pos, winner);
  return DrawnIf(!Several(own) && !(own & ~Minors(pos)));
}

// From 2017 to 2019 only the rule for a lone bishop changed: it wins if the loser has any of
// `helpers`.
Outcomes LoneBishopWinsWith(const Position& pos, Color winner, Bitboard helpers) {
  const Bitboard own = BesidesKing(pos, winner);
  const Bitboard other = BesidesKing(pos, Opponent(winner));
  if (Several(own) || (own & ~Minors(pos))) return kMayWin;
  return DrawnIf(!own || !(other & (own & pos.Men(kKnight) ? ~pos.Men(kQueen) : helpers)));
}
Outcomes Standard2017(const Position& pos, Color winner) {
  return LoneBishopWinsWith(pos, winner, Minors(pos) | pos.Men(kPawn));
}
Outcomes StandardAugust2018(const Position& pos, Color winner) {
  return LoneBishopWinsWith(pos, winner, pos.Men(kKnight) | pos.Men(kPawn));
}
Outcomes StandardSeptember2018(const Position& pos, Color winner) {
  const Bitboard own = pos.Men(winner, kBishop);
  const Bitboard opposite = own ? pos.Men(kBishop) & ~SameShade(First(own)) : 0;
  if (opposite && opposite == BesidesKing(pos, Opponent(winner))) return kMayWin;
  return StandardAugust2018(pos, winner);
}

// Whether a man of `color` could move if the black king were lifted off the board.
bool IsMobileWithoutKing(const Position& pos, Color color) {
  const Bitboard occupied = pos.Occupied() & ~pos.Men(kKing);
  const Bitboard pawns = pos.Men(color, kPawn);
  Bitboard targets = (Forward(color, pawns) & ~occupied) |
                     (PawnSetAttacks(color, pawns) & BesidesKing(pos, Opponent(color)));
  for (Square from : Squares(BesidesKing(pos, color) & ~pawns)) {
    targets |= Attacks(pos.RoleAt(from), color, from, occupied) & ~BesidesKing(pos, color);
  }
  return targets != 0;
}

bool HordeClosed2018(const Position& pos) {
  const Bitboard horde = pos.Men(kWhite);
  if (Count(horde) == 1 && pos.Attackers(First(horde), kBlack, pos.Occupied())) return false;
  return !IsMobileWithoutKing(pos, kWhite) && !IsMobileWithoutKing(pos, kBlack);
}

bool HordeClosed2023(const Position& pos) {
  return LichessHordeIsClosed(pos) &&
         std::ranges::all_of(LegalMoves(pos), [](Move move) { return move.role == kKing; });
}

// White's chances from July 2018, with the corrections of October 2019 if `corrected`. What the
// code did with some armies of bishops alone is not on record.
Outcomes HordeMaterial2018(const Position& pos, bool corrected) {
  const Bitboard horde = pos.Men(kWhite);
  const Bitboard black = BesidesKing(pos, kBlack);
  const Bitboard pawns = black & pos.Men(kPawn);
  const Bitboard knights = black & pos.Men(kKnight);
  const Bitboard bishops = black & pos.Men(kBishop);
  const Bitboard rooks = black & pos.Men(kRook);
  const Bitboard majors_and_pawns = horde & ~Minors(pos);
  if (Count(horde) == 2 && Count(majors_and_pawns) <= (corrected ? 1 : 0) &&
      !(black & ~pos.Men(kQueen))) {
    return kMayDraw;
  }
  if (horde && horde == pos.Men(kWhite, kBishop)) {
    const Bitboard other_shade = ~SameShade(First(horde));
    if (horde & other_shade) return kNotOnRecord;
    if (corrected && !Several(horde)) return DrawnIf(LichessHordeLacksMaterial(pos));
    if (corrected)
      return DrawnIf(Count(pawns | knights) + Count((pawns | bishops) & other_shade) < 2);
    const bool drawn = Several(horde) ? Count(pawns | bishops) < 2 ||
                                            (!pawns && Count(bishops) == 2 && !OnOneShade(bishops))
                                      : black == (bishops & ~other_shade);
    return drawn ? kMayDraw : kNotOnRecord;
  }
  if (Several(horde)) return kMayWin;
  if (horde & pos.Men(kRook)) {
    return DrawnIf(!(Several(black) && (pawns | rooks) && (pawns | knights)));
  }
  if (horde & pos.Men(kKnight)) {
    const int shades = !bishops ? 0 : OnOneShade(bishops) ? 1 : 2;
    return DrawnIf(Count(black) < 3 ||
                   ((corrected || !pawns) && Count(pawns | rooks | knights) + shades < 3));
  }
  return DrawnIf(!(pawns | rooks));
}

Outcomes Horde2015(const Position& pos, Color winner) {
  const Bitboard horde = pos.Men(kWhite);
  return DrawnIf((winner == kWhite && !Several(horde)) ||
                 (Count(horde) == 2 && !(horde & ~Minors(pos))));
}
template <bool (*kClosed)(const Position&), bool kCorrected>
Outcomes HordeBeforeTable(const Position& pos, Color winner) {
  if (kClosed(pos)) return kMayDraw;
  return winner == kWhite ? HordeMaterial2018(pos, kCorrected) : kMayWin;
}
// For some weeks, whose start is not known, any position with White immobile counted as closed.
Outcomes HordeEarly2023(const Position& pos, Color winner) {
  Position white_to_move = pos;
  white_to_move.turn = kWhite;
  white_to_move.en_passant = kNoSquare;
  return HordeBeforeTable<HordeClosed2018, true>(pos, winner) |
         (LegalMoves(white_to_move).empty() ? kMayDraw : 0);
}
Outcomes HordeMarch2023(const Position& pos, Color winner) {
  return DrawnIf(HordeClosed2023(pos) || (winner == kWhite && LichessHordeLacksMaterial(pos)));
}

struct Era {
  int first_day;
  Outcomes (*rule)(const Position&, Color winner);
  int deployment_days = kDeploymentDays;
};

constexpr Era kBeforeRecords = {0, NotOnRecord};
constexpr int kFirstVariantTests = DayNumber(2015, 11, 5);
// Merged in August, and seen in results from 6 September.
constexpr Era kLookAhead = {DayNumber(2026, 8, 7), ByTableAndLookAhead, 37};

constexpr Era kStandardEras[] = {kBeforeRecords,
                                 {DayNumber(2014, 2, 22), LoneMinorNeverWins},
                                 {DayNumber(2017, 3, 31), Standard2017},
                                 {DayNumber(2018, 8, 27), StandardAugust2018},
                                 {DayNumber(2018, 9, 14), StandardSeptember2018},
                                 {DayNumber(2019, 3, 1), ByTable},
                                 kLookAhead};
constexpr Era kCrazyhouseEras[] = {kBeforeRecords,
                                   {DayNumber(2016, 1, 15), LoneMinorNeverWins, 0},
                                   {DayNumber(2017, 3, 31), Standard2017},
                                   {DayNumber(2018, 3, 1), ByTable},
                                   kLookAhead};
constexpr Era kAntichessEras[] = {kBeforeRecords,
                                  {kFirstVariantTests, AlwaysWins},
                                  {DayNumber(2022, 7, 28), ByTable},
                                  kLookAhead};
constexpr Era kHordeEras[] = {kBeforeRecords,
                              {kFirstVariantTests, Horde2015},
                              {DayNumber(2018, 7, 5), HordeBeforeTable<HordeClosed2018, false>},
                              {DayNumber(2019, 10, 10), HordeBeforeTable<HordeClosed2018, true>},
                              {DayNumber(2023, 1, 6), HordeEarly2023},
                              {DayNumber(2023, 2, 25), HordeBeforeTable<HordeClosed2018, true>},
                              {DayNumber(2023, 3, 9), HordeBeforeTable<HordeClosed2023, true>},
                              {DayNumber(2023, 3, 20), HordeMarch2023},
                              {DayNumber(2025, 8, 9), ByTable},
                              kLookAhead};
constexpr Era kRacingKingsEras[] = {
    kBeforeRecords, {DayNumber(2016, 1, 14), ByTable, 0}, kLookAhead};
constexpr Era kOtherVariantEras[] = {kBeforeRecords, {kFirstVariantTests, ByTable}, kLookAhead};

// Until these days a claim against a player who left, and a resignation, always won.
constexpr int kClaimsTestMaterial = DayNumber(2019, 3, 3);
constexpr int kResignationsTestMaterial = DayNumber(2026, 4, 4);

std::span<const Era> ErasOf(Variant variant) {
  if (HasStandardRules(variant)) return kStandardEras;
  if (variant == Variant::kCrazyhouse) return kCrazyhouseEras;
  if (variant == Variant::kAntichess) return kAntichessEras;
  if (variant == Variant::kHorde) return kHordeEras;
  if (variant == Variant::kRacingKings) return kRacingKingsEras;
  return kOtherVariantEras;
}

// The days on which a game may have ended.
struct EndingDays {
  int first;
  int last;
};

EndingDays EndingDaysOf(const PastGame& game) {
  return {DayNumber(game.year, game.month ? game.month : 1, game.day ? game.day : 1),
          DayNumber(game.year, game.month ? game.month : 12, game.day ? game.day : 31) +
              (game.correspondence ? kLongestCorrespondenceDays : kLongestGameDays)};
}

Outcomes FlagOutcomes(const Position& pos, Color winner, EndingDays days) {
  const std::span<const Era> eras = ErasOf(pos.variant);
  Outcomes outcomes = 0;
  for (size_t i = 0; i < eras.size() && eras[i].first_day <= days.last; ++i) {
    if (i + 1 == eras.size() || days.first < eras[i + 1].first_day + eras[i + 1].deployment_days) {
      outcomes |= eras[i].rule(pos, winner);
    }
  }
  return outcomes;
}

// For an ending that always won until the flag's test was applied to it on `change`.
Outcomes TestedFrom(int change, Outcomes flag, EndingDays days) {
  return (days.first < change + kDeploymentDays ? kMayWin : 0) | (days.last >= change ? flag : 0);
}

}  // namespace

RuleCheck CheckLichessRule(const PastGame& game, const Position& pos, Color winner) {
  if (game.year == 0) return RuleCheck::kUnknown;
  const EndingDays days = EndingDaysOf(game);
  const Outcomes flag = FlagOutcomes(pos, winner, days);
  if (flag == kNotOnRecord && game.ending != PastGame::kResignation) return RuleCheck::kUnknown;
  // A draw can be claimed against a player who left in any position.
  const Outcomes claim = TestedFrom(kClaimsTestMaterial, flag, days) | kMayDraw;
  const Outcomes result = DrawnIf(game.drawn);

  Outcomes allowed = flag;
  if (game.ending == PastGame::kResignation) {
    allowed = TestedFrom(kResignationsTestMaterial, flag, days);
    // An abandoned correspondence game is scored as a resignation, without the test.
    if (game.correspondence) allowed |= kNotOnRecord;
  } else if (game.ending == PastGame::kLeft || winner == pos.turn) {
    allowed = claim;
    if (winner == pos.turn) allowed |= kNotOnRecord;
  } else if (game.ending == PastGame::kFlagOrLeft && (claim & result)) {
    allowed |= kNotOnRecord;
  }
  if (allowed & result) return RuleCheck::kFollowed;
  return allowed & kNotOnRecord ? RuleCheck::kUnknown : RuleCheck::kBroken;
}

}  // namespace flagfall
