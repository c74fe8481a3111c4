#include "checker/scan/Pipeline.h"
#include "checker/support/Wording.h"
#include "checker/tools/cuptr/Commands.h"
#include "checker/tools/cuptr/Confirm.h"

#include "llvm/Support/ErrorHandling.h"
#include <csignal>

using namespace cuptr::tools;

static llvm::Expected<ExitStatus> run(llvm::ArrayRef<const char *> Args) {
  llvm::Expected<Invocation> I = parseCommandLine(Args);
  if (!I)
    return I.takeError();
  switch (I->Which) {
  case Command::Check:
    return cuptr::scan::check(*I);
  case Command::Confirm:
    return cuptr::scan::check(
        *I, [&](auto &Found, auto Units, auto &S, auto &Files, auto &Out) {
          return confirm(*I, Found, Units, Found.Root, S, Files, Out);
        });
  case Command::Merge:
    return cuptr::scan::merge(*I);
  case Command::CompileDb:
    return compileDb(*I);
  case Command::Explain:
    return explain(*I);
  case Command::Generate:
    return generate(*I);
  }
  llvm_unreachable("unknown command");
}

int main(int Argc, const char **Argv) {
  // A limit on file size is then an error like a full disk, which is handled.
  std::signal(SIGXFSZ, SIG_IGN);
  llvm::Expected<ExitStatus> Status = run({Argv, Argv + Argc});
  if (Status)
    return *Status;
  llvm::errs() << "cuptr: error: "
               << cuptr::printable(
                      llvm::StringRef(toString(Status.takeError())).trim())
               << '\n';
  return Trouble;
}
