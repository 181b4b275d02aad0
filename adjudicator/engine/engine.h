// The one judge behind every front end. It answers "can this side still win?", has each proof
// checked, applies the rule books, and gathers the evidence. It does no I/O and starts no threads.
//
//   Engine engine;
//   Inquiry inquiry(engine, *ParseFen("8/6k1/3b4/8/2R5/5K2/8/8 w", Variant::kStandard));
//   inquiry.Decide({.winner = kBlack}).verdict();           // Verdict::kUnwinnable
//   inquiry.Explain({.winner = kBlack}, {}).explanation;    // Why.
//   inquiry.Rule(RuleBook::kFide, {.game = GameState::At(inquiry.position())}, {})
//       ->ruling.Result();                                  // "1/2-1/2"
#pragma once

#include <chrono>
#include <cstdint>
#include <forward_list>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/base/memory_pool.h"
#include "adjudicator/engine/evidence.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

struct EngineOptions {
  // "Unwinnable" stands only if the independent checker accepts its certificate.
  bool verify = true;
};

// Working memory, for one thread. It keeps no knowledge from one inquiry to the next.
class Engine {
 public:
  explicit Engine(const EngineOptions& options = {}, MemoryPool& memory = MemoryPool::OfProcess());
  Engine(Engine&& other) noexcept;
  ~Engine();

 private:
  friend class Inquiry;
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

// The evidence that is wanted beyond what a search leaves behind.
struct Wanted {
  enum Lines : uint8_t {
    kAsFound,
    // For people: the moves where play is forced, and a shorter winning line...
    kShorter,   // ...for about 1 ms, or more if it is still hard to follow.
    kShortest,  // ...for about 20 ms.
  };

  Lines lines = kAsFound;
  bool certificate = false;
};

// A ruling, with the evidence of each side that its book asked about. The deciding side is first.
struct Decision {
  Ruling ruling;
  std::vector<Evidence> evidence = {};
};

// A scheduler's first try at a question. It gives up at either limit, or if memory is short.
struct Trial {
  uint64_t node_cap = std::numeric_limits<uint64_t>::max();
  std::optional<std::chrono::steady_clock::time_point> end = std::nullopt;
};

// Why an answer may not be the one that an idle machine would give. The gravest is last.
enum class Hindrance : uint8_t {
  kNone,
  kInterrupted,  // By the question's own deadline or stop flag.
  kMemory,       // It needs more than the whole limit.
  kTrialEnded,
};

// The questions about one position. Each is searched and checked once, however often it is asked
// and by however many rule books.
class Inquiry {
 public:
  Inquiry(Engine& engine, const Position& pos, const Trial& trial = {})
      : workspace_(engine.workspace_.get()), pos_(pos), trial_(trial) {}

  const Position& position() const { return pos_; }

  // The checker then accepts a proof only if, by its own reading, it is about the game that `given`
  // returns. Nothing stands for a game without a FEN, from which nothing can have been dropped.
  void HoldTo(std::function<std::optional<GivenGame>()> given) { given_ = std::move(given); }

  // The verdict alone. The reference lasts as long as the inquiry.
  const Analysis& Decide(const Query& query);
  Evidence Explain(const Query& query, const Wanted& wanted);
  // `incident` ends in this position. The one error is kUnimplemented, if the book does not cover
  // it.
  absl::StatusOr<Decision> Rule(RuleBook book, const Incident& incident, const Wanted& wanted);

  // Of all the answers so far.
  Hindrance hindrance() const { return hindrance_; }
  int rejected_proofs() const { return rejected_proofs_; }

 private:
  class BookAnalyst;
  using Certified = absl::StatusOr<std::shared_ptr<const v1::Certificate>>;
  struct Answer {
    Query query;
    Analysis analysis;
    std::optional<Certified> certificate = std::nullopt;
    Wanted::Lines lines = Wanted::kAsFound;
  };

  Answer& AnswerTo(const Query& query, bool is_for_ruling = false);
  Analysis Search(const Query& query);
  void Check(Answer& answer);
  void Shorten(Answer& answer, Wanted::Lines lines);
  Evidence EvidenceOf(Answer& answer, const Wanted& wanted);

  bool IsTrial(const SearchLimits& limits) const;
  SearchLimits WithinTrial(SearchLimits limits) const;
  void NoteInterrupted(const SearchLimits& limits);
  void NoteOutOfNodes(const SearchLimits& limits);
  // Calls `work`, and if it was short of memory once more, waiting for what others hold.
  template <typename Work>
  auto WithMemory(const SearchLimits& limits, Work work);

  Engine::Workspace* workspace_;
  Position pos_;
  Trial trial_;
  std::function<std::optional<GivenGame>()> given_;
  std::forward_list<Answer> answers_;  // The latest is first.
  Hindrance hindrance_ = Hindrance::kNone;
  int rejected_proofs_ = 0;
};

}  // namespace flagfall
