#include "adjudicator/verifier/verifier.h"

#include <deque>
#include <utility>

#include "absl/container/node_hash_map.h"
#include "adjudicator/base/status.h"
#include "adjudicator/verifier/blockades.h"
#include "adjudicator/verifier/clouds.h"
#include "adjudicator/verifier/fen.h"
#include "adjudicator/verifier/material.h"
#include "adjudicator/verifier/meter.h"
#include "adjudicator/verifier/rules.h"

namespace flagfall::verifier {
namespace {

// Every game from the start stays among the positions that are followed until it ends, meets the
// move limit or enters a position that a lemma covers. None of those is a win, so no game is won.
// Repetition and the move limit only cut games short, so the lemmas need not know of them.
class Checker {
 public:
  Checker(const v1::Certificate& certificate, Variant variant, Meter& meter)
      : certificate_(certificate),
        winner_(certificate.winner() == v1::COLOR_WHITE ? kWhite : kBlack),
        move_limit_(variant == Variant::kCrazyhouse ? 0 : certificate.move_limit()),
        meter_(meter),
        material_(winner_, meter),
        blockades_(variant, winner_, material_, meter),
        clouds_(variant, winner_, meter) {}

  absl::Status CheckLemmas() {
    for (int index = 0; index < certificate_.material_rules_size(); ++index) {
      const absl::Status status = material_.Cite(certificate_.material_rules(index));
      if (!status.ok()) return Invalid("materialRules[", index, "]: ", status.message());
    }
    for (int index = 0; index < certificate_.blockades_size(); ++index) {
      const absl::Status status = blockades_.Add(certificate_.blockades(index));
      if (!status.ok()) return Invalid("blockades[", index, "]: ", status.message());
    }
    return flagfall::At("clouds", clouds_.Check(certificate_));
  }

  absl::Status FollowEveryMove(const Setup& start) {
    absl::Status status = Reach(start.pos, start.clock);
    for (; status.ok() && !queue_.empty(); queue_.pop_front()) {
      const auto [pos, clock] = *queue_.front();
      for (Move move : LegalMoves(pos)) {
        status.Update(Reach(Play(pos, move), ResetsClock(pos, move) ? 0 : clock + 1));
      }
    }
    return status;
  }

 private:
  using Entry = std::pair<const Position, uint32_t>;
  // The entry itself, and its share of the allocator, the table and the queue.
  static constexpr size_t kBytesPerPosition = sizeof(Entry) + 56;

  absl::Status Reach(const Position& pos, uint32_t clock) {
    if (!meter_.Spend(2)) return meter_.status();
    if (move_limit_ == 0) clock = 0;
    // A lower clock allows every game that a higher one does.
    auto entry = lowest_clock_.find(pos);
    if (entry != lowest_clock_.end() && entry->second <= clock) return absl::OkStatus();
    if (entry == lowest_clock_.end()) {
      // A win on the last move before the limit stands.
      if (HasWon(pos, winner_)) return Invalid("a win can be reached: ", Describe(pos));
      if (move_limit_ > 0 && clock >= move_limit_) return absl::OkStatus();
      if (material_.Cover(pos) || blockades_.Cover(pos) || clouds_.Cover(pos)) {
        return absl::OkStatus();
      }
      if (lowest_clock_.size() >= certificate_.positions()) {
        return Invalid("no lemma covers ", Describe(pos), ", and it is one position more than the ",
                       certificate_.positions(), " that were to be followed");
      }
      if (!meter_.Spend(0, kBytesPerPosition)) return meter_.status();
      entry = lowest_clock_.emplace(pos, clock).first;
    } else if (!meter_.Spend(0, sizeof(Entry*))) {
      return meter_.status();
    }
    entry->second = clock;
    queue_.push_back(&*entry);
    return absl::OkStatus();
  }

  const v1::Certificate& certificate_;
  const Color winner_;
  const uint32_t move_limit_;
  Meter& meter_;
  MaterialLemmas material_;
  Blockades blockades_;
  Clouds clouds_;
  absl::node_hash_map<Position, uint32_t> lowest_clock_;
  std::deque<const Entry*> queue_;
};

}  // namespace

absl::Status Verify(const v1::Certificate& certificate, const Limits& limits) {
  if (certificate.flagfall_certificate() != kFormatVersion) {
    return Invalid("flagfallCertificate: this checker knows version ", kFormatVersion, ", not ",
                   certificate.flagfall_certificate());
  }
  if (certificate.winner() != v1::COLOR_WHITE && certificate.winner() != v1::COLOR_BLACK) {
    return Invalid("winner: it must be COLOR_WHITE or COLOR_BLACK");
  }
  const std::optional<Variant> variant = ReadVariant(certificate.variant());
  if (!variant) return Invalid("variant: it must be one of Lichess's keys, such as \"standard\"");
  ASSIGN_OR_RETURN(const Setup start, flagfall::At("fen", ReadFen(certificate.fen(), *variant)));
  // In Atomic the king could simply be taken.
  if (*variant != Variant::kAtomic && InCheck(start.pos, Other(start.pos.turn))) {
    return Invalid("fen: the side that is not to move is in check");
  }

  Meter meter(limits);
  Checker checker(certificate, *variant, meter);
  absl::Status status = checker.CheckLemmas();
  if (status.ok()) status = checker.FollowEveryMove(start);
  return meter.status().ok() ? status : meter.status();
}

}  // namespace flagfall::verifier
