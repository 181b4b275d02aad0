#include "adjudicator/certifier/certifier.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/material/material.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/search/position_table.h"

namespace flagfall {
namespace {

// Somewhat more than the prover's own search holds, as this one meets its cut-offs in another
// order.
constexpr uint32_t kMostPositionsToFollow = 4'000'000;

// Gives the en passant square even if the capture is illegal. The checker tells positions apart by
// it, and in an abstract state the capture may only seem illegal.
std::string StateFen(Position pos) {
  const Square passed = std::exchange(pos.en_passant, kNoSquare);
  pos.halfmove_clock = 0;
  pos.move_number = 1;
  std::string fen = WriteFen(pos);
  if (passed == kNoSquare) return fen;
  std::vector<std::string> fields = absl::StrSplit(fen, ' ');
  fields[3] = SquareName(passed);
  return absl::StrJoin(fields, " ");
}

void WriteRange(const Position& pos, const Reach& reach, Square square, v1::Range& range) {
  Regions regions = reach.RegionsOf(pos, square);
  // The prover lets a queen stand for the king to which a pawn may promote.
  if (!pos.traits().HasRoyalKings() && pos.RoleAt(square) == kPawn)
    regions[kKing] = regions[kQueen];
  for (Bitboard& region : regions) region &= ~reach.never_moves;
  range.set_pawn(regions[kPawn]);
  range.set_knight(regions[kKnight]);
  range.set_bishop(regions[kBishop]);
  range.set_rook(regions[kRook]);
  range.set_queen(regions[kQueen]);
  range.set_king(regions[kKing]);
}

void WriteSwarm(const Swarm& swarm, v1::Swarm& message) {
  const char wild = swarm.color == kWhite ? 'X' : 'x';
  message.set_piece(std::string(1, swarm.IsWild() ? wild : ManLetter(swarm.color, swarm.role)));
  message.set_count(swarm.IsWild() ? 0 : swarm.count);
  message.set_region(swarm.region);
}

class Certifier {
 public:
  Certifier(const Position& start, const Query& query, MemoryPool& memory)
      : start_(start), goal_(GoalOf(start, query)), limits_(query.limits), memory_{memory} {
    certificate.set_flagfall_certificate(1);
    certificate.set_variant(VariantKey(start.variant));
    certificate.set_fen(WriteFen(start));
    certificate.set_winner(query.winner == kWhite ? v1::COLOR_WHITE : v1::COLOR_BLACK);
    certificate.set_move_limit(query.limits.move_limit);
    limits_.max_nodes = std::numeric_limits<uint64_t>::max();
    // As in the certificate's FEN.
    start_.en_passant = LegalEnPassant(start_);
  }

  // The checker's lemmas need not hold once the game is over.
  absl::Status Add(const Proof& proof) {
    return EndingOf(start_).IsOver() ? FollowEveryMove() : Add(start_, proof);
  }

  v1::Certificate certificate;

 private:
  struct Blockade {
    Position start;
    std::vector<Bitboard> may_start;  // For each piece, in the order of the board.
  };

  absl::Status Add(const Position& pos, const Proof& proof) {
    const auto blockade = [&](std::span<const CaseSplitProof::Case> cases) {
      AddBlockade(pos, cases);
      return absl::OkStatus();
    };
    return std::visit(Cases{[&](const MaterialProof& material) {
                              Cite(material.rule);
                              return absl::OkStatus();
                            },
                            [&](const BlockadeProof& one) {
                              return blockade({{{0, 0, one.reach}}});
                            },
                            [&](const CaseSplitProof& split) { return blockade(split.cases); },
                            [&](const RelaxedSearchProof&) { return RepeatRelaxedSearch(); },
                            [&](const GameOverProof&) { return FollowEveryMove(); },
                            [&](const ForcedLinesProof&) { return FollowEveryMove(); },
                            [&](const ExhaustionProof&) { return FollowEveryMove(); },
                            [&](const MoveLimitProof&) { return FollowEveryMove(); }},
                      proof);
  }

  absl::Status RepeatRelaxedSearch() {
    const auto search = std::make_unique<RelaxedSearch>();
    search->Start(start_, goal_.winner);
    if (search->Resume(limits_.max_nodes, budget_) != RelaxedSearch::Outcome::kProven) {
      return budget_.IsCutShort() ? Shortage() : absl::InternalError("the relaxed search fails");
    }
    absl::flat_hash_map<Cloud, v1::Cloud*> messages;
    search->ForEachState([&](const Position& known, const Cloud& cloud) {
      v1::Cloud*& message = messages[cloud];
      if (!message) {
        message = certificate.add_clouds();
        for (const Swarm& swarm : cloud.swarms()) WriteSwarm(swarm, *message->add_swarms());
      }
      message->add_fens(StateFen(known));
    });
    return absl::OkStatus();
  }

