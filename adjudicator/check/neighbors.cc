#include "adjudicator/check/neighbors.h"

#include <algorithm>
#include <utility>

#include "adjudicator/board/board.h"
#include "adjudicator/check/questions.h"
#include "adjudicator/material/placement.h"
#include "adjudicator/material/symmetry.h"

namespace flagfall {
namespace {

// One placement may be illegal, or change the answer by chance.
constexpr int kPlacementsPerChange = 8;

// Every piece goes to the other player, on the square that `symmetry` gives it.
Question WithColorsExchanged(const Question& question, Symmetry symmetry) {
  Question image = question.ForOpponent();
  Position& pos = image.pos;
  pos = symmetry(pos);
  std::swap(pos.by_color[kWhite], pos.by_color[kBlack]);
  std::swap(pos.pockets[kWhite], pos.pockets[kBlack]);
  std::swap(pos.checks_needed[kWhite], pos.checks_needed[kBlack]);
  pos.turn = Opponent(pos.turn);
  return image;
}

}  // namespace

std::vector<Question> SimplerQuestions(const Question& question) {
  std::vector<Question> simpler;
  const auto add = [&](const auto& change) {
    Question next = question;
    change(next.pos);
    if (next.pos != question.pos && MakeAskable(next.pos)) simpler.push_back(next);
  };
  const auto add_without = [&](Bitboard pieces) {
    add([&](Position& pos) {
      pos.Remove(pieces);
      pos.promoted &= ~pieces;
    });
  };
  for (Square square : Squares(question.pos.Occupied())) add_without(Bit(square));
  // Taking one of two locked pawns frees the other, and so ends a mistake about walls.
  const Bitboard ahead_of_white = Forward(kWhite, question.pos.Men(kWhite, kPawn));
  for (Square square : Squares(ahead_of_white & question.pos.Men(kBlack, kPawn))) {
    add_without(Bit(square) | Forward(kBlack, Bit(square)));
  }
  for (Color color : kColors) {
    for (Role role : kPocketRoles) {
      add([&](Position& pos) { pos.pockets[color][role] -= pos.pockets[color][role] > 0; });
    }
  }
  add([](Position& pos) { pos.castling_files = {}; });
  add([](Position& pos) { pos.en_passant = kNoSquare; });
  return simpler;
}

std::vector<Question> LaterQuestions(const CheckEvidence& evidence) {
  std::vector<Question> later;
  if (evidence.sides.empty()) return later;
  Question next = evidence.question;
  for (Move move : evidence.sides.front().line) {
    Play(next.pos, move);
    next.pos.halfmove_clock = 0;
    next.pos.move_number = 1;
    if (MakeAskable(next.pos)) later.push_back(next);
  }
  std::ranges::reverse(later);
  return later;
}

std::vector<Question> VariedQuestions(const Question& question) {
  const Position& pos = question.pos;
  std::vector<Question> varied;
  const auto add = [&](Question next) {
    next.pos.promoted &= next.pos.Occupied() & ~next.pos.Men(kPawn);
    if (MakeAskable(next.pos)) varied.push_back(next);
  };
  // These keep the rights, so that a mistake about en passant is still made.
  Question mirrored = question;
  mirrored.pos = kMirror(pos);
  Question exchanged = WithColorsExchanged(question, {.reverses_ranks = true});
  if (pos.en_passant != kNoSquare) {
    mirrored.pos.en_passant = kMirror(pos.en_passant);
    exchanged.pos.en_passant = Symmetry{.reverses_ranks = true}(pos.en_passant);
  }
  mirrored.pos.castling_files = {};
  std::swap(exchanged.pos.castling_files[kWhite], exchanged.pos.castling_files[kBlack]);
  add(mirrored);
  add(exchanged);
  add(WithColorsExchanged(question, {}));  // A race has the same goal for both.

  RandomPlacer random(1);
  const auto add_with = [&](Question next, Color color, Role role, Bitboard squares) {
    random.Place(next.pos, color, role, squares);
    add(next);
  };
  for (int placement = 0; placement < kPlacementsPerChange; ++placement) {
    for (Color color : kColors) {
      for (Army::Kind kind : Army::kKinds) {
        add_with(question, color, Army::RoleOf(kind), Army::SquaresOf(kind));
      }
    }
    // Each piece is moved: with the turn passed, and as a pawn.
    for (Square square : Squares(pos.Occupied())) {
      const Role role = pos.RoleAt(square);
      Question without = question;
      without.pos.Remove(Bit(square));
      Question passed = without;
      passed.pos = AfterPassing(passed.pos);
      add_with(passed, pos.ColorAt(square), role,
               role == kBishop ? SameShade(square) : kAllSquares);
      if (role != kPawn) add_with(without, pos.ColorAt(square), kPawn, kAllSquares);
    }
  }
  return varied;
}

}  // namespace flagfall
