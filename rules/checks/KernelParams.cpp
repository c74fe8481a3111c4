// A kernelParams array or extra buffer that does not fit the kernel.
#include "rules/core/Claims.h"
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

using ir::TypeKind;
using Entry = PackedLaunch::Entry;
using Parameter = engine::KernelSignature::Parameter;

struct Misfit {
  std::string Problem, Remedy;
};

bool isNumber(TypeKind Kind) {
  return Kind == TypeKind::Int || Kind == TypeKind::Bool;
}

/// Whether the driver, copying Wanted's bytes from a Have, gets what was meant.
bool fits(TypeKind Have, int64_t Size, const Parameter &Wanted) {
  if (Size < Wanted.Size)
    return false;
  switch (Wanted.Kind) {
  case TypeKind::Pointer:
    return Have == TypeKind::Pointer || isNumber(Have);
  case TypeKind::Float:
    return Have == TypeKind::Float && Size == Wanted.Size;
  case TypeKind::Int:
  case TypeKind::Bool:
    // On a little-endian host, a wider integer starts with its low bytes.
    return isNumber(Have) || (Have == TypeKind::Pointer && Wanted.Size == 8);
  default:
    return true;
  }
}

std::optional<Misfit> checkType(const Entry &Given, const Parameter &Wanted) {
  const std::string Want = quoted(Wanted.TypeName);
  const std::string Convert = "point it at a variable of type " + Want;
  if (Wanted.Kind == TypeKind::Pointer && Given.Number && *Given.Number > 0 &&
      *Given.Number < (1 << 24) && Given.Stored && Given.Stored->Size == 8)
    return Misfit{
        formatv("points to the number {0}, not to a pointer", *Given.Number),
        "list the entries in the order of the kernel's parameters"};
  if (Given.Stored && Given.Stored->Size && Given.Stored->Kind == Wanted.Kind &&
      Wanted.Kind != TypeKind::Float)
    return {};
  if (!Given.Objects.empty() && Wanted.Kind != TypeKind::Record) {
    const engine::TypeRef Inner = Given.Objects.back().Type,
                          Outer = Given.Objects.front().Type;
    const bool InArray = Given.Objects.back().Path.ends_with("]");
    // Arrays of bytes or words serve as raw storage for any type.
    const bool Raw = InArray && Inner.is(TypeKind::Int) &&
                     (Inner->Size == 1 || Inner->Size == 8);
    if (!Raw && !Inner.isObject() && !Inner.is(TypeKind::Other) &&
        !fits(Inner->Kind, static_cast<int64_t>(Inner->Size), Wanted)) {
      if (Outer.is(TypeKind::Array) && Wanted.Kind == TypeKind::Pointer)
        return Misfit{formatv("points to the elements of {0}, not to a pointer",
                              quoted(Outer->Name)),
                      "copy the data to the device, and point the entry at the "
                      "variable that holds its address"};
      return Misfit{
          formatv(
              "points to {0} ({1} bytes), but the parameter is {2} ({3} bytes)",
              quoted(Inner->Name), Inner->Size, Want, Wanted.Size),
          Convert + ", and keep the entries in the parameters' order"};
    }
  }
  // Where no declaration tells the type, as in a tuple, the value does.
  const bool IsSmallInteger =
      Given.Stored && Given.Stored->Kind == TypeKind::Int && Given.Number &&
      *Given.Number > 0 && *Given.Number < (1 << 20);
  if (Wanted.Kind == TypeKind::Float && Wanted.Size >= 4 && IsSmallInteger)
    return Misfit{formatv("points to the integer {0}, but the parameter is {1}",
                          *Given.Number, Want),
                  Convert};
  if (Given.Stored && Given.Stored->Kind == TypeKind::Float &&
      Wanted.Kind == TypeKind::Pointer)
    return Misfit{"points to a floating-point number, not to a pointer",
                  "list the entries in the order of the kernel's parameters"};
  if (Given.BytesLeft && *Given.BytesLeft < Wanted.Size)
    return Misfit{
        formatv("points to {0} bytes, but the parameter is {1} ({2} bytes)",
                *Given.BytesLeft, Want, Wanted.Size),
        Convert};
  return {};
}

std::optional<Misfit> checkEntry(const Entry &Given, const Parameter &Wanted) {
  const Target *Absent = Given.Address.absent();
  if (Given.PastTheEnd || (Absent && Absent->Memory == Space::Unset))
    return Misfit{"is missing",
                  "give the address of one variable for each parameter"};
  if (Absent)
    return Misfit{"is null", "give the address of a variable; to pass a null "
                             "pointer, the address of one that is null"};
  // An entry may be an argument that lives in managed or pinned memory.
  if (Given.Address.in(Space::Device) ||
      (Wanted.Kind == TypeKind::Pointer && Given.HoldsNoPointer))
    return Misfit{"is the pointer itself, not its address",
                  "add '&': the driver reads each argument through its entry"};
  if (const Target *Dead =
          Given.Address.bad([](const Target &T) { return T.Released; }))
    return Misfit{formatv("points to {0}, whose lifetime has ended",
                          describe(*Dead->Base)),
                  "keep each argument alive until the launch call returns"};
  return checkType(Given, Wanted);
}

