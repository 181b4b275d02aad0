#include "adjudicator/cli/command.h"

namespace flagfall {

// Each is defined in the file of its name.
void AddAudit(Command root);
void AddMerge(Command root);  // Beside AddAudit.
void AddFix(Command root);
void AddCheck(Command root);
void AddBench(Command root);
void AddHorde(Command root);
void AddJudge(Command root);
void AddSolve(Command root);
void AddManual(Command root);
void AddPerft(Command root);
void AddServe(Command root);
void AddShadow(Command root);
void AddVerify(Command root);

}  // namespace flagfall

int main(int argc, char** argv) {
  return flagfall::Command::Main(argc, argv, [](flagfall::Command root) {
    for (const auto add :
         {flagfall::AddJudge, flagfall::AddAudit, flagfall::AddFix, flagfall::AddServe,
          flagfall::AddCheck, flagfall::AddVerify, flagfall::AddShadow, flagfall::AddMerge,
          flagfall::AddSolve, flagfall::AddManual, flagfall::AddHorde, flagfall::AddPerft,
          flagfall::AddBench}) {
      add(root);
    }
    root.Example("flagfall judge \"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w\" --rules all")
        .Example("flagfall audit games.pgn --html report.html")
        .Example("flagfall fix games.pgn -o corrected.pgn")
        .Example("flagfall help judge");
  });
}
