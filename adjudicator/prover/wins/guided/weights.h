// Every number that shapes the search for a winning line. None of them can make an answer wrong.
// tools/tune fits them.
#pragma once

namespace flagfall {

struct Weights {
  // How many positions in a row may bring no progress: at first, and more with each attempt.
  int first_patience = 11;
  int patience_per_attempt = 8;
  // What it costs to go back to a position for the moves other than its first choice.
  int second_look = 5;

  // The cost of a move under a plan. Progress is negative.
  int progress = -9;         // A piece gets nearer to its square.
  int clearing = -8;         // A piece without a task gets out of the way.
  int taking_defender = -6;  // A capture by the winner...
  int taking_spare = -3;     // ...and by the loser.
  int waiting = 1;
  int sidestep = 2;  // A piece with a task stays as far from its square as it was.
  int setback = 7;
  int king_waiting = 9;  // The king steps off its way, since nothing else can wait.
  int idle_pawn = 7;     // Pawn moves cannot be taken back.
  int obstruction = 6;   // A piece without a task gets in the way...
  int pawn_obstruction = 14;

  // How widely a mate is planned.
  int king_squares = 4;
  int king_squares_per_attempt = 2;
  int steps_per_king_square = 24;
  int choices_per_step = 3;
  int first_noise = 4;
  int noise_per_attempt = 8;

  // The merit of a square in a planned mate.
  int per_move = 4;       // Of travel, as a cost.
  int per_pawn_move = 4;  // On the way to promotion.
  int per_defender_of_square = 2;
  int per_flight_covered = 14;
  int unguarded_contact = 4;  // A check from next to the king, which needs a guard.
  int exposed_guard = 14;     // Any other attacker next to the king.
  // These two are multiplied by the number of the loser's free pieces.
  int per_square_of_check = 1;
  int king_as_guard = 1;
  // What counts against a square for the loser's king.
  int per_step_from_winners_king = 1;
  int per_flight_with_major = 2;
  int per_flight_with_minors = 24;
  // A planned capture that frees no pawn.
  int idle_capture = 20;

  // The cost of a move in Three-check.
  int check = -16;
  int new_queen = -6;
  int needed_push = -3;
  int near_check = -2;
  int resistance = 6;  // The loser captures or checks.

  // The cost of a move when one side, the prey, is to lose all its pieces to the other.
  int prey_taken = -10;
  int blocked_pawn_taken = -2;
  int prey_attacked = -2;
  int prey_exposed = -3;
  int prey_captures = 2;
  int scarce_hunter_taken = 10;
  int prey_attacks = 2;
  int hunter_exposed = 4;

  // The order of the complete search: how far the winner seems from its goal...
  int per_piece_or_check_to_go = 8;
  int per_asset_lacked = 4;
  int per_defender = 2;
  // ...and how often its pieces have stood where they do, overall and among the same pawns.
  int overall_staleness = 1;
  int local_staleness = 4;
  // The complete search steers less often after this many failures, and from a quiet position
  // only once it has saved up this many nodes.
  int failures_per_share = 10;
  int credit_for_quiet_position = 2000;
};

#ifdef FLAGFALL_TUNING
inline Weights kWeights;
#else
inline constexpr Weights kWeights;
#endif

}  // namespace flagfall
