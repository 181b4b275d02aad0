#include "adjudicator/certifier/lemma_writer.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "adjudicator/material/material.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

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

}  // namespace

LemmaWriter::LemmaWriter(const Position& start, Color winner, int move_limit,
                         v1::Certificate& certificate)
    : winner_(winner), certificate_(certificate) {
  certificate.set_flagfall_certificate(1);
  certificate.set_variant(VariantKey(start.variant));
  certificate.set_fen(WriteFen(start));
  certificate.set_winner(winner == kWhite ? v1::COLOR_WHITE : v1::COLOR_BLACK);
  certificate.set_move_limit(move_limit);
}

bool LemmaWriter::CiteMaterial(const Position& pos) {
  const MaterialRule rule = InsufficientMaterial(pos, winner_);
  if (rule != MaterialRule::kNone) Cite(rule);
  return rule != MaterialRule::kNone;
}

void LemmaWriter::Cite(MaterialRule rule) {
  if (std::ranges::count(cited_, rule) > 0) return;
  cited_.push_back(rule);
  certificate_.add_material_rules(MaterialRuleKey(rule));
}

void LemmaWriter::AddBlockade(const Position& pos, std::span<const CaseSplitProof::Case> cases) {
  v1::Blockade& blockade = *certificate_.add_blockades();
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

bool LemmaWriter::IsInBlockade(const Position& pos) const {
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

void LemmaWriter::AddStates(const RelaxedSearch& search) {
  absl::flat_hash_map<Cloud, v1::Cloud*> messages;
  search.ForEachState([&](const Position& known, const Cloud& cloud) {
    v1::Cloud*& message = messages[cloud];
    if (!message) {
      message = certificate_.add_clouds();
      for (const Swarm& swarm : cloud.swarms()) WriteSwarm(swarm, *message->add_swarms());
    }
    message->add_fens(StateFen(known));
  });
}

}  // namespace flagfall
