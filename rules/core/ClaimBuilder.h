// What the claims about all kinds of event are put together with.
#pragma once

#include "rules/core/Check.h"
#include "rules/core/Warning.h"

namespace cuptr::rules {

Anchor anchorOf(engine::SourceRef Where);
/// Which argument a path starts at, or Reading::Unknown.
int positionOf(const engine::Model &Row, const engine::Formula::Factor &Path);

class ClaimBuilder {
public:
  ClaimBuilder(engine::Site At, llvm::StringRef Api, const Warning &Found,
               const CheckOptions &Options);

  void read(Reading::Role Is, engine::SourceRef Argument) {
    Result.Readings.push_back({.Is = Is, .Argument = anchorOf(Argument)});
  }
  /// Reads what the API's model computes from the call's arguments.
  void read(Reading::Role Is, const engine::Formula &Value);
  void readEnd(const engine::Transfer::End &End, Property::Fact Says);
  Claim finish(Property::Fact Says);

  Claim Result;
  Property &What = Result.What;
  const engine::Models &Library;
  const engine::Model *const Row;

private:
  void watchLaunchOf(engine::Site At);
  void watchOrigin();
  void watchRelease();

  const engine::Region *const Memory;
  const engine::Status *const Now;
  const bool InLibrary;
  bool Observable = true;
};

} // namespace cuptr::rules
