// Runs a shell command under a time limit, and leaves none of it behind.
#pragma once

#include <map>
#include <string>

namespace cuptr::validation {

using Environment = std::map<std::string, std::string>;

struct Ending {
  enum Way { Exited, Signalled, TimedOut };

  Way How = Exited;
  int Number = 0; ///< The status, the signal, or the limit in seconds.

  bool succeeded() const { return How == Exited && Number == 0; }
  /// "exited with status 1"
  std::string describe() const;
};

struct Command {
  std::string Text;
  std::string Folder;
  std::string Output; ///< The file to which both streams are appended.
  Environment Variables;
  unsigned Seconds = 0; ///< 0 is no limit.
};

/// The calling process must have no other children. If it is interrupted, it
/// ends the command and then itself.
Ending execute(const Command &What);

/// Names a folder for `execute` to remove before an interruption ends the
/// process.
void removeIfInterrupted(std::string Folder);

/// Text as one word of a shell command.
std::string shellWord(const std::string &Text);

} // namespace cuptr::validation
