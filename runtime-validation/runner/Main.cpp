// What a bundle's `run` builds and starts: runner BUNDLE [OPTION...]
#include "runtime-validation/runner/Writer.h"

#include <iostream>

using namespace cuptr::validation;

static int fail(const std::string &Cause) {
  std::cerr << "cuptr: error: " << Cause << '\n';
  return 2;
}

int main(int Count, char **Arguments) {
  const std::string Bundle = Count > 1 ? Arguments[1] : ".";
  std::optional<Script> What = Script::read(Bundle + "/script");
  if (!What)
    return fail("'" + Bundle + "/script' is missing or damaged");
  for (int Index = 2; Index < Count; ++Index) {
    const std::string Option = Arguments[Index];
    if (Option == "--sanitizer")
      What->Sanitizer = true;
    else if (Option == "--format=json" || Option == "--format=text")
      What->Json = Option == "--format=json";
    else
      return fail("unknown option '" + Option +
                  "'; usage: run [--format=text|json] [--sanitizer]");
  }
  const Results Found = runBundle(*What, Bundle);
  if (!(std::cout << (What->Json ? asJson : asText)(*What, Found)
                  << std::flush))
    return fail("cannot write to standard output");
  std::cerr << summary(Found);
  return exitStatus(Found.Conclusions);
}
