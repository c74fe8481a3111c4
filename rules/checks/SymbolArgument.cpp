// A symbol function given something that is not a symbol, or a pointee for a
// pointer.
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

bool isSymbol(const Target &T) {
  return T.Base->Kind == Region::Global &&
         (T.Base->Memory == Space::Shadow || T.Base->Memory == Space::Managed);
}

class SymbolArgument : public Rule {
  Verdict check(const SymbolUse &Event, const Context &) const override {
    Verdict Result = checkSymbol(Event);
    Result &= checkPointerSymbol(Event);
    return Result;
  }

  static Verdict checkSymbol(const SymbolUse &Event) {
    const Pointer &Given = Event.Given.Address;
    auto Report = [&](const Target &T, const llvm::Twine &What,
                      const llvm::Twine &Remedy) {
      return Warning(placeOf(Event.At, Event.Given),
                     formatv("'{0}' expects a __device__ or __constant__ "
                             "variable, but is given {1}",
                             Event.Api, What.str()))
          .trace(Given, T, Event.At)
          .advise(Remedy.str());
    };
    if (const Target *T = Given.bad([](const Target &Next) {
          return isSymbol(Next) && Next.Offset->exactValue().value_or(0) != 0;
        }))
      return Report(*T,
                    formatv("an address {0} bytes into {1}",
                            *T->Offset->exactValue(), quoted(T->Base->Name)),
                    formatv("pass {0} itself, and {1} as the offset",
                            quoted(T->Base->Name), *T->Offset->exactValue()));
    // A variable that is only declared here may be a symbol where it is
    // defined.
    const Target *T = Given.bad([](const Target &Next) {
      return !isSymbol(Next) && Next.Base->Memory != Space::Unknown &&
             !Next.Base->Inferred &&
             (Next.Base->Kind != Region::Global ||
              (*Next.Base->Declared)->Defined);
    });
    if (!T)
      return eachAllocation(Given, isSymbol);
    if (T->Base->Kind == Region::Literal)
      return Report(*T, "a string",
                    "names in strings have not been looked up since CUDA 5; "
                    "pass the variable itself")
          .repair(Repair::Unquote, Event.Given.Where);
    if (const Target *Meant = Event.Held.bad(isSymbol))
      return Report(
                 *T,
                 T->Base->Kind == Region::Temporary
                     ? "a temporary that holds its address"
                     : describe(*T->Base) + ", which holds its address",
                 formatv("pass {0} itself, or its address as a 'const void *'",
                         quoted(Meant->Base->Name)))
          .repair(T->Base->Kind == Region::Temporary ? Repair::NameSymbol
                                                     : Repair::None,
                  Event.Given.Where);
    if (T->Base->Memory == Space::Device ||
        T->Base->Memory == Space::Constant || Event.Held.in(Space::Device) ||
        Event.Held.in(Space::Constant))
      return Report(*T, "a device address",
                    "for a device address, use 'cudaMemcpy'");
    return Report(*T, describe(*T->Base),
                  "pass the variable itself, without '&' or a cast");
  }

  /// The symbol is a pointer, and the call treats it as the data it points to.
  static Verdict checkPointerSymbol(const SymbolUse &Event) {
    const Target *Symbol = Event.Given.Address.single();
    if (!Symbol || !isSymbol(*Symbol) || !Event.Other ||
        !Symbol->Base->Type.is(ir::TypeKind::Pointer))
      return {};
    const Transfer::End &Other = *Event.Other;
    const std::string Name = quoted(Symbol->Base->Name);
    const Target *Buffer =
        Other.Expected == engine::Expectation::Host && !Other.Writes
            ? Other.Address.in(Space::Device)
            : nullptr;
    if (Buffer)
      return Warning(placeOf(Event.At, Other),
                     formatv("'{0}' copies the start of a device buffer into "
                             "the pointer {1}, not the buffer's address",
                             Event.Api, Name))
          .trace(Other.Address, *Buffer, Event.At)
          .advise("pass the address of the host's pointer variable, with '&'")
          .repair(Repair::AddAddressOf, Other.Where);
    if (Other.Bytes && Other.Bytes->Bounds.Lo > 8)
      return Warning(placeOf(Event.At, Event.Given),
                     formatv("'{0}' copies {1} bytes {2} the 8-byte pointer "
                             "{3}, not the memory it points to",
                             Event.Api, Other.Bytes->Bounds.Lo,
                             Other.Writes ? "from" : "into", Name))
          .trace(Event.Given.Address, *Symbol, Event.At)
          .advise("keep the buffer's address on the host too, and copy the "
                  "data with 'cudaMemcpy'");
    return {};
  }
};

} // namespace

std::unique_ptr<Rule> createSymbolArgument() {
  return std::make_unique<SymbolArgument>();
}

} // namespace cuptr::rules
