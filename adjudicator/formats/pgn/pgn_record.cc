#include "adjudicator/formats/pgn/pgn_record.h"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

// The words of a text in lower case, each between spaces. The verdict comes last in an engine's
// long comment, so only the end is kept.
class Words {
 public:
  explicit Words(std::string_view text) {
    constexpr size_t kLongest = 200;
    for (char byte : text.substr(text.size() - std::min(text.size(), kLongest))) {
      // Digits and underscores bind, so that a player's name is one word.
      if (IsLetter(byte) || IsDigit(byte) || byte == '_') {
        words_ += Lower(byte);
      } else if (!words_.ends_with(' ')) {
        words_ += ' ';
      }
    }
    if (!words_.ends_with(' ')) words_ += ' ';
  }

  bool Has(std::initializer_list<std::string_view> phrases) const {
    return std::ranges::any_of(
        phrases, [&](std::string_view phrase) { return words_.find(phrase) != std::string::npos; });
  }
  bool Are(std::initializer_list<std::string_view> phrases) const {
    return std::ranges::find(phrases, words_) != phrases.end();
  }

 private:
  std::string words_ = " ";
};

Termination TerminationInWords(std::string_view text) {
  if (text.empty() || (text.starts_with("[%") && text.find(']') == text.size() - 1)) {
    return Termination::kUnstated;
  }
  // An annotator's "Time" may follow a clock reading.
  if (text.starts_with("[%")) text.remove_prefix(text.find(']') + 1);
  const Words words(text);
  // chess.com puts a name, which may be any word, before these.
  if (words.Has({" won by resignation "})) return Termination::kResignation;
  if (words.Has({" won by checkmate ", " won game abandoned ", " both players ran out "}))
    return Termination::kOther;
  if (words.Has({" wins on time ", " won on time ", " win on time ", " loses on time ",
                 " lost on time ", " loss on time ", " forfeits on time ", " forfeit on time ",
                 " forfeited on time ", " time forfeit ", " ran out of time ", " by timeout ",
                 " by time and ", " flag fell ", " flag fall ", " overstepped the time ",
                 " exceeded the time ", " zeit berschreitung ", " zeitueberschreitung "}) ||
      words.Are({" time ", " zeit ", " on time ", " timeout ", " time out ", " outoftime ",
                 " out of time ", " timeforfeit ", " time_forfeit ", " flag ", " flagged "})) {
    return Termination::kFlag;
  }
  if (words.Has({" resigns ", " resigned ", " resignation "})) return Termination::kResignation;
  if (words.Has({" abandoned ", " adjudication ", " disconnect", " stall", " illegal ",
                 " infraction ", " forfeit", " unterminated ", " death ", " emergency "})) {
    return Termination::kOther;
  }
  return Termination::kUnstated;
}

// Lichess also relays games that others scored.
bool IsLichessGame(std::string_view site) {
  const bool on_lichess = Mentions(site, "/lichess.org") || Mentions(site, ".lichess.org") ||
                          SameLetters(site.substr(0, 11), "lichess.org");
  return on_lichess && !Mentions(site, "/broadcast/") && !Mentions(site, "/study/");
}

Origin OriginOf(const PgnGame& game, std::string_view site) {
  if (IsLichessGame(site) || SameLetters(site, "lichess")) return Origin::kLichess;
  if (SameLetters(site, "chess.com") || Mentions(site, "//www.chess.com/")) {
    return Origin::kChessCom;
  }
  // cutechess words its comment alike, but never writes a move that came late.
  if (Mentions(game.Tag("Event"), "fastchess") ||
      (!game.Tag("GameDuration").empty() &&
       Mentions(ClosingComment(game.movetext), "loses on time"))) {
    return Origin::kFastchess;
  }
  return Origin::kUnknown;
}

Termination LichessTimeout(std::string_view comment) {
  if (comment.ends_with(']')) return Termination::kFlagOrLeft;
  if (Mentions(comment, " the game") || Mentions(comment, "the game is a draw")) {
    return Termination::kLeft;
  }
  return TerminationInWords(comment) == Termination::kFlag ? Termination::kFlag
                                                           : Termination::kFlagOrLeft;
}

std::optional<Color> FlaggedInWords(std::string_view text) {
  const Words words(text);
  for (Color color : kColors) {
    const std::string name = color == kWhite ? " white " : " black ";
    if (words.Has({name + "ran out ", name + "loses on time ", name + "lost on time ",
                   name + "forfeits on time "})) {
      return color;
    }
  }
  return std::nullopt;
}

void ReadResult(const PgnGame& game, GameRecord& record) {
  const GameResult tagged = ParseGameResult(game.Tag("Result"));
  const GameResult marked = ParseGameResult(ResultMarker(game.movetext));
  record.result = tagged == GameResult::kUnknown ? marked : tagged;
  if (marked != GameResult::kUnknown && marked != record.result) {
    record.status = absl::InvalidArgumentError(
        absl::StrCat("the Result tag says ", std::string(GameResultText(tagged)),
                     ", but the moves end in ", std::string(GameResultText(marked))));
  }
}

}  // namespace

Termination TerminationOf(const PgnGame& game) {
  const std::string_view tag = game.Tag("Termination");
  if (SameLetters(tag, "Normal")) return Termination::kUnstated;
  if (SameLetters(tag, "Time forfeit")) return Termination::kFlag;
  Termination termination = TerminationInWords(tag);
  if (termination == Termination::kUnstated) {
    termination = TerminationInWords(game.Tag("TerminationDetails"));
  }
  if (termination == Termination::kUnstated) {
    termination = TerminationInWords(ClosingComment(game.movetext));
  }
  return termination;
}

GameRecord RecordOf(const PgnGame& game) {
  GameRecord record;
  record.site = game.Tag("Site");
  record.origin = OriginOf(game, record.site);
  if (const std::string_view link = game.Tag("Link"); !link.empty()) record.site = link;
  record.termination = TerminationOf(game);
  if (record.origin == Origin::kLichess && IsTimeout(record.termination)) {
    record.termination = LichessTimeout(ClosingComment(game.movetext));
  }
  ReadResult(game, record);
  if (record.termination == Termination::kFlag) {
    record.flagged = FlaggedInWords(game.Tag("Termination"));
    if (!record.flagged) record.flagged = FlaggedInWords(ClosingComment(game.movetext));
  }
  record.date = ParseGameDate(game.Tag("UTCDate"));
  if (record.date.year == 0) record.date = ParseGameDate(game.Tag("Date"));
  record.correspondence = game.Tag("TimeControl") == "-";
  record.white = game.Tag("White");
  record.black = game.Tag("Black");
  record.variant = game.Tag("Variant");
  record.fen = game.Tag("FEN");
  record.movetext = game.movetext;
  return record;
}

}  // namespace flagfall
