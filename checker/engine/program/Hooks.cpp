#include "checker/engine/program/Hooks.h"

using namespace llvm;
using cuptr::ir::Hook;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

bool isRvalue(TypeRef Type) {
  return Type && (!Type->Reference || StringRef(Type->Name).ends_with("&&"));
}

bool startsWith(TypeRef Class, TypeRef Base) {
  return Class->Name == Base->Name ||
         any_of(Class->Fields, [&](const ir::Field &F) {
           return F.Name.empty() && F.Offset == 0 &&
                  startsWith(Class.other(F.Type), Base);
         });
}

TypeRef elementOfContainer(TypeRef Container) {
  const TypeRef Element =
      Container->Arguments.size() < 2
          ? TypeRef()
          : Container.argument(Container->Arguments.size() - 1).argument(0);
  const bool IsPair = Element && Element->Tag == "std::pair" &&
                      Element.argument(1) && Element.argument(0)->Size &&
                      Element.argument(1)->Size;
  return Element && (Element->Size || IsPair) ? Element : TypeRef();
}

int64_t offsetOfSecond(TypeRef Pair) {
  return static_cast<int64_t>(
      alignTo(Pair.argument(0)->Size, Pair.argument(1)->Align));
}

namespace {
enum Fit : uint8_t {
  Impossible,
  UserConversion,
  Converted,
  Alike,
  Same,
  Exact
};
} // namespace

static Fit fitOf(TypeRef Given, TypeRef Parameter) {
  if (!Given)
    return UserConversion;
  const TypeRef Have = Given.referent(), Wanted = Parameter.referent();
  if (Have->Name == Wanted->Name) {
    if (!Parameter->Reference)
      return Exact;
    const bool IsConst = Given->Reference && Given->ConstPointee;
    const bool SameCategory = isRvalue(Given) == isRvalue(Parameter);
    if (SameCategory && IsConst == Parameter->ConstPointee)
      return Exact;
    return Parameter->ConstPointee && !isRvalue(Parameter) ? Same : Impossible;
  }
  if (Have.is(TypeKind::Record) || Wanted.is(TypeKind::Record))
    return startsWith(Have, Wanted) ? Alike : UserConversion;
  const bool IsAddress = Have.is(TypeKind::Pointer) ||
                         Have.is(TypeKind::Array) || Have.is(TypeKind::Other);
  if (IsAddress || Wanted.is(TypeKind::Pointer))
    return IsAddress && Wanted.is(TypeKind::Pointer) ? Alike : Impossible;
  return Have->Kind == Wanted->Kind ? Alike : Converted;
}

const Entity *chooseHook(const Program &Whole, TypeRef Class, Hook::Role Role,
                         ArrayRef<TypeRef> Arguments) {
  const Entity *Best = nullptr;
  int BestScore = -1;
  for (const Hook &Candidate : Class->Hooks) {
    const Entity &Function =
        *Whole.unitOf(Class.Module).Entities[Candidate.Function];
    const bool Copies = Candidate.Kind == Hook::CopyConstructor ||
                        Candidate.Kind == Hook::MoveConstructor;
    const auto Parameters =
        ArrayRef(Function->Parameters).drop_front(Function->Method);
    if ((Copies ? Hook::Constructor : Candidate.Kind) != Role ||
        Parameters.size() != Arguments.size())
      continue;
    // The overload that a library class would use may not be among its hooks.
    const Fit Least = Copies || Class->Library ? Alike : UserConversion;
    int Score = 0;
    for (auto [Given, Parameter] : zip(Arguments, Parameters)) {
      const Fit Next = fitOf(Given, Function.type(Parameter.Type));
      Score = Score < 0 || (Given && Next < Least) ? -1 : Score + Next;
    }
    if (Score >= 0 && Score >= BestScore)
      Best = Score > BestScore ? &Function : nullptr;
    BestScore = std::max(BestScore, Score);
  }
  return Best;
}

} // namespace cuptr::engine