  // The checker does the same, and stops wherever this does, so it follows no more positions.
  absl::Status FollowEveryMove() {
    PositionTable followed(kMostPositionsToFollow);
    followed.Reset(goal_.move_limit > 0);
    followed.Add(start_, PositionTable::kNone, {});
    for (uint32_t index = 0; index < followed.size(); ++index) {
      const PositionTable::Node& node = followed[index];
      const MoveList moves = LegalMoves(node.pos);
      if (moves.empty() && EndingOf(node.pos).IsWonBy(goal_.winner)) {
        return absl::InternalError("a win can be reached");
      }
      if (goal_.IsPastLimit(node.pos)) continue;
      if (index > 0 && !moves.empty() && IsCutOff(followed[node.parent].pos, node.move, node.pos))
        continue;
      certificate.set_positions(certificate.positions() + 1);
      budget_.Spend(moves.size());
      if (budget_.IsUsedUp() || !followed.MakeRoom(moves.size(), budget_)) return Shortage();
      for (Move move : moves) followed.Add(Played(node.pos, move), index, move);
    }
    return absl::OkStatus();
  }

  // By the same proofs as in the prover's searches. Adds the lemma, if a new one is needed.
  bool IsCutOff(const Position& before, Move move, const Position& pos) {
    if (CiteMaterial(pos) || IsInBlockade(pos)) return true;
    const bool material_changed = ChangesMaterial(before, move);
    const std::optional<Proof> proof = ProveCutOff(pos, goal_.winner, material_changed, budget_);
    return proof && Add(pos, *proof).ok();
  }

  // Returns whether the material is insufficient, and if so cites the rule.
  bool CiteMaterial(const Position& pos) {
    const MaterialRule rule = InsufficientMaterial(pos, goal_.winner);
    if (rule != MaterialRule::kNone) Cite(rule);
    return rule != MaterialRule::kNone;
  }

  void Cite(MaterialRule rule) {
    if (std::ranges::count(cited_, rule) > 0) return;
    cited_.push_back(rule);
    certificate.add_material_rules(MaterialRuleKey(rule));
  }

  void AddBlockade(const Position& pos, std::span<const CaseSplitProof::Case> cases) {
    v1::Blockade& blockade = *certificate.add_blockades();
    blockade.set_fen(StateFen(pos));
    Bitboard named = 0;
    for (const auto& [kept, lost, reach] : cases) {
      v1::Invariant& invariant = *blockade.add_invariants();
      invariant.set_kept(kept);
      invariant.set_lost(lost);
      invariant.set_frozen(reach.never_moves);
      for (Square square : Squares(pos.Occupied() & ~reach.never_moves)) {
        WriteRange(pos, reach, square, *invariant.add_ranges());
      }
      named |= kept | lost;
    }
    for (Bitboard gone = named; gone; gone = (gone - 1) & named) {
      Position poorer = pos;
      poorer.Remove(gone);
      CiteMaterial(poorer);
    }

    const Bitboard castlers = pos.CastlingRooks(kWhite) | pos.CastlingRooks(kBlack);
    const Bitboard anchored = pos.Men(kPawn) | (castlers ? castlers | pos.Men(kKing) : 0);
    Blockade& written = by_pawns_[pos.Men(kPawn)].emplace_back(Blockade{pos, {}});
    for (Square square : Squares(pos.Occupied())) {
      const Role role = pos.RoleAt(square);
      Bitboard squares = Has(anchored, square) ? Bit(square) : kAllSquares;
      if (role == kBishop) squares &= SameShade(square);
      for (const auto& [kept, lost, reach] : cases) {
        const Bitboard open = Bit(square) | ~reach.never_moves;
        if (Several(squares)) squares &= reach.RegionsOf(pos, square)[role] & open;
      }
      written.may_start.push_back(squares);
    }
  }

  // By the same test as the checker's.
  bool IsInBlockade(const Position& pos) const {
    const auto found = by_pawns_.find(pos.Men(kPawn));
    if (found == by_pawns_.end()) return false;
    return std::ranges::any_of(found->second, [&](const Blockade& blockade) {
      const Position& start = blockade.start;
      Bitboard unmatched = pos.Occupied();
      auto squares = blockade.may_start.begin();
      for (Square square : Squares(start.Occupied())) {
        const Bitboard like = pos.Men(start.ColorAt(square), start.RoleAt(square)) & *squares++;
        if (!(like & unmatched)) return false;
        unmatched ^= Bit(First(like & unmatched));
      }
      return !unmatched && pos.castling_files == start.castling_files &&
             pos.en_passant == start.en_passant && pos.pockets == start.pockets;
    });
  }

  absl::Status Shortage() const {
    if (!budget_.IsCutShort()) return absl::ResourceExhaustedError("there are too many positions");
    return budget_.shortage() == Undetermined::kInterrupted
               ? absl::CancelledError("the time ran out")
               : absl::ResourceExhaustedError("the memory ran out");
  }

  Position start_;
  const Goal goal_;
  SearchLimits limits_;
  MemoryAccount memory_;
  Budget budget_{limits_, memory_};
  // The lemmas written so far.
  std::vector<MaterialRule> cited_;
  absl::flat_hash_map<Bitboard, std::vector<Blockade>> by_pawns_;
};

}  // namespace

absl::StatusOr<v1::Certificate> Certify(const Position& pos, const Query& query, const Proof& proof,
                                        MemoryPool& memory) {
  Certifier certifier(pos, query, memory);
  RETURN_IF_ERROR(certifier.Add(proof));
  return std::move(certifier.certificate);
}

}  // namespace flagfall
