#include "adjudicator/formats/field_reader.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/formats/ending_words.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/formats/stated_outcome.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/traces.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

using enum Field;

bool AnyHolds(const std::vector<Cell>& cells, FieldList fields) {
  return std::ranges::any_of(cells, [&](const Cell& cell) { return cell.Holds(fields); });
}
bool HasOutcome(const GameFields& fields) {
  return std::ranges::any_of(kOutcomeFields, [&](Field field) { return fields.Has(field); });
}
bool IsCount(std::string_view value) {
  return value.find_first_not_of("0123456789.") == value.npos;
}
bool IsAnswer(const Cell& cell) { return IsWord(cell.value, {"winnable", "unwinnable"}); }

template <typename Describe>
std::string Listed(const std::vector<Cell>& cells, Describe describe) {
  constexpr size_t kLongest = 600;
  std::string list;
  for (const Cell& cell : cells) {
    const std::string part = describe(cell);
    if (list.size() > kLongest) return list + ", ...";
    if (!part.empty()) absl::StrAppend(&list, list.empty() ? "" : ", ", part);
  }
  return list;
}

// The name of a status that Lichess gives as a number; any other text as it is.
std::string_view StatusName(std::string_view status) {
  static constexpr std::pair<std::string_view, std::string_view> kNames[] = {
      {"10", "created"},    {"20", "started"},
      {"25", "aborted"},    {"30", "mate"},
      {"31", "resign"},     {"32", "stalemate"},
      {"33", "timeout"},    {"34", "draw"},
      {"35", "outoftime"},  {"36", "cheat"},
      {"37", "noStart"},    {"38", "unknownFinish"},
      {"60", "variantEnd"}, {"39", "insufficientMaterialClaim"}};
  for (const auto& [number, name] : kNames) {
    if (status == number) return name;
  }
  return status;
}

// The start of Chess960 that has this number in Scharnagl's scheme.
std::string ShuffledFen(int number) {
  std::string rank(8, ' ');
  rank[2 * (number % 4) + 1] = 'b';
  rank[size_t{2} * (number / 4 % 4)] = 'b';
  const auto put = [&](char piece, int free_squares_before) {
    size_t at = rank.find(' ');
    while (free_squares_before-- > 0) at = rank.find(' ', at + 1);
    rank[at] = piece;
  };
  put('q', number / 16 % 6);
  const std::string_view knights =
      std::string_view("00010203111213222333").substr(size_t{2} * (number / 96));
  put('n', knights[0] - '0');
  put('n', knights[1] - '0');
  for (char piece : {'r', 'k', 'r'}) put(piece, 0);
  return absl::StrCat(rank, "/pppppppp/8/8/8/8/PPPPPPPP/", absl::AsciiStrToUpper(rank),
                      " w KQkq - 0 1");
}

// Moves that begin with "1." cannot follow a position of a later move.
bool ComesAfterFirstMove(std::string_view fen) {
  const std::string_view last = fen.substr(fen.rfind(' ') + 1);
  return std::ranges::count(fen, ' ') == 5 && IsCount(last) && last != "1" && last != "0";
}

// What one site or another writes in a way of its own.
void ReadSiteNames(GameFields& fields, std::list<std::string>& kept) {
  if (fields.Has(kLichessStatus)) {
    fields.origin = Origin::kLichess;
    fields.Offer(kEnding, fields[kLichessStatus]);
  }
  fields[kEnding] = StatusName(fields[kEnding]);
  // Some tables number their games afresh.
  const std::string_view id = fields[kId];
  if (fields.origin == Origin::kLichess && (id.size() >= 8 || !IsCount(id))) {
    fields.Offer(kLink, kept.emplace_back("https://lichess.org/").append(id));
  }
  const std::string_view control = fields[kMinutesControl];
  uint16_t number = 0;
  if (const auto [rest, error] =
          std::from_chars(control.data(), control.data() + control.size(), number);
      error == std::errc()) {
    std::string& in_seconds = kept.emplace_back(absl::StrCat(60 * number));
    fields.Offer(kTimeControl, in_seconds.append(rest, control.data() + control.size()));
  }
  constexpr uint32_t kUsualStart = 518;
  uint32_t start = 0;
  const std::string_view shuffle = fields[kShuffle];
  // Elsewhere such a column says yes or no.
  const bool is_from_board =
      IsWord(fields[kResult], {"whitewin", "blackwin"}) || fields[kResult] == "DRAW";
  if (!shuffle.empty() && is_from_board && absl::SimpleAtoi(std::string(shuffle), &start) &&
      start < 960 && start != kUsualStart) {
    fields.Offer(kVariant, "chess960");
    fields.Offer(kStartFen, kept.emplace_back(ShuffledFen(static_cast<int>(start))));
  }
}

