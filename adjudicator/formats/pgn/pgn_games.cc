// The games of a PGN text as records, read only as far as the options ask.
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/pgn/pgn_record.h"

namespace flagfall {
namespace {

std::string_view WithoutEscapes(std::string_view value, std::list<std::string>& kept) {
  if (value.find('\\') == std::string_view::npos) return value;
  std::string& plain = kept.emplace_back();
  for (size_t at = 0; at < value.size(); ++at) {
    if (value.substr(at).starts_with("\\\\") || value.substr(at).starts_with("\\\"")) ++at;
    plain += value[at];
  }
  return plain;
}

class PgnGames : public GameReader {
 public:
  using GameReader::GameReader;

 private:
  std::string_view Read(GameRecord& record) override {
    const bool found = reader_.Next(game_);
    if (!reader_.unread().what.empty() && remarks_.unread.empty())
      remarks_.unread = reader_.unread().Message();
    if (!found) return {};
    if (game_.text.size() > kMostRecordBytes) {
      record = OversizedRecord();
    } else if (options_.detail == Detail::kTimeouts && EndedNormally()) {
      record.status = absl::OkStatus();
      record.termination = Termination::kNormal;
    } else {
      ReadInFull(record);
    }
    return game_.text;
  }

  // An imported game's ending is not known, whatever its tag says.
  bool EndedNormally() const {
    return game_.Tag("Termination") == "Normal" && !IsImportEvent(game_.Tag("Event"));
  }

  void ReadInFull(GameRecord& record) {
    kept_.clear();
    record = RecordOf(game_);
    if (record.moves_missing) {
      if (!exports_moves_) exports_moves_ = games_.earlier_moves || AnyGameHasMoves(games_.text);
      record = RecordOf(game_, *exports_moves_);
    }
    for (std::string_view* name : {&record.white, &record.black, &record.event})
      *name = WithoutEscapes(*name, kept_);
    // A fault in a game that nobody will replay is of no interest.
    if (record.termination == Termination::kOther ||
        (options_.detail == Detail::kTimeouts && !IsTimeout(record.termination) &&
         !IsUnknownEnding(record.termination))) {
      record.status = absl::OkStatus();
    }
  }

  PgnReader reader_{games_.text};
  PgnGame game_;
  std::optional<bool> exports_moves_;
};

}  // namespace

std::unique_ptr<GameReader> PgnGameReader(const GameText& games, const ReadOptions& options) {
  return std::make_unique<PgnGames>(games, options);
}

}  // namespace flagfall
