#include "adjudicator/base/posix/child_process.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <fstream>

#include "adjudicator/base/posix/internal.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): no header of macOS has it.

namespace flagfall {

ChildProcess::~ChildProcess() {
  if (pid_ == 0) return;
  Signal(SIGKILL);
  Wait();
}

absl::Status ChildProcess::Start(std::vector<std::string> command, Group group) {
  std::signal(SIGPIPE, SIG_IGN);
  Descriptor their_input;
  Descriptor their_output;
  if (!MakePipe(their_input, input_) || !MakePipe(output_, their_output))
    return SystemError("make a pipe");

  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, their_input.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, their_output.get(), STDOUT_FILENO);
  // An ignored signal would stay so in the child.
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  sigaddset(&defaults, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setflags(
      &attributes, POSIX_SPAWN_SETSIGDEF | (group == Group::kItsOwn ? POSIX_SPAWN_SETPGROUP : 0));
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) return SystemError("start " + command.front());
  pid_ = pid;
  group_ = group;
  return absl::OkStatus();
}

void ChildProcess::Signal(int signal) const {
  if (pid_ != 0) kill(group_ == Group::kItsOwn ? -pid_ : pid_, signal);
}

int ChildProcess::Wait() {
  int status = 0;
  if (pid_ == 0 || waitpid(pid_, &status, 0) < 0) return -1;
  pid_ = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int64_t ChildProcess::StatusField(const std::string& name) const {
  std::ifstream status("/proc/" + std::to_string(pid_) + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(name)) return std::stoll(line.substr(name.size()));
  }
  return 0;
}

}  // namespace flagfall