class FieldReader {
 public:
  FieldReader(const std::vector<Cell>& cells, const GameFields& layout,
              std::list<std::string>& kept)
      : cells_(cells), fields_(layout), kept_(kept) {}

  GameRecord Read() {
    RefuseMisspeltChoices();
    TakeCells();
    ReadSiteNames(fields_, kept_);
    ReadBoard();
    ReadOutcome();
    if (!HasOutcome(fields_) && IsListOfPositions()) {
      fields_.origin = Origin::kFenList;
      fields_[kEnding] = "Time forfeit";
    }
    GameRecord record = RecordOf(fields_);
    if (outcome_.ok() && outcome_->player) record.player = outcome_->player;
    if (record.result == GameResult::kUnknown && outcome_.ok() && fields_.Has(kWinner) &&
        fields_[kWinner].empty() && !IsUnknownEnding(record.termination) &&
        !IsWord(record.ending_text, {"created", "started", "aborted"})) {
      record.result = GameResult::kDraw;
    }
    if (record.termination != Termination::kOther) RefuseUnknownColumns(record);
    RequireFacts(record);
    if (!fault_.ok()) record.status = fault_;
    return record;
  }

 private:
  // The first fault stays. `column` is the one that may hold the fact.
  void Refuse(const std::string& fault, Field fact, std::string_view column = "") {
    if (!fault_.ok()) return;
    const bool is_word = !column.empty() && std::ranges::all_of(column, IsWordByte);
    fault_ = absl::FailedPreconditionError(
        absl::StrCat(fault, "; the record has ",
                     Listed(cells_, [](const Cell& cell) { return Quoted(cell.name); }),
                     "; say what they hold with --column FACT=NAME, as in --column ",
                     FactName(fact), "=", is_word ? std::string(column) : "NAME"));
  }

  void TakeCells() {
    const bool outcome_is_chosen = std::ranges::any_of(
        cells_, [](const Cell& cell) { return cell.chosen && cell.Holds(kOutcomeFields); });
    for (const bool chosen : {false, true}) {
      for (const Cell& cell : cells_) {
        if (cell.chosen != chosen || (outcome_is_chosen && !chosen && cell.Holds(kOutcomeFields)))
          continue;
        for (const Field field : cell.fields) Take(cell, field);
      }
    }
  }

  void Take(const Cell& cell, Field field) {
    std::string_view value = cell.value;
    if (field == kMoves && (value.starts_with("['") || value.starts_with("[\""))) {
      std::string& moves = kept_.emplace_back(value);  // A list, as printed.
      std::erase_if(moves, [](char byte) { return std::string_view("[]'\"").find(byte) < 4; });
      value = moves;
    }
    const bool has_moves = (field == kMoves || field == kPgn) && !value.empty();
    const bool is_pgn = has_moves && value.starts_with('[') && Mentions(value, "\"]");
    if (has_moves && !is_pgn && !LooksLikeMoves(value, 1) &&
        (HasMoves(value) || ResultMarker(value).empty())) {
      odd_moves_ = &cell;
      return;
    }
    if (cell.chosen) fields_[field] = {};
    fields_.Offer(is_pgn ? kPgn : field, value);
  }

  void RefuseMisspeltChoices() {
    for (const Cell& cell : cells_) {
      if (!cell.outranked) continue;
      const Field fact = cell.fields.front();
      const auto supplies = [&](const Cell& other) {
        return other.chosen && HoldsSameFact(other, fact);
      };
      if (std::ranges::any_of(cells_, supplies)) continue;
      Refuse(absl::StrCat("the column that was named for the ", FactName(fact), " is not there"),
             fact, cell.name);
    }
  }

