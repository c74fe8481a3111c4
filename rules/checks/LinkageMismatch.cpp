// Files that disagree about a launcher, kernel or device variable.
#include "rules/core/Claims.h"
#include "rules/core/Rule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cuptr::rules {
namespace {

using engine::Entity;
using engine::SourceRef;
using engine::TypeRef;
using ir::TypeKind;

/// A symbol as one unit declares it.
struct View {
  View(const engine::Survey &Known, ir::SymbolRef Ref)
      : Module(Known.Whole.Units[Ref.Unit].Module),
        Symbol(Module->Symbols[Ref.Symbol]),
        Bound(*Known.Whole.Units[Ref.Unit].Entities[Ref.Symbol]),
        TouchesCuda(Known.SummaryOf[Bound].TouchesCuda) {}

  const ir::Module *Module;
  const ir::Symbol &Symbol;
  const Entity &Bound;
  const bool TouchesCuda;

  SourceRef where() const { return {Module, Symbol.Loc}; }
  TypeRef type(ir::TypeId Id) const { return {Module, Id}; }
  bool isVariable() const { return Symbol.Kind == ir::SymbolKind::Variable; }
  bool isCuda() const {
    return isVariable() ? Bound.isDeviceVariable() : TouchesCuda;
  }
  std::string name() const {
    return (isVariable()                                ? ""
            : Symbol.Runs == ir::ExecutionSpace::Kernel ? "kernel "
                                                        : "launcher ") +
           quoted(Symbol.Qualified);
  }
  std::string parameters() const { return parametersOf(Symbol, *Module); }
};

void noteIncludes(Warning &Found, SourceRef Where) {
  for (int Depth = 0; Where && Depth < 16; ++Depth) {
    const ir::File &File = Where.Module->Files[Where->File];
    Where.Id = File.IncludedAt;
    Found.note({Where}, quoted(llvm::sys::path::filename(File.Path)) +
                            " is included here");
  }
}

Warning conflict(Property::Fact Shows, llvm::StringRef Name, SourceRef Here,
                 SourceRef There, std::string Message, const char *AboutThere,
                 std::string Remedy) {
  Warning Found({{Here}, Here}, std::move(Message));
  noteIncludes(Found, Here);
  Found.note({There}, AboutThere);
  noteIncludes(Found, There);
  return Found.advise(std::move(Remedy))
      .claim(disagreement(Shows, Name, Here, There));
}

TypeKind classOf(TypeRef Type) {
  return Type.is(TypeKind::Bool) || Type.is(TypeKind::Pointer) ? TypeKind::Int
                                                               : Type->Kind;
}

/// Whether memory of one type, read as the other, would be misread.
bool areIncompatible(TypeRef A, TypeRef B) {
  return !A.is(TypeKind::Other) && !B.is(TypeKind::Other) &&
         (classOf(A) != classOf(B) ||
          (A->Size && B->Size && A->Size != B->Size));
}

/// Whether A has one more level of indirection than B, which points to numbers.
bool pointsToPointer(TypeRef A, TypeRef B) {
  return A.element().is(TypeKind::Pointer) &&
         (B.element().is(TypeKind::Float) ||
          (B.element().is(TypeKind::Int) && B.element()->Size != 8));
}

bool argumentsFit(const View &Use, const View &Definition) {
  if (Use.Symbol.Parameters.size() != Definition.Symbol.Parameters.size())
    return false;
  // A handle may be a pointer in one file and an integer in another, but if
  // that goes both ways, the parameters have changed places.
  bool PointerForInteger = false, IntegerForPointer = false;
  for (auto [Given, Taken] :
       llvm::zip(Use.Symbol.Parameters, Definition.Symbol.Parameters)) {
    const TypeRef A = Use.type(Given.Type), B = Definition.type(Taken.Type);
    // Integers of any width travel in the same registers.
    if (areIncompatible(A, B) &&
        !(classOf(A) == classOf(B) && classOf(A) == TypeKind::Int &&
          !A.is(TypeKind::Pointer) && !B.is(TypeKind::Pointer)))
      return false;
    if (A.is(TypeKind::Pointer) && B.is(TypeKind::Pointer) &&
        (pointsToPointer(A, B) || pointsToPointer(B, A)))
      return false;
    PointerForInteger |= A.is(TypeKind::Pointer) && B.is(TypeKind::Int);
    IntegerForPointer |= A.is(TypeKind::Int) && B.is(TypeKind::Pointer);
  }
  return !PointerForInteger || !IntegerForPointer;
}

std::optional<Warning> checkBinding(const View &Use, const View &Definition) {
  const char *Remedy = "declare it once, in a header that both files include";
  if (Use.isVariable()) {
    const TypeRef Declared = Use.type(Use.Symbol.Type),
                  Defined = Definition.type(Definition.Symbol.Type);
    const bool BothArrays =
        Declared.is(TypeKind::Array) && Defined.is(TypeKind::Array);
    if (!Definition.isVariable() ||
        !(BothArrays ? areIncompatible(Declared.element(), Defined.element())
                     : areIncompatible(Declared, Defined)))
      return {};
    return conflict(
        Property::TypesDiffer, Use.Symbol.Qualified, Use.where(),
        Definition.where(),
        formatv("device variable {0} is declared as {1}, but defined as {2}",
                Use.name(), quoted(Declared->Name), quoted(Defined->Name)),
        "defined here", Remedy);
  }

  // A file that cannot launch a kernel declares it for its address alone.
  if (Definition.Symbol.Runs == ir::ExecutionSpace::Kernel &&
      Use.Symbol.Runs != ir::ExecutionSpace::Kernel && Use.Bound.AddressTaken)
    return {};
  // In C, `f()` says nothing about the parameters.
  if (!Use.Symbol.ExternC ||
      (Use.Symbol.Parameters.empty() &&
       llvm::StringRef(Use.Module->Path).ends_with(".c")) ||
      argumentsFit(Use, Definition))
    return {};
  return conflict(
      Property::TypesDiffer, Use.Symbol.Qualified, Use.where(),
      Definition.where(),
      formatv("{0} is declared with the parameters {1}, but defined with {2}",
              Definition.name(), Use.parameters(), Definition.parameters()),
      "defined here; with C linkage, the linker does not notice", Remedy);
}

std::optional<Warning> checkNearMiss(const engine::Survey &Known,
                                     const View &Use, const View &Definition) {
  if (Use.isVariable() || Definition.isVariable() || Use.Symbol.Method ||
      Use.Symbol.Link == ir::Linkage::Weak)
    return {};
  auto LinkageOf = [](const View &Of) {
    return Of.Symbol.ExternC ? "C" : "C++";
  };
  // An overload that is in use may well have a sibling in a file that we have
  // not seen.
  const bool InUse =
      llvm::any_of(Known.Whole.Linked.Bindings, [&](const ir::Binding &Other) {
        return &View(Known, Other.To).Symbol == &Definition.Symbol;
      });
  if (Use.Symbol.ExternC != Definition.Symbol.ExternC &&
      (Use.Symbol.Parameters.size() == Definition.Symbol.Parameters.size() ||
       !InUse))
    return conflict(
        Property::Undefined, Use.Symbol.Qualified, Use.where(),
        Definition.where(),
        formatv(
            "{0} is declared with {1} linkage, but defined with {2} linkage",
            Definition.name(), LinkageOf(Use), LinkageOf(Definition)),
        "defined here", "use 'extern \"C\"' in both places or in neither");
  if (InUse || !Known.Whole.Main || Use.parameters() == Definition.parameters())
    return {};
  return conflict(
      Property::Undefined, Use.Symbol.Qualified, Use.where(),
      Definition.where(),
      formatv("{0} is declared with the parameters {1}, but defined with {2}",
              Definition.name(), Use.parameters(), Definition.parameters()),
      "defined here", "declare it once, in a header that both files include");
}

/// A constant or a table with an initialiser does not wait for the host.
bool hasValues(const Entity &Variable) {
  if (Variable.HostBody && Variable->Const)
    return true;
  return Variable.HostBody &&
         Variable.type(Variable->Type).is(TypeKind::Array) &&
         llvm::any_of(Variable.HostBody->load().Code, [](const ir::Instr &I) {
           return I.Kind == ir::Op::Opaque ||
                  (I.Kind == ir::Op::Const && I.Imm != 0) ||
                  I.Kind == ir::Op::Unknown;
         });
}

/// One file transfers its copy of a device variable, and kernels use another's.
void checkSplitVariables(const engine::Survey &Known,
                         std::vector<Warning> &Found) {
  llvm::StringMap<const Entity *> DeviceOnly;
  for (const Entity &Variable : Known.Whole.Entities)
    if (Variable.isDeviceVariable() && Variable->Defined &&
        Variable.UsedOnDevice && !Variable.NamedOnHost && !hasValues(Variable))
      DeviceOnly.try_emplace(Variable->Qualified, &Variable);
  for (const Entity &Variable : Known.Whole.Entities) {
    const Entity *Other = Variable.isDeviceVariable()
                              ? DeviceOnly.lookup(Variable->Qualified)
                              : nullptr;
    auto IsUnread = [&](const Entity *Copy) {
      return llvm::any_of(Copy->In->Module->UnreadNames,
                          [&](const ir::UnreadName &Unread) {
                            return Unread.Name == Copy->name();
                          });
    };
    if (!Other || Other->In == Variable.In || !Variable->Defined ||
        !Variable.NamedOnHost || Variable.UsedOnDevice || IsUnread(&Variable) ||
        IsUnread(Other))
      continue;
    auto FileOf = [](const Entity &Copy) {
      return quoted(llvm::sys::path::filename(Copy.In->Module->Path));
    };
    Found.push_back(conflict(
        Property::SeveralCopies, Variable->Qualified, Variable.where(),
        Other->where(),
        formatv("each file has its own {0}: the host transfers that of {1}, "
                "but kernels use that of {2}",
                quoted(Variable.name()), FileOf(Variable), FileOf(*Other)),
        "the kernels' copy is declared here",
        "transfer it in the file that has the kernels, or define it once and "
        "build with -rdc=true"));
  }
}

class LinkageMismatch : public Rule {
  std::vector<Warning> check(const engine::Survey &Known) const override {
    std::vector<Warning> Found;
    auto Each = [&](llvm::ArrayRef<ir::Binding> Pairs, auto Check) {
      for (const auto &[From, To] : Pairs)
        if (const View Definition(Known, To); Definition.isCuda())
          if (std::optional<Warning> Next =
                  Check(View(Known, From), Definition))
            Found.push_back(std::move(*Next));
    };
    Each(Known.Whole.Linked.Bindings, checkBinding);
    Each(Known.Whole.Linked.NearMisses,
         [&](const View &Use, const View &Definition) {
           return checkNearMiss(Known, Use, Definition);
         });
    // One included file is one mistake, however much it defines.
    llvm::StringSet<> Repeated;
    Each(Known.Whole.Linked.Duplicates,
         [&](const View &Second, const View &First) -> std::optional<Warning> {
           // Without -rdc, device variables and functions are private to each
           // file.
           if (First.isVariable() ||
               First.Symbol.Runs == ir::ExecutionSpace::Device ||
               !Second.where() ||
               !Repeated.insert(Second.Module->Files[Second.where()->File].Path)
                    .second)
             return {};
           return conflict(
               Property::Duplicated, Second.Symbol.Qualified, Second.where(),
               First.where(),
               formatv("{0} is defined in both '{1}' and '{2}'", First.name(),
                       llvm::sys::path::filename(First.Module->Path),
                       llvm::sys::path::filename(Second.Module->Path)),
               "the other definition is here",
               "define it in one file, and include only a declaration "
               "elsewhere");
         });
    checkSplitVariables(Known, Found);
    return Found;
  }
};

} // namespace

std::unique_ptr<Rule> createLinkageMismatch() {
  return std::make_unique<LinkageMismatch>();
}

} // namespace cuptr::rules
