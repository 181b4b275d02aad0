#include <algorithm>
#include <iostream>
#include <memory>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/process.h"
#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/position_argument.h"
#include "adjudicator/forced/solution.h"
#include "adjudicator/forced/tablebase.h"
#include "adjudicator/forced/win_search.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/wording/text.h"
#include "proto/flagfall/v1/commands.pb.h"

namespace flagfall {
namespace {

struct SolveArguments {
  PositionArgument position;
  int64_t mate = 0;
  int64_t help_mate = 0;
  bool cooperative = false;
  std::string winner;
  int64_t max_nodes = 50'000'000;  // About ten seconds.
  int64_t max_lines = 1000;
  bool json = false;
};

// An answer in both forms.
struct SolveAnswer {
  std::string text;
  std::vector<std::string> json_parts;

  void Add(const google::protobuf::Message& part) {
    json_parts.push_back(ToJson(part, JsonDefaults::kPrint));
  }
};

v1::MoveLine MoveLineOf(const Position& pos, std::span<const Move> line) {
  v1::MoveLine message;
  AddMoves(line, pos.variant, *message.mutable_line());
  message.set_san(WriteSanLine(pos, line));
  return message;
}

const char* FindingKey(WinReport::Finding finding) {
  switch (finding) {
    case WinReport::kWin:
      return "win";
    case WinReport::kNever:
      return "never";
    case WinReport::kNoneWithin:
      return "none_within";
    case WinReport::kOutOfNodes:
      return "out_of_nodes";
    case WinReport::kInterrupted:
      break;
  }
  return "interrupted";
}

void DrawSolveProgress(const std::string& name, double done) {
  constexpr int kWidth = 40;
  std::cerr << "\r\x1b[K";
  if (done == 1) return;
  std::cerr << absl::StrFormat("Labelling %-9s [%-*s] %2.0f%%", name, kWidth,
                               std::string(done * kWidth, '#'), 100 * done);
}

SolveAnswer SolveByLabelling(const Position& pos, Conduct conduct) {
  Tablebase tablebase(conduct,
                      IsTerminal(kStandardError) ? DrawSolveProgress : LabellingProgress());
  const Label label = tablebase.LabelOf(pos);
  const bool best_play = conduct == Conduct::kBestPlay;
  const std::vector<Move> line =
      best_play || label.IsWin() ? tablebase.BestLine(pos) : std::vector<Move>();
  const int moves = (label.plies + 1) / 2;
  std::string meaning = best_play ? "a draw with best play"
                                  : ColorName(conduct == Conduct::kHelpWhite ? kWhite : kBlack) +
                                        " cannot win, even with help";
  if (label.IsWin()) {
    meaning = ColorName(label.Winner()) +
              (moves == 0 ? " has already won"
                          : absl::StrCat(" wins in ", Counted(moves, "move"),
                                         best_play ? " with best play" : " with help"));
  }
  SolveAnswer answer;
  answer.text = absl::StrCat(MaterialName(pos), ", label ", label.value > 0 ? "+" : "", label.value,
                             ": ", meaning, ".\n");
  if (!line.empty()) answer.text += Wrapped("  " + WriteSanLine(pos, line), 2);
  v1::EndingLabel message;
  message.set_label(label.value);
  message.set_cooperative(!best_play);
  message.set_moves(moves);
  message.set_plies(label.plies);
  answer.Add(message);
  answer.Add(MoveLineOf(pos, line));
  return answer;
}

// A row for each defence with its answer, indented under the move that it defends against.
std::string DrawSolution(const Position& start, Color winner, const Solution& solution) {
  std::string text;
  std::span<const Move> previous;
  for (std::span<const Move> line : solution.lines) {
    const size_t shared = std::ranges::mismatch(line, previous).in1 - line.begin();
    Position pos = start;
    for (size_t ply = 0, indent = 2; ply < line.size(); indent += 2) {
      size_t end = ply + (pos.turn == winner ? 1 : 2);
      if (end >= solution.branching_plies || end > line.size()) end = line.size();
      const std::span<const Move> row = line.subspan(ply, end - ply);
      if (ply >= shared) text += Wrapped(std::string(indent, ' ') + WriteSanLine(pos, row), indent);
      for (Move move : row) Play(pos, move);
      ply = end;
    }
    previous = line;
  }
  return text;
}

void AddForcedSolution(const Position& pos, Color winner, size_t max_lines, WinSearch& search,
                       SolveAnswer& answer) {
  const Solution solution = SolutionOf(search, pos, winner, max_lines);
  answer.text += DrawSolution(pos, winner, solution);
  if (!solution.complete) {
    answer.text += "Where a row runs on, it follows the longest defence; --max-lines shows more.\n";
  }
  std::vector<std::string> keys;
  if (pos.turn == winner) {
    for (Move key : search.Keys(pos)) keys.push_back(WriteSan(pos, key));
  }
  if (keys.size() > 1) {
    answer.text += Wrapped(absl::StrCat("Keys that are as fast: ", absl::StrJoin(keys, ", ")), 2);
  }
  v1::ForcedSolution message;
  message.mutable_keys()->Add(keys.begin(), keys.end());
  for (const std::vector<Move>& line : solution.lines)
    *message.add_variations() = MoveLineOf(pos, line);
  message.set_complete(solution.complete);
  answer.Add(message);
}

SolveAnswer SolveBySearch(const Position& pos, const WinQuery& query, size_t max_lines) {
  WinSearch search(query);
  const bool shows_progress = IsTerminal(kStandardError);
  const WinReport report = search.Run(pos, [&](int moves) {
    if (shows_progress) std::cerr << "\rLooking for a win in " << Counted(moves, "move");
  });
  if (shows_progress) std::cerr << "\r\x1b[K";
  const std::string side = ColorName(query.winner);
  const char* kind = query.cooperative ? "cooperative" : "forced";
  v1::WinSearchResult message;
  message.set_winner(kSideChoices[query.winner]);
  message.set_cooperative(query.cooperative);
  message.set_finding(FindingKey(report.finding));
  message.set_moves(report.moves);
  message.set_nodes(report.nodes);
  SolveAnswer answer;
  answer.Add(message);
  if (report.finding == WinReport::kNever) {
    answer.text = absl::StrCat(side, " has no ", kind, " win, of any length.\n");
  } else if (report.finding != WinReport::kWin) {
    answer.text = absl::StrCat(
        side, " has no ", kind, " win within ", Counted(report.moves, "move"),
        report.finding == WinReport::kOutOfNodes ? "; --max-nodes ended the search there.\n"
                                                 : ".\n");
  } else {
    const std::vector<Move> line = search.MainLine(pos);
    answer.Add(MoveLineOf(pos, line));
    if (line.empty()) return {side + " has already won.\n", answer.json_parts};
    answer.text =
        absl::StrCat(side, " has a ", kind, " win in ", Counted(report.moves, "move"), ".\n");
    if (query.cooperative) {
      answer.text += Wrapped("  " + WriteSanLine(pos, line), 2);
    } else {
      AddForcedSolution(pos, query.winner, max_lines, search, answer);
    }
  }
  return answer;
}

absl::StatusOr<SolveAnswer> Solve(const Position& pos, const SolveArguments& arguments) {
  const Color winner = ChosenSide(arguments.winner).value_or(pos.turn);
  if (arguments.mate > 0 && (arguments.help_mate > 0 || arguments.cooperative)) {
    return Invalid("--mate goes with neither --help-mate nor --cooperative");
  }
  if (const int moves = arguments.mate + arguments.help_mate; moves > 0) {
    return SolveBySearch(pos,
                         {.winner = winner,
                          .cooperative = arguments.help_mate > 0,
                          .max_moves = moves,
                          .limits = {static_cast<uint64_t>(arguments.max_nodes)}},
                         arguments.max_lines);
  }
  if (!arguments.winner.empty() && !arguments.cooperative) {
    return Invalid("--winner needs --mate, --help-mate or --cooperative");
  }
  if (const absl::Status status = CheckLabellable(pos); !status.ok()) {
    return Invalid(status.message(), "; --mate N or --help-mate N searches any position");
  }
  return SolveByLabelling(pos, arguments.cooperative ? Helping(winner) : Conduct::kBestPlay);
}

absl::StatusOr<int> RunSolve(const SolveArguments& arguments) {
  ASSIGN_OR_RETURN(const Position pos, arguments.position.Parse(BoardSize::kFromFen));
  if (IsBoardAlone(arguments.position.Fen())) return Invalid(kNoTurnMessage);
  ASSIGN_OR_RETURN(SolveAnswer answer, Solve(pos, arguments));
  if (arguments.json) {
    v1::SolvedPosition head;
    head.set_variant(VariantKey(pos.variant));
    head.set_fen(WriteFen(pos));
    answer.json_parts.insert(answer.json_parts.begin(), ToJson(head));
    std::cout << JoinJson(answer.json_parts) << '\n';
  } else {
    std::cout << DrawBoard(pos) << '\n' << answer.text;
  }
  return kExitDone;
}

}  // namespace

void AddSolve(Command root) {
  auto arguments = std::make_shared<SolveArguments>();
  Command command = root.Subcommand(
      "solve", "Best play: label an ending of up to four pieces, or find a mate in N");
  arguments->position.AddTo(command);
  command
      .Number("--mate", arguments->mate, 1, kLongestWin, "Search for a forced win within N moves")
      .Number("--help-mate", arguments->help_mate, 1, kLongestWin,
              "Search for the shortest cooperative win within N moves")
      .Flag("--cooperative", arguments->cooperative, "Label the ending for cooperative play")
      .Choice("--winner", arguments->winner, kSideChoices,
              "Whose win is sought; by default the side to move")
      .Number("--max-nodes", arguments->max_nodes, 1, int64_t{1} << 60, "The budget of a search")
      .Number("--max-lines", arguments->max_lines, 1, 1'000'000,
              "The most variations of a forced win to print")
      .Flag("--json", arguments->json, "Print one JSON object")
      .Example("flagfall solve \"8/8/8/8/8/p7/2K5/k1N5 b\" --help-mate 3 --winner white")
      .Run([arguments] { return RunSolve(*arguments); });
}

}  // namespace flagfall