  // Leaves the moves in kMoves and their start in kFen, and the last position in kLastFen.
  void ReadBoard() {
    for (const Field field : {kFen, kStartFen, kLastFen}) {
      if (fields_[field].empty() || fields_[field] == "startpos" || LooksLikeFen(fields_[field]))
        continue;
      Refuse(absl::StrCat(Quoted(fields_[field]), " is not a FEN"), field);
    }
    const std::string_view pgn = fields_[kPgn];
    PgnGame game;
    const bool has_tags = pgn.find("\"]") != pgn.npos && PgnReader(pgn).Next(game);
    const std::string_view fen = std::exchange(fields_[kFen], fields_[kStartFen]);
    // The sites have another name for the start.
    const bool fen_is_start =
        fields_[kStartFen].empty() && fields_.origin == Origin::kUnknown && !has_tags &&
        (pgn.empty() ? fields_.Has(kMoves) || fields_.Has(kPgn) || fields_.Has(kSetUp) ||
                           (odd_moves_ && !IsCount(odd_moves_->value))
                     : fields_.Has(kSetUp) || !pgn.starts_with("1.") || !ComesAfterFirstMove(fen));
    fields_.Offer(fen_is_start ? kFen : kLastFen, fen);

    // An empty cell may be a lost value. But on Lichess, White often loses without a move.
    const bool may_be_unplayed =
        fields_[kResult] == "0-1" && fields_[kSite].starts_with("https://lichess.org/");
    if (fields_[kMoves].empty() && !fields_.exports_moves && !may_be_unplayed) fields_[kMoves] = {};
    if (has_tags) {
      // Lichess leaves the moves out of both places at once.
      if (fields_.origin == Origin::kLichess && !HasMoves(game.movetext)) game.movetext = {};
      OfferTags(game, fields_);
    } else if (!pgn.empty()) {
      fields_.Offer(kMoves, pgn);
    }
    fields_.exports_moves = fields_.Has(kMoves);
  }

  // Leaves the result in kResult, as PGN would.
  void ReadOutcome() {
    const bool names_winner =
        fields_.Has(kSide) && !fields_.Has(kMoves) &&
        (std::ranges::any_of(cells_, IsAnswer) || (!HasOutcome(fields_) && IsListOfPositions()));
    if (names_winner) {
      if (IsWord(fields_[kResult], {"winnable", "unwinnable"})) fields_[kResult] = {};
      fields_.Offer(kWinner, fields_[kSide]);
    }
    if (names_winner || !fields_[kFlagged].empty()) fields_.Offer(kEnding, "Time forfeit");
    outcome_ = OutcomeOf(fields_);
    if (!outcome_.ok()) {
      fields_[kResult] = "";
      return;
    }
    if (outcome_->result != GameResult::kUnknown)
      fields_[kResult] = GameResultText(outcome_->result);
    if (outcome_->ending.empty()) return;
    fields_[fields_[kEnding].empty() ? kEnding : kEndingDetails] = outcome_->ending;
  }

  // Nothing but positions, and what names or dates them.
  bool IsListOfPositions() const {
    return fields_.origin == Origin::kUnknown && !fields_[kLastFen].empty() &&
           std::ranges::all_of(cells_, [](const Cell& cell) {
             return (cell.name.empty() && cell.fields.empty() && IsCount(cell.value)) ||
                    cell.Holds({kFen, kLastFen, kVariant, kId, kLink, kSite, kDate, kUtcDate, kSide,
                                kNothing});
           });
  }

