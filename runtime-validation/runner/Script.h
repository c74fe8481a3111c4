// What a bundle is to build, run and decide. Like all that a bundle compiles,
// this keeps to C++17 and the standard library.
#pragma once

#include "checker/finding/Property.h"

#include <optional>
#include <string>
#include <vector>

namespace cuptr::validation {

struct Script {
  struct Finding {
    Property What;
    /// Why it cannot be tested, or empty.
    std::string Obstacle;
    /// As `cuptr check` shows it; the JSON is the members of an object.
    std::string Text, Json;
    std::string Place; ///< "file:line:column"

    static constexpr auto members() {
      return std::tuple(&Finding::What, &Finding::Obstacle, &Finding::Text,
                        &Finding::Json, &Finding::Place);
    }
  };

  struct Program {
    std::string Name;
    /// Shell commands, which find the bundle in `$CUPTR_BUNDLE`.
    std::vector<std::string> Build;
    std::string Run;
    std::vector<unsigned> Findings;

    static constexpr auto members() {
      return std::tuple(&Program::Name, &Program::Build, &Program::Run,
                        &Program::Findings);
    }
  };

  std::vector<Finding> Findings;
  std::vector<Program> Programs;
  /// Where the commands run, from the bundle's folder.
  std::string Folder;
  /// The toolkit to use if there is no nvcc on the search path.
  std::string Toolkit;
  std::string FilesJson;
  unsigned BuildSeconds = 0, RunSeconds = 0;
  bool Sanitizer = false, Json = false;

  static constexpr auto members() {
    return std::tuple(&Script::Findings, &Script::Programs, &Script::Folder,
                      &Script::Toolkit, &Script::FilesJson,
                      &Script::BuildSeconds, &Script::RunSeconds,
                      &Script::Sanitizer, &Script::Json);
  }

  std::string text() const;
  static std::optional<Script> read(const std::string &Path);
};

} // namespace cuptr::validation
