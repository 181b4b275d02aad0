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

class Varier {
 public:
  std::vector<Question> Run(const Question& question) && {
    const Position& pos = question.pos;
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
    Add(mirrored);
    Add(exchanged);
    Add(WithColorsExchanged(question, {}));  // A race has the same goal for both.

    for (int placement = 0; placement < kPlacementsPerChange; ++placement) {
      AddWithAnotherPiece(question);
      for (Square square : Squares(pos.Occupied())) AddWithPieceMoved(question, square);
    }
    return std::move(varied_);
  }

 private:
  void Add(Question question) {
    question.pos.promoted &= question.pos.Occupied() & ~question.pos.Men(kPawn);
    if (MakeAskable(question.pos)) varied_.push_back(question);
  }

  void AddWithAnotherPiece(const Question& question) {
    for (Color color : kColors) {
      for (Army::Kind kind : Army::kKinds) {
        Question next = question;
        random_.Place(next.pos, color, Army().With(kind));
        Add(next);
      }
    }
  }

  // With the turn passed, and as a pawn.
  void AddWithPieceMoved(const Question& question, Square square) {
    const Color color = question.pos.ColorAt(square);
    const Role role = question.pos.RoleAt(square);
    Question without = question;
    without.pos.Remove(Bit(square));

    Question passed = without;
    passed.pos = AfterPassing(passed.pos);
    random_.Place(passed.pos, color, role, role == kBishop ? SameShade(square) : kAllSquares);
    Add(passed);
    if (role == kPawn) return;
    random_.Place(without.pos, color, kPawn);
    Add(without);
  }

  RandomPlacer random_{1};
  std::vector<Question> varied_;
};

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
  if (evidence.decision.evidence.empty()) return later;
  Question next = evidence.question;
  for (Move move : evidence.decision.evidence.front().line) {
    Play(next.pos, move);
    next.pos.halfmove_clock = 0;
    next.pos.move_number = 1;
    if (MakeAskable(next.pos)) later.push_back(next);
  }
  std::ranges::reverse(later);
  return later;
}

std::vector<Question> VariedQuestions(const Question& question) { return Varier().Run(question); }

}  // namespace flagfall