std::string nameOf(const PackedLaunch &Event, size_t Index) {
  const std::string &Name = Event.Kernel->Parameters[Index].Name;
  return formatv("parameter {0}{1} of kernel '{2}'", Index + 1,
                 Name.empty() ? "" : " (" + quoted(Name) + ")",
                 Event.Kernel->Name);
}

Warning &&noteKernel(Warning &&Found, const PackedLaunch &Event) {
  const size_t Count = Event.Kernel->Parameters.size();
  return Found.note({Event.Kernel->Where},
                    formatv("'{0}' takes {1} parameter{2}", Event.Kernel->Name,
                            Count, Count == 1 ? "" : "s"));
}

/// The size of a struct of the parameters, which many programs state.
int64_t paddedSize(const PackedLaunch &Event) {
  uint64_t Align = 8;
  for (const Parameter &Next : Event.Kernel->Parameters)
    Align = std::max<uint64_t>(Align, Next.Align);
  return static_cast<int64_t>(llvm::alignTo(Event.Packed->Needed, Align));
}

Verdict checkBuffer(const PackedLaunch &Event) {
  const PackedLaunch::Buffer &Packed = *Event.Packed;
  std::string Problem;
  if (Packed.Misplaced)
    Problem = formatv("{0} belongs at offset {1} of the 'extra' buffer, but a "
                      "pointer starts at offset {2}",
                      nameOf(Event, *Packed.Misplaced), Packed.ExpectedAt,
                      Packed.FoundAt);
  else if (Packed.Size &&
           (*Packed.Size < Packed.Needed || *Packed.Size > paddedSize(Event)))
    Problem = formatv("the 'extra' buffer is said to hold {0} bytes, but the "
                      "parameters of kernel '{1}' take {2}",
                      *Packed.Size, Event.Kernel->Name, Packed.Needed);
  else
    return Verdict::safeIf(Packed.Size.has_value(), Cause::UnknownValue);
  return noteKernel(Warning(placeOf(Event.At, Event.Extra), Problem)
                        .trace({}, {}, Event.At),
                    Event)
      .advise("place each argument at a multiple of its alignment, and give "
              "the size of them all");
}

class KernelParams : public Rule {
  Verdict check(const PackedLaunch &Event, const Context &) const override {
    const Pointer &Array = Event.Params.Address;
    const Place Where = placeOf(Event.At, Event.Params);
    const bool HasArray =
        !Array.Targets.empty() &&
        llvm::all_of(Array.Targets, [](const Target &T) {
          return T.Memory == Space::Pageable && !T.Base->Inferred;
        });
    if (Event.HasExtra && HasArray)
      return Warning(Where, formatv("'{0}' is given arguments both in "
                                    "'kernelParams' and in 'extra'",
                                    Event.Api))
          .trace({}, {}, Event.At)
          .advise("pass a null pointer for one of the two");
    if (!Event.Kernel || Event.Kernel->Parameters.empty())
      return Verdict::safeIf(Event.Kernel, Cause::UnknownValue);
    if (Event.Packed)
      return checkBuffer(Event);
    if (const Target *Null = Array.absent();
        Null &&
        (Event.Extra.Address.Targets.empty() || Event.Extra.Address.absent()))
      return noteKernel(
                 Warning(Where, formatv("kernel '{0}' has parameters, but is "
                                        "launched with no argument array",
                                        Event.Kernel->Name))
                     .trace({}, *Null, Event.At),
                 Event)
          .advise("pass an array with the address of one variable for each "
                  "parameter");
    if (const Target *Dead = Array.bad([](const Target &T) {
          return T.Released || T.Memory == Space::Device;
        }))
      return Warning(Where,
                     formatv("the argument array is {0}, {1}",
                             describe(*Dead->Base),
                             Dead->Released ? "whose lifetime has ended"
                                            : "which the host cannot read"))
          .trace(Array, *Dead, Event.At)
          .advise(
              "keep the array in host memory until the launch call returns");
    for (auto [Index, Given] : llvm::enumerate(Event.Entries))
      if (std::optional<Misfit> Found =
              checkEntry(Given, Event.Kernel->Parameters[Index])) {
        const bool Missing = Given.PastTheEnd || Given.Address.absent();
        const Target &Traced =
            Missing
                ? Array.Targets[0]
                : *llvm::find_if(Given.Address.Targets,
                                 [](const Target &T) { return !T.isAbsent(); });
        return noteKernel(
                   Warning(Where, formatv("the entry for {0} {1}",
                                          nameOf(Event, Index), Found->Problem))
                       .trace({}, Traced, Event.At),
                   Event)
            .advise(Found->Remedy)
            .claim(badEntry(Index));
      }
    Verdict Result =
        Verdict::safeIf(!Event.Entries.empty(), Cause::UnknownValue);
    for (const Entry &Given : Event.Entries)
      Result &= eachAllocation(
          Given.Address, [](const Target &T) { return !T.MayBeReleased; });
    return Result;
  }
};

} // namespace

std::unique_ptr<Rule> createKernelParams() {
  return std::make_unique<KernelParams>();
}

} // namespace cuptr::rules
