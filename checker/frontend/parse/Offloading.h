// Finds the OpenACC and OpenMP directives under which code is not the host's,
// or sees the device's addresses under the host's names.
#pragma once

#include <memory>

namespace clang {
class PPCallbacks;
class SourceManager;
} // namespace clang

namespace cuptr::frontend {

struct ParseFacts;

std::unique_ptr<clang::PPCallbacks>
watchOffloading(const clang::SourceManager &SM,
                std::shared_ptr<ParseFacts> Facts);

} // namespace cuptr::frontend
