#include "adjudicator/material/horde/table.h"

#include <algorithm>
#include <tuple>

#include "adjudicator/notation/fen.h"

namespace flagfall {
namespace {

struct TableRow {
  std::string_view white;
  std::string_view black;
  std::string_view mate;
};

constexpr TableRow kTableRows[] = {
#include "adjudicator/material/horde/table.inc"
};

// A bit for each row.
using RowSet = __uint128_t;
static_assert(std::size(kTableRows) <= 128);

// No pattern has more than three men a side, so an army's index has two bits for each kind.
constexpr int kMostThatCount = 3;
constexpr int kArmyIndices = 1 << 12;
static_assert(std::ranges::all_of(kTableRows, [](const TableRow& row) {
  return std::max(row.white.size(), row.black.size()) <= kMostThatCount;
}));

constexpr int IndexStep(int kind) { return 1 << (2 * kind); }

// By kind and count: one load is quicker than a comparison and a shift.
constexpr auto kIndexParts = [] {
  std::array<std::array<int, 256>, 6> parts{};
  for (int kind = 0; kind < 6; ++kind) {
    for (int count = 0; count < 256; ++count) {
      parts[kind][count] = std::min(count, kMostThatCount) * IndexStep(kind);
    }
  }
  return parts;
}();

constexpr int IndexOf(const Army& army) {
  int index = 0;
#pragma GCC unroll 6
  for (int kind = 0; kind < 6; ++kind) index += kIndexParts[kind][army.counts[kind]];
  return index;
}

struct FormableRows {
  RowSet by_index[kArmyIndices] = {};
};

// An army forms what it is, and what it can form after losing a man or promoting a pawn. Both
// lead to a lower index.
constexpr FormableRows FindFormableRows(std::string_view TableRow::*side) {
  FormableRows formable;
  for (size_t row = 0; row < std::size(kTableRows); ++row) {
    formable.by_index[IndexOf(Army::Spelt(kTableRows[row].*side))] |= RowSet{1} << row;
  }
  constexpr int kPawnStep = IndexStep(Army::kPawns);
  for (int index = 0; index < kArmyIndices; ++index) {
    RowSet rows = formable.by_index[index];
    for (int step = 1; step <= kPawnStep; step *= 4) {
      const int count = index / step % 4;
      if (count > 0) rows |= formable.by_index[index - step];
      if (index >= kPawnStep && step < kPawnStep && count < kMostThatCount) {
        rows |= formable.by_index[index - kPawnStep + step];
      }
    }
    formable.by_index[index] = rows;
  }
  return formable;
}

constexpr FormableRows kWhiteForms = FindFormableRows(&TableRow::white);
constexpr FormableRows kBlackForms = FindFormableRows(&TableRow::black);

RowSet RowsFormedBy(const Army& white, const Army& black) {
  return kWhiteForms.by_index[IndexOf(white)] & kBlackForms.by_index[IndexOf(black)];
}

}  // namespace

bool HordeCanMate(const Army& white, const Army& black) { return RowsFormedBy(white, black) != 0; }

[[gnu::flatten]] bool HordeCanMate(const Position& pos) {
  return RowsFormedBy(Army::Of(pos, kWhite), Army::Of(pos, kBlack)) != 0;
}

std::optional<Position> HordeMatingPattern(const Army& white, const Army& black) {
  static const auto& mates = *[] {
    auto* parsed = new std::vector<Position>;
    for (const TableRow& row : kTableRows) parsed->push_back(*ParseFen(row.mate, Variant::kHorde));
    return parsed;
  }();
  std::optional<std::tuple<int, int, size_t>> best;
  RowSet rows = RowsFormedBy(white, black);
  for (size_t row = 0; rows != 0; ++row, rows >>= 1) {
    if (!(rows & 1)) continue;
    const int promotions = white.Shortfall(Army::Of(mates[row], kWhite)) +
                           black.Shortfall(Army::Of(mates[row], kBlack));
    const std::tuple cost = {promotions, Count(mates[row].Occupied()), row};
    if (!best || cost < *best) best = cost;
  }
  if (!best) return std::nullopt;
  return mates[std::get<size_t>(*best)];
}

std::optional<Position> HordeMatingPattern(const Position& pos, Color winner) {
  if (!pos.traits().IsHorde(winner)) return std::nullopt;
  return HordeMatingPattern(Army::Of(pos, kWhite), Army::Of(pos, kBlack));
}

}  // namespace flagfall