  void RefuseUnknownColumns(const GameRecord& record) {
    for (const Cell& cell : cells_) {
      const std::string_view value = cell.value;
      if (!cell.fields.empty() || IsCount(value) || value.size() < 3) continue;
      const auto refuse_if = [&](bool may_hold, Field fact) {
        if (!may_hold) return;
        Refuse(absl::StrCat(Quoted(cell.name), " is not a known name, but its value ",
                            Quoted(value.substr(0, 30)),
                            " may matter (--column nothing=NAME passes over a column)"),
               fact, cell.name);
      };
      const bool is_short = value.size() < 80;
      refuse_if(record.variant.empty() && is_short &&
                    !HasStandardRules(ParseVariant(value).value_or(Variant::kStandard)),
                kVariant);
      refuse_if(!fields_.Has(kMoves) &&
                    (LooksLikeMoves(value, 3) || value.starts_with("[Event ")) &&
                    (record.moves_missing || !AnyHolds(cells_, {kLastFen})) &&
                    fields_.origin != Origin::kChessCom,
                kMoves);
      if (record.fen.empty() && fields_.Has(kMoves) && !Mentions(fields_[kPgn], "\"]") &&
          LooksLikeFen(value)) {
        refuse_if(!value.starts_with("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"), kStartFen);
      }
      refuse_if(record.termination == Termination::kUnstated && is_short &&
                    !IsUnknownEnding(TerminationInWords(value, record.white, record.black)),
                kEnding);
      refuse_if(fields_.Has(kWinner) && !AnyHolds(cells_, kOutcomeFields) && ColorNamed(value),
                kWinner);
    }
  }

  void RequireFacts(const GameRecord& record) {
    const bool may_be_timeout =
        IsTimeout(record.termination) || IsUnknownEnding(record.termination);
    if (record.result == GameResult::kUnknown && record.origin != Origin::kFenList) {
      if (!outcome_.ok()) Refuse(std::string(outcome_.status().message()), kResult);
      // A draw has no winner, and "*" says that the game goes on.
      const bool is_stated = fields_.Has(kWinner) || fields_.Has(kLoser) || fields_[kResult] == "*";
      if (IsTimeout(record.termination) || (may_be_timeout && !is_stated))
        Refuse("the result is lacking", kResult);
    }
    if (odd_moves_ && !fields_.Has(kMoves) && !record.fen_is_final) {
      Refuse(absl::StrCat(Quoted(odd_moves_->name), " holds ",
                          Quoted(odd_moves_->value.substr(0, 30)), ", not the moves"),
             kMoves);
    }
    const bool is_only_start =
        record.fen_is_final && record.origin == Origin::kUnknown && StartsAsNewGame(record);
    if ((record.moves_missing || is_only_start) && may_be_timeout &&
        (IsTimeout(record.termination) || WinnerOf(record.result))) {
      Refuse("the game is without its moves or its final position, so it cannot be judged", kMoves);
    }
  }

  const std::vector<Cell>& cells_;
  GameFields fields_;
  std::list<std::string>& kept_;
  const Cell* odd_moves_ = nullptr;  // Named as moves, but it holds none.
  absl::StatusOr<StatedOutcome> outcome_ = StatedOutcome();
  absl::Status fault_;
};

}  // namespace

bool DescribeGame(const std::vector<Cell>& cells) {
  return AnyHolds(cells, {kMoves, kPgn, kFen, kLastFen}) ||
         (AnyHolds(cells, {kWhiteName}) && AnyHolds(cells, kOutcomeFields) &&
          AnyHolds(cells, {kEnding, kLichessStatus, kWhiteOutcome, kBlackOutcome}));
}

std::string DescribeColumns(const std::vector<Cell>& cells) {
  const std::string used = Listed(cells, [](const Cell& cell) {
    std::string facts;
    for (Field field : cell.fields)
      absl::StrAppend(&facts, facts.empty() ? "" : " and ", FactName(field));
    return facts.empty() ? "" : absl::StrCat(Quoted(cell.name), " as ", facts);
  });
  const std::string unused = Listed(cells, [](const Cell& cell) {
    return cell.fields.empty() && !cell.name.empty() ? Quoted(cell.name) : "";
  });
  return absl::StrCat("read ", used, unused.empty() ? "" : "; did not use ", unused);
}

GameRecord RecordOf(const std::vector<Cell>& cells, const GameFields& layout,
                    std::list<std::string>& kept) {
  return FieldReader(cells, layout, kept).Read();
}

}  // namespace flagfall
