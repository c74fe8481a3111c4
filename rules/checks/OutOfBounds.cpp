// A device access, or a library call's extent, outside its allocation or array.
#include "rules/core/Rule.h"

#include "llvm/ADT/StringExtras.h"

namespace cuptr::rules {
namespace {

using engine::Witness;

/// "3", "(3, 0, 1)"
std::string coordinates(llvm::ArrayRef<int64_t> Indices) {
  while (Indices.size() > 1 && Indices.back() == 0)
    Indices = Indices.drop_back();
  return formatv(Indices.size() == 1 ? "{0}" : "({0})",
                 llvm::make_range(Indices.begin(), Indices.end()));
}

/// "with n = 1000, thread 232 of block 3"
std::string whoOf(const Witness &Found) {
  std::vector<std::string> Sizes;
  for (const auto &[Name, Value] : Found.Sizes)
    Sizes.push_back(formatv("{0} = {1}", Name, Value));
  const llvm::ArrayRef<int64_t> Indices = Found.Indices;
  return (Sizes.empty() ? "" : "with " + llvm::join(Sizes, " and ") + ", ") +
         (Indices.empty()
              ? "it"
              : "thread " + coordinates(Indices.take_front(3)) + " of block " +
                    coordinates(Indices.drop_front(3)));
}

/// "element 1000 of 1000", "bytes 96 to 111 of 100"
std::string whatOf(const Witness &Found, engine::TypeRef Element) {
  const int64_t Unit = Element ? static_cast<int64_t>(Element->Size) : 0;
  if (!Unit || Found.Offset % Unit || Found.Bytes % Unit || Found.Size % Unit)
    return formatv("bytes {0} to {1} of {2}", Found.Offset,
                   Found.Offset + Found.Bytes - 1, Found.Size);
  if (Found.Bytes == Unit)
    return formatv("element {0} of {1}", Found.Offset / Unit,
                   Found.Size / Unit);
  return formatv("elements {0} to {1} of {2}", Found.Offset / Unit,
                 (Found.Offset + Found.Bytes) / Unit - 1, Found.Size / Unit);
}

const char *adviceFor(const Touch &Use, const Witness &Found) {
  if (Found.Wrapped)
    return "calculate the index in 64 bits, by casting an operand first";
  if (Found.Offset < 0)
    return "keep the first threads from reaching back past the start";
  if (Use.Of.Base->isDynamicShared())
    return "give the launch, as its third setting, the bytes of all the "
           "dynamic shared arrays";
  if (Found.Indices.empty())
    return "make the count, the stride and the allocation agree";
  return Use.Of.Base->Kind == Region::Allocated
             ? "test the index against the length, or allocate enough bytes "
               "for every thread"
             : "test the index against the length, or enlarge the array";
}

class OutOfBounds : public Rule {
  Verdict check(const Reach &Event, const Context &C) const override {
    const Touch &Use = Event.Use;
    const Target &T = Use.Of;
    if (!T.Base || !T.Base->Sizes || T.MayBeReleased || T.isInterior() ||
        T.Now->Lost.SizeUnknown)
      return eachAllocation(Use.pointer(),
                            [](const Target &) { return false; });
    const auto [IsInside, Found] = C.Known.confinementOf(Use);
    if (!Found)
      return Verdict::safeIf(IsInside, Cause::UnknownValue);
    // An access that is misaligned is the other rule's.
    if (Found->Offset % Use.Align != 0)
      return {};
    const char *const Verb = Use.changes() ? "writes" : "reads";
    const std::string Memory = T.Base->isDynamicShared()
                                   ? "the launch's dynamic shared memory"
                                   : describe(*T.Base);
    const std::string Evidence =
        Found->Wrapped
            ? formatv("calculates {0} in an 'int'", *Found->Wrapped).str()
            : Verb + (" " + whatOf(*Found, Use.Type));
    const engine::Activation *Launch = launchOf(Use.At);
    return Warning(placeOf(Use),
                   formatv("{0} {1} {2} {3}{4}: {5} {6}",
                           actorOf(Use.At, Use.Api), Verb,
                           Found->Wrapped      ? "outside"
                           : Found->Offset < 0 ? "before the start of"
                                               : "past the end of",
                           Memory, routeOf(Use.At, T), whoOf(*Found), Evidence))
        .trace(Use.pointer(), T, Use.At)
        // One missing guard lets the same thread out of several arrays.
        .causedBy(Launch ? keyOf(Launch->Function->where()) + whoOf(*Found)
                         : keyOf(Use.At.Where))
        .advise(adviceFor(Use, *Found));
  }
};

} // namespace

std::unique_ptr<Rule> createOutOfBounds() {
  return std::make_unique<OutOfBounds>();
}

} // namespace cuptr::rules
