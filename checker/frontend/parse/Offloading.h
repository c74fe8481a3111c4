// Finds the OpenACC and OpenMP directives that move a statement to the device,
// or make a host pointer in it stand for a device address.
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
