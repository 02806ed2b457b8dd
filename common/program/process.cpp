#include "program/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace course {

bool run_program(std::vector<const char*> command, int input, int output) {
  command.push_back(nullptr);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  // Ours may be closed, and then copying it would fail.
  if (input != STDIN_FILENO) posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  pid_t child = 0;
  int status = posix_spawnp(&child, command[0], &files, nullptr,
                            const_cast<char* const*>(command.data()), environ);
  posix_spawn_file_actions_destroy(&files);
  return status == 0 && waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace course
