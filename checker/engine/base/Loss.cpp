#include "checker/engine/base/Loss.h"

namespace cuptr::engine {

const char *nameOf(Cause Why) {
  switch (Why) {
  case Cause::OutsideTheScan:
    return "outside-the-scan";
  case Cause::UnknownCall:
    return "unknown-call";
  case Cause::UnmodelledLibrary:
    return "unmodelled-library";
  case Cause::UnreadCode:
    return "unread-code";
  case Cause::SeveralKinds:
    return "several-kinds";
  case Cause::MaybeRegistered:
    return "maybe-registered";
  case Cause::MadeFromInteger:
    return "made-from-integer";
  case Cause::NeverSet:
    return "never-set";
  case Cause::Budget:
    return "budget";
  case Cause::NotReached:
    return "not-reached";
  case Cause::UnknownValue:
    return "unknown-value";
  case Cause::UncertainPath:
    return "uncertain-path";
  }
  llvm_unreachable("unknown cause");
}

std::string Loss::remedy() const {
  if (Subject.starts_with("at::") || Subject.starts_with("torch::"))
    return "check the device of the tensor, or of the one that it is made "
           "from, with 'TORCH_CHECK(t.is_cuda())'";
  const std::string Name = "'" + Subject.str() + "'";
  if (Why == Cause::UnreadCode && Where)
    return "give the flags or headers that '" +
           llvm::sys::path::filename(Where.Module->Files[Where->File].Path)
               .str() +
           "' needs";
  if (Why == Cause::NeverSet)
    return "add the file, or the -D flag, that brings in the allocation";
  if (Subject.empty())
    return "";
  switch (Why) {
  case Cause::OutsideTheScan:
  case Cause::NotReached:
    return "add the files that use " + Name;
  case Cause::UnknownCall:
    return "add the file that defines " + Name + ", or a model of it";
  case Cause::UnmodelledLibrary:
    return "add a model of " + Name;
  default:
    return "";
  }
}

} // namespace cuptr::engine
