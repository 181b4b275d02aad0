// Why a game ended or goes on.
#pragma once

#include <cstdint>

namespace flagfall {

// The numbers are those of flagfall.v1.Cause, which says what each one means.
enum class Cause : uint8_t {
  kCheckmate = 1,
  kKingInTheCenter = 2,
  kThirdCheck = 3,
  kKingExploded = 4,
  kHordeCaptured = 5,
  kRaceWon = 6,
  kNoPiecesLeft = 7,
  kNoMovesLeft = 8,

  kStalemate = 20,
  kRaceTied = 21,

  kFiftyMoves = 30,
  kSeventyFiveMoves = 31,
  kMoveLimit = 32,
  kRepetition = 33,
  kAgreement = 34,
  kDeadPosition = 35,
  kInsufficientMaterial = 36,
  kClaimOpponentCannotWin = 37,
  kBothFlags = 38,

  kFlag = 50,
  kResignation = 51,
  kLeaving = 52,
  kIllegalMove = 53,

  kFlagOpponentCannotWin = 60,
  kResignationOpponentCannotWin = 61,
  kLeavingOpponentCannotWin = 62,
  kIllegalMoveOpponentCannotWin = 63,
  kFlagWithDrawOffer = 64,

  kNextTurn = 80,
  kTimeLeft = 81,
  kDrawOffered = 82,
  kNotLeaversTurn = 83,
};

}  // namespace flagfall
