#include "tests/verifier/forger.h"

#include <array>
#include <utility>

#include "adjudicator/board/board.h"
#include "adjudicator/certifier/certifier.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/prover/proofs/reach.h"
#include "adjudicator/verifier/verifier.h"
#include "tests/prover/soundness/analyzers.h"
#include "tests/verifier/bridge.h"

namespace flagfall {
namespace {

void SetClaim(const Question& question, v1::Certificate& certificate) {
  certificate.set_fen(WriteFen(question.pos));
  certificate.set_winner(question.winner == kWhite ? v1::COLOR_WHITE : v1::COLOR_BLACK);
  certificate.set_move_limit(question.move_limit);
}

// An invariant that is true of `model`, offered for `pos`. If the two are the same, it is closed
// and only the test for a win stands in its way. If `model` lacks a right, it is only just not
// closed.
v1::Blockade BlockadeLike(const Question& question, const Position& model, Bitboard kept,
                          Bitboard lost) {
  const CaseSplitProof proof{.cases = {{kept, lost, FindReach(model, kept)}}};
  v1::Blockade blockade = Certify(model, QueryOf(question), proof)->blockades(0);
  blockade.set_fen(WriteFen(question.pos));
  return blockade;
}

}  // namespace

Forger::Forger(Variant variant, uint64_t seed, Checker checker)
    : variant_(variant), checker_(std::move(checker)), dice_(seed), breeder_(variant, seed + 1) {
  if (checker_) return;
  checker_ = [](const v1::Certificate& certificate) {
    return verifier::Verify(certificate, {.max_steps = 100'000});
  };
}

void Forger::Fuzz(int64_t mutations) {
  const std::array analyzers = {WholeProver(Effort::kQuick), BlockadeAlone(),
                                RelaxedSearchAlone(600), WholeProver(Effort::kFull, 300)};
  constexpr size_t kLargestCertificate = 4000;
  for (size_t turn = 0; forgeries_.mutations < mutations; ++turn) {
    const Question question = breeder_.Next();
    const Analysis analysis = analyzers[turn % analyzers.size()](question);
    if (!analysis.proof()) continue;
    const auto certificate = Certify(question.pos, QueryOf(question), *analysis.proof());
    if (!certificate.ok() || certificate->ByteSizeLong() > kLargestCertificate) continue;
    breeder_.Keep(question, analysis.reason());
    Attack(question, *certificate, 4, certificate->ByteSizeLong() < 100 ? 10 : 60);
  }
}

void Forger::Attack(const Question& question, const v1::Certificate& certificate, int neighbours,
                    int mutations) {
  while (neighbours-- > 0) {
    const Question neighbour = breeder_.Neighbour(question);
    if (!IsWinnable(neighbour)) continue;
    v1::Certificate exchanged = certificate;
    SetClaim(neighbour, exchanged);
    Offer(exchanged);
    ++forgeries_.exchanges;
    v1::Certificate forgery = exchanged;
    for (int count = 0; count < mutations; ++count) {
      if (dice_.OneIn(4)) forgery = exchanged;
      Mutate(question, neighbour, forgery);
      forgery.set_variant(exchanged.variant());
      SetClaim(neighbour, forgery);
      Offer(forgery);
      ++forgeries_.mutations;
    }
  }
}

// The prover replays every line that it gives.
bool Forger::IsWinnable(const Question& question) {
  return prover_.Analyze(question.pos, QueryOf(question, Effort::kFull, 1500)).verdict() ==
         Verdict::kWinnable;
}

void Forger::Offer(const v1::Certificate& forgery) {
  const absl::Status verdict = checker_(forgery);
  if (verdict.ok()) forgeries_.accepted.push_back(forgery);
  forgeries_.stopped_at_limit += absl::IsResourceExhausted(verdict);
}

void Forger::Mutate(const Question& original, const Question& neighbour, v1::Certificate& forgery) {
  const Position& pos = neighbour.pos;
  const auto some_pieces = [&] { return dice_.OneIn(3) ? Bit(dice_.AnyOf(pos.Occupied())) : 0; };
  const int choice = dice_.Below(12);
  if (choice == 0) {
    for (const char* name : MaterialLemmaNames()) forgery.add_material_rules(name);
  } else if (choice == 1) {
    forgery.set_positions(dice_.Below(40));
  } else if (choice == 2) {
    MutateBytes(forgery);
  } else if (forgery.clouds_size() > 0) {
    MutateCloud(original.pos, pos, forgery);
  } else if (choice <= 5 || forgery.blockades_size() == 0) {
    if (!pos.Occupied() || EndingOf(pos).IsOver() || !kReachIsSoundIn.Has(pos.variant)) return;
    Position model = pos;
    if (dice_.OneIn(2)) model.castling_files = {};
    if (dice_.OneIn(2)) model.en_passant = kNoSquare;
    if (EndingOf(model).IsOver()) return;
    const Bitboard kept =
        dice_.OneIn(4) ? pos.Men(neighbour.winner) & ~pos.Men(kKing) : some_pieces();
    forgery.clear_blockades();
    *forgery.add_blockades() = BlockadeLike(neighbour, model, kept, some_pieces() & ~kept);
  } else {
    MutateBlockade(pos, *forgery.mutable_blockades(dice_.Below(forgery.blockades_size())));
  }
}

void Forger::MutateBlockade(const Position& pos, v1::Blockade& blockade) {
  if (dice_.OneIn(2)) blockade.set_fen(WriteFen(pos));
  if (blockade.invariants_size() == 0) return;
  v1::Invariant& invariant = *blockade.mutable_invariants(dice_.Below(blockade.invariants_size()));
  switch (dice_.Below(8)) {
    case 0:
      return invariant.set_kept(Changed(invariant.kept(), pos) & pos.Occupied());
    case 1:
      return invariant.set_lost(Changed(invariant.lost(), pos) & pos.Occupied());
    case 2:
      return blockade.mutable_invariants()->RemoveLast();
    case 3:
    case 4: {  // Freezes a piece, and keeps the ranges in step.
      const Bitboard moving = pos.Occupied() & ~invariant.frozen();
      if (!moving || Count(moving) != invariant.ranges_size()) return;
      const Bitboard piece = Bit(dice_.AnyOf(moving));
      invariant.set_frozen(invariant.frozen() | piece);
      return invariant.mutable_ranges()->DeleteSubrange(Count(moving & (piece - 1)), 1);
    }
    default:
      if (invariant.ranges_size() == 0) return;
      v1::Range& range = *invariant.mutable_ranges(dice_.Below(invariant.ranges_size()));
      const auto changed = [&](uint64_t squares) { return squares ? Changed(squares, pos) : 0; };
      range.set_pawn(changed(range.pawn()));
      range.set_knight(changed(range.knight()));
      range.set_bishop(changed(range.bishop()));
      range.set_rook(changed(range.rook()));
      range.set_queen(changed(range.queen()));
      range.set_king(changed(range.king()));
  }
}

void Forger::MutateCloud(const Position& original, const Position& neighbour,
                         v1::Certificate& forgery) {
  v1::Cloud& cloud = *forgery.mutable_clouds(dice_.Below(forgery.clouds_size()));
  const int choice = dice_.Below(6);
  if (choice == 0) {
    cloud.add_fens(WriteFen(neighbour));
  } else if (choice == 1 && cloud.fens_size() > 0) {
    cloud.mutable_fens()->DeleteSubrange(dice_.Below(cloud.fens_size()), 1);
  } else if (choice == 2 && cloud.swarms_size() > 0) {
    v1::Swarm& swarm = *cloud.mutable_swarms(dice_.Below(cloud.swarms_size()));
    swarm.set_count(dice_.Below(4));
    swarm.set_region(Changed(swarm.region(), neighbour));
  } else {
    // Makes the same change to every state, with a new piece either known or in a swarm.
    const Bitboard added = neighbour.Occupied() & ~original.Occupied();
    const bool as_swarm = added && choice == 3;
    for (v1::Cloud& each : *forgery.mutable_clouds()) {
      if (as_swarm) {
        v1::Swarm& swarm = *each.add_swarms();
        const Role role = neighbour.RoleAt(First(added));
        swarm.set_piece({ManLetter(neighbour.ColorAt(First(added)), role)});
        swarm.set_count(1);
        swarm.set_region(role == kPawn ? kAllSquares : Flood(role, added, ~neighbour.Men(kPawn)));
        continue;
      }
      for (std::string& fen : *each.mutable_fens()) {
        absl::StatusOr<Position> state = ParseFen(fen, variant_);
        if (!state.ok()) continue;
        state->Remove(original.Occupied() & ~neighbour.Occupied() & ~state->Men(kKing));
        for (Square square : Squares(added & ~state->Occupied() & ~neighbour.Men(kKing))) {
          state->Put(neighbour.ColorAt(square), neighbour.RoleAt(square), square);
        }
        state->castling_files = {};
        state->en_passant = kNoSquare;
        fen = WriteFen(*state);
      }
    }
  }
}

void Forger::MutateBytes(v1::Certificate& forgery) {
  std::string bytes = forgery.SerializeAsString();
  bytes[dice_.Below(bytes.size())] ^= 1 << dice_.Below(8);
  v1::Certificate mutant;
  if (Decode(Encoding::kBinary, bytes, mutant).ok()) forgery = mutant;
  forgery.set_positions(forgery.positions() % 1000);
}

uint64_t Forger::Changed(uint64_t squares, const Position& pos) {
  switch (dice_.Below(5)) {
    case 0:
      return squares ^ Bit(dice_.AnyOf(kAllSquares));
    case 1:
      return squares & (pos.Occupied() | ~(kRank1 << 8 * dice_.Below(8)));
    case 2:
      return squares & (pos.Occupied() | (dice_.OneIn(2) ? ~kEdges : ~kCorners));
    case 3:
      return squares & pos.Occupied();
    default:
      return squares | (pos.Occupied() & dice_.Bits() & dice_.Bits());
  }
}

}  // namespace flagfall
