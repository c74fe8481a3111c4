// A pointer that is not aligned for its type on the device, or for the function
// that it is given to.
#include "rules/core/Rule.h"

#include "llvm/ADT/StringExtras.h"

namespace cuptr::rules {
namespace {

using engine::Step;

/// The cast that promised what the access relies on.
const Step *promiseOf(const Target &T, uint32_t Align) {
  for (const Step *Move = T.History; Move; Move = Move->Previous)
    if (Move->Kind == Step::Cast && Move->Align >= Align)
      return Move;
  return nullptr;
}

std::string describe(const engine::Misalignment &Found, uint32_t Align) {
  std::vector<std::string> Conditions;
  for (auto [Index, Value] : Found.Witness)
    Conditions.push_back(Index->Name.empty()
                             ? "the loop goes on"
                             : formatv("{0} is {1}", Index->Name, Value).str());
  const std::string When =
      Conditions.empty() ? "" : " when " + llvm::join(Conditions, " and ");
  if (Found.Remainder)
    return formatv("the address is {0} past a multiple of {1}{2}",
                   Found.Remainder, Align, When);
  return formatv("the address moves by {0} bytes{1}", Found.Step, When);
}

bool isSharedBytes(const Region &R) {
  engine::TypeRef Element = R.Type;
  while (Element.is(ir::TypeKind::Array))
    Element = Element.element();
  return R.Memory == Space::Shared && R.Type.is(ir::TypeKind::Array) &&
         Element->Size == 1;
}

/// Without a cast, the types vouch for every index.
bool isVouchedFor(const Target &T, uint32_t Align) {
  return !promiseOf(T, Align) && !T.Address->Pattern.fixesRemainderBy(Align);
}

bool isKnownMultiple(const Target &T, uint32_t Align) {
  return T.Address->Pattern.fixesRemainderBy(Align) &&
         T.Address->Pattern.Residue % Align == 0;
}

bool isAligned(const Target &T, uint32_t Align) {
  return !T.Address || isVouchedFor(T, Align) || isKnownMultiple(T, Align);
}

class MisalignedCast : public Rule {
  Verdict check(const Access &Event, const Context &C) const override {
    const uint32_t Align = Event.Align;
    if (Event.By != Side::Device || Align == 1)
      return {};
    std::string Problem, Remedy;
    auto IsMisaligned = [&](const Target &T) {
      if (isAligned(T, Align))
        return false;
      // nvcc keeps an array of words in registers if every index is a constant.
      if (T.Memory == Space::Local && T.Offset->isConstant() &&
          T.Base->Type.is(ir::TypeKind::Array) &&
          T.Base->Type.element()->Size >= 4 && !C.Options.StrictAlignment)
        return false;
      if (std::optional<engine::Misalignment> Found =
              C.Known.misalignment(T, Align)) {
        Problem = describe(*Found, Align);
        Remedy = formatv("make the offset a multiple of {0}, or copy the bytes "
                         "with 'memcpy'",
                         Align);
        return true;
      }
      // nvcc over-aligns most variables, but not static arrays of shared bytes.
      const bool Declared =
          T.Base->Kind == Region::Variable || T.Base->Kind == Region::Global;
      const bool AtRisk = C.Options.StrictAlignment
                              ? Declared
                              : isSharedBytes(*T.Base) &&
                                    C.Known.layoutMayMisalign(*T.Base, Align);
      if (!AtRisk || T.Base->StandIn ||
          T.Base->Address->Pattern.fixesRemainderBy(Align) ||
          C.Known.addressWasTested(T))
        return false;
      Problem =
          formatv("{0} is only {1}-byte aligned", rules::describe(*T.Base),
                  T.Base->Address->Pattern.Modulus);
      Remedy = formatv("declare {0} with '__align__({1})'",
                       quoted(T.Base->Name), Align);
      return true;
    };
    if (!Event.Through.Address.bad(IsMisaligned))
      return Verdict::safeIf(llvm::all_of(Event.Through.Address.Targets,
                                          [&](const Target &T) {
                                            return T.isAbsent() ||
                                                   isAligned(T, Align);
                                          }),
                             Cause::UnknownValue);
    // The words are those of the last target that was judged.
    const Target &T =
        *llvm::find_if(llvm::reverse(Event.Through.Address.Targets),
                       [](const Target &Next) { return !Next.isAbsent(); });
    const Step *Cast = promiseOf(T, Align);
    return Warning(
               Cast ? Place{Cast->At, Cast->At.Where}
                    : placeOf(Event.At, Event.Through),
               formatv("{0} on the device needs {1}-byte alignment, but {2}",
                       Event.Type ? "access to " + quoted(Event.Type->Name)
                                  : "the access",
                       Align, Problem))
        .trace(Event.Through.Address, T, Event.At)
        .accessed(Event)
        .advise(Remedy);
  }

  Verdict check(const Demand &Event, const Context &C) const override {
    const uint32_t Align = Event.Align;
    if (Align == 1)
      return {};
    const Pointer &Address = Event.Given.Address;
    const Place Here = placeOf(Event.At, Event.Given);
    if (const Target *T = Address.bad([&](const Target &Next) {
          return C.Known.misalignment(Next, Align).has_value();
        }))
      return Warning(Here,
                     formatv("'{0}' needs {1}-byte alignment, but {2}",
                             Event.Api, Align,
                             describe(*C.Known.misalignment(*T, Align), Align)))
          .trace(Address, *T, Event.At)
          .advise(formatv("make the offset a multiple of {0}", Align));
    if (Event.Stride && *Event.Stride % Align != 0)
      return Warning(Here, formatv("'{0}' needs rows that are a multiple of "
                                   "{1} bytes apart, but they are {2} apart",
                                   Event.Api, Align, *Event.Stride))
          .advise(formatv("pad each row to a multiple of {0} bytes", Align));
    return Verdict::safeIf(llvm::all_of(Address.Targets,
                                        [&](const Target &T) {
                                          return T.isAbsent() ||
                                                 (T.Address &&
                                                  isKnownMultiple(T, Align));
                                        }),
                           Cause::UnknownValue);
  }
};

} // namespace

std::unique_ptr<Rule> createMisalignedCast() {
  return std::make_unique<MisalignedCast>();
}

} // namespace cuptr::rules
