#include "checker/engine/models/Models.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace cuptr::engine;

namespace {

/// A list that may be written as its single item.
template <typename T> struct OneOrMany {
  std::vector<T> &Items;
};

/// The row being read, whose `params` its formulas are checked against.
struct Reading {
  const Model *Row = nullptr;
};

/// The `*` and `[]` of an operator's name are not wildcards.
bool isPattern(StringRef Name) {
  return Name.take_front(Name.find("operator")).find_first_of("*[{") !=
         StringRef::npos;
}

bool parseFactor(StringRef &Text, Formula::Factor &Result) {
  auto Identifier = [&] {
    const StringRef Word =
        Text.take_while([](char C) { return isAlnum(C) || C == '_'; });
    Text = Text.drop_front(Word.size());
    return Word.str();
  };
  Text = Text.ltrim();
  Result.Dereferenced = Text.consume_front("*");
  if (!Result.Dereferenced && !Text.consumeInteger(10, Result.Number))
    return true;
  Result.Name = Identifier();
  while (Text.consume_front("->") || Text.consume_front("."))
    if (Result.Fields.emplace_back(Identifier()).empty())
      return false;
  return !Result.Name.empty();
}

bool parseFormula(StringRef Text, Formula &Result) {
  do {
    Result.Products.emplace_back();
    do {
      if (!parseFactor(Text, Result.Products.back().emplace_back()))
        return false;
      Text = Text.ltrim();
    } while (Text.consume_front("*"));
  } while (Text.consume_front("+"));
  return Text.empty();
}

} // namespace

LLVM_YAML_IS_SEQUENCE_VECTOR(Model)
LLVM_YAML_IS_SEQUENCE_VECTOR(Formula)

namespace llvm::yaml {

template <typename T> struct PolymorphicTraits<OneOrMany<T>> {
  static NodeKind getKind(const OneOrMany<T> &) { return NodeKind::Sequence; }
  static T &getAsScalar(OneOrMany<T> &List) {
    return List.Items.emplace_back();
  }
  static std::vector<T> &getAsSequence(OneOrMany<T> &List) {
    return List.Items;
  }
  static std::vector<T> &getAsMap(OneOrMany<T> &List) { return List.Items; }
};

template <typename T>
static void mapList(IO &In, const char *Key, std::vector<T> &Items) {
  OneOrMany<T> List{Items};
  In.mapOptional(Key, List);
}

template <> struct ScalarTraits<Formula> {
  static void output(const Formula &, void *, raw_ostream &) {}
  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
  static StringRef input(StringRef Text, void *Context, Formula &Result) {
    if (!parseFormula(Text, Result))
      return "expected a parameter, '*parameter', 'parameter->field', a "
             "number, or "
             "sums and products of these";
    const std::vector<std::string> &Params =
        static_cast<Reading *>(Context)->Row->Params;
    for (const auto &Product : Result.Products)
      for (const Formula::Factor &Factor : Product)
        if (!Params.empty() && !is_contained(Params, Factor.Name) &&
            !is_contained({"", "this", "return", "unknown"},
                          StringRef(Factor.Name)))
          return "this names something that is not in the row's 'params'";
    return {};
  }
};

template <> struct ScalarEnumerationTraits<Space> {
  static void enumeration(IO &In, Space &Memory) {
    In.enumCase(Memory, "pageable", Space::Pageable);
    In.enumCase(Memory, "pinned", Space::Pinned);
    In.enumCase(Memory, "managed", Space::Managed);
    In.enumCase(Memory, "device", Space::Device);
    In.enumCase(Memory, "unknown", Space::Unknown);
  }
};

template <> struct ScalarEnumerationTraits<Expectation> {
  static void enumeration(IO &In, Expectation &Memory) {
    In.enumCase(Memory, "host", Expectation::Host);
    In.enumCase(Memory, "device", Expectation::Device);
    In.enumCase(Memory, "any", Expectation::Any);
  }
};

template <> struct MappingTraits<Allocation> {
  static void mapping(IO &In, Allocation &Effect) {
    In.mapRequired("into", Effect.Into);
    In.mapRequired("memory", Effect.Memory);
    In.mapOptional("bytes", Effect.Bytes);
    In.mapOptional("align", Effect.Align);
    In.mapOptional("zeroed", Effect.Zeroed);
    In.mapOptional("pitch", Effect.Pitch);
    In.mapOptional("rows", Effect.Rows);
    mapList(In, "released-by", Effect.ReleasedBy);
  }
  static std::string validate(IO &, Allocation &Effect) {
    return isPowerOf2_32(Effect.Align) ? "" : "'align' must be a power of two";
  }
};

template <> struct MappingTraits<Model::ReleaseEffect> {
  static void mapping(IO &In, Model::ReleaseEffect &Effect) {
    In.mapRequired("pointer", Effect.Pointer);
    In.mapOptional("as", Effect.As);
  }
};

template <> struct MappingTraits<Model::AssignEffect> {
  static void mapping(IO &In, Model::AssignEffect &Effect) {
    In.mapRequired("into", Effect.Into);
    In.mapRequired("value", Effect.Value);
  }
};

template <> struct MappingTraits<Model::CopyEffect> {
  static void mapping(IO &In, Model::CopyEffect &Effect) {
    In.mapOptional("to", Effect.To);
    In.mapOptional("from", Effect.From);
    In.mapOptional("bytes", Effect.Bytes);
    In.mapOptional("kind", Effect.Kind);
    In.mapOptional("to-memory", Effect.ToMemory);
    In.mapOptional("from-memory", Effect.FromMemory);
    In.mapOptional("to-symbol", Effect.ToSymbol);
    In.mapOptional("from-symbol", Effect.FromSymbol);
    In.mapOptional("offset", Effect.Offset);
    In.mapOptional("rows", Effect.Rows);
    In.mapOptional("to-pitch", Effect.ToPitch);
    In.mapOptional("from-pitch", Effect.FromPitch);
    In.mapOptional("optional", Effect.Optional);
    In.mapOptional("direct", Effect.Direct);
  }
};

template <> struct MappingTraits<Model::FillEffect> {
  static void mapping(IO &In, Model::FillEffect &Effect) {
    In.mapRequired("pointer", Effect.Pointer);
    In.mapOptional("value", Effect.Value);
    In.mapOptional("bytes", Effect.Bytes);
    In.mapOptional("memory", Effect.Memory);
    In.mapOptional("rows", Effect.Rows);
    In.mapOptional("pitch", Effect.Pitch);
    In.mapOptional("direct", Effect.Direct);
  }
};

template <> struct MappingTraits<Model::SymbolEffect> {
  static void mapping(IO &In, Model::SymbolEffect &Effect) {
    In.mapRequired("symbol", Effect.Symbol);
    In.mapOptional("address-into", Effect.AddressInto);
    In.mapOptional("size-into", Effect.SizeInto);
  }
};

template <> struct MappingTraits<Model::LaunchEffect> {
  static void mapping(IO &In, Model::LaunchEffect &Effect) {
    In.mapRequired("kernel", Effect.Kernel);
    In.mapOptional("params", Effect.Params);
    In.mapOptional("extra", Effect.Extra);
    mapList(In, "grid", Effect.Grid);
    mapList(In, "block", Effect.Block);
  }
};

template <> struct MappingTraits<Model::ScalarsEffect> {
  static void mapping(IO &In, Model::ScalarsEffect &Effect) {
    In.mapRequired("handle", Effect.Handle);
    mapList(In, "reads", Effect.Reads);
    mapList(In, "writes", Effect.Writes);
  }
};

template <> struct MappingTraits<Model::PointerModeEffect> {
  static void mapping(IO &In, Model::PointerModeEffect &Effect) {
    In.mapRequired("handle", Effect.Handle);
    In.mapRequired("device", Effect.Device);
  }
};

template <> struct MappingTraits<Model> {
  static void mapping(IO &In, Model &Row) {
    static_cast<Reading *>(In.getContext())->Row = &Row;
    mapList(In, "name", Row.Names);
    mapList(In, "params", Row.Params);
    mapList(In, "status-type", Row.StatusTypes);
    In.mapOptional("only-if", Row.OnlyIf);
    In.mapOptional("returns", Row.Returns);
    In.mapOptional("deferred", Row.Deferred);
    In.mapOptional("handler", Row.HandlerName);
    In.mapOptional("allocate", Row.Allocate);
    In.mapOptional("release", Row.Release);
    In.mapOptional("register", Row.Register);
    In.mapOptional("unregister", Row.Unregister);
    In.mapOptional("assign", Row.Assign);
    In.mapOptional("copy", Row.Copy);
    In.mapOptional("fill", Row.Fill);
    In.mapOptional("symbol", Row.Symbol);
    In.mapOptional("launch", Row.Launch);
    In.mapOptional("scalars", Row.Scalars);
    In.mapOptional("create-handle", Row.CreateHandle);
    In.mapOptional("set-pointer-mode", Row.SetPointerMode);
    mapList(In, "reads", Row.Reads);
    mapList(In, "writes", Row.Writes);
    mapList(In, "atomic", Row.Atomic);
    mapList(In, "device-reads", Row.DeviceReads);
    mapList(In, "device-writes", Row.DeviceWrites);
    mapList(In, "device-tables", Row.DeviceTables);
    mapList(In, "inspects", Row.Inspects);
    mapList(In, "keeps", Row.Keeps);
    mapList(In, "ignores", Row.Ignores);
  }
  static std::string validate(IO &, Model &Row) {
    if (Row.Names.empty() && Row.StatusTypes.empty())
      return "a row needs a 'name'";
    for (const std::string &Name : Row.Names)
      if (isPattern(Name))
        if (Expected<GlobPattern> Pattern = GlobPattern::create(Name, 1024);
            !Pattern)
          return "'" + Name +
                 "' is not a valid pattern: " + toString(Pattern.takeError());
    if (!Row.HandlerName.empty() && !(Row.Run = findHandler(Row.HandlerName)))
      return "there is no handler named '" + Row.HandlerName + "'";
    return "";
  }
};

} // namespace llvm::yaml

namespace cuptr::engine {

std::optional<size_t> Model::position(StringRef Name,
                                      const ir::Symbol &Callee) const {
  if (Params.empty() || Name == "this") {
    auto Found = find_if(Callee.Parameters, [&](const ir::Parameter &P) {
      return P.Name == Name;
    });
    return Found == Callee.Parameters.end()
               ? std::nullopt
               : std::optional<size_t>(Found - Callee.Parameters.begin());
  }
  auto Found = llvm::find(Params, Name);
  return Found == Params.end()
             ? std::nullopt
             : std::optional<size_t>(Found - Params.begin() + Callee.Method);
}

Error Models::load(StringRef Text, StringRef FileName, bool FromUser) {
  std::string Problem;
  auto Record = [](const SMDiagnostic &Diagnostic, void *Context) {
    if (auto &First = *static_cast<std::string *>(Context); First.empty())
      First = (Twine(Diagnostic.getLineNo()) + ": " + Diagnostic.getMessage())
                  .str();
  };
  Reading Context;
  std::vector<Model> Rows;
  yaml::Input In(Text, &Context, Record, &Problem);
  In >> Rows;
  if (In.error())
    return createStringError(
        FileName + ":" +
        (Problem.empty() ? "1: expected a list of rows" : Problem));
  for (Model &Row : Rows) {
    Row.FromUser = FromUser;
    const auto Shared = std::make_shared<const Model>(std::move(Row));
    StatusTypes.insert_range(Shared->StatusTypes);
    for (const StringRef Name : Shared->Names) {
      if (FromUser)
        UserNames.push_back({Name.str(), FileName.str()});
      if (!isPattern(Name))
        Exact[Name] = Shared;
      else
        Patterns.emplace_back(cantFail(GlobPattern::create(Name, 1024)),
                              Shared);
    }
  }
  return Error::success();
}

Space memoryOfAllocator(TypeRef Allocator) {
  return StringSwitch<Space>(Allocator->Tag)
      .Case("std::allocator", Space::Pageable)
      .Case("thrust::device_allocator", Space::Device)
      .Default(Space::Unknown);
}

StringRef Models::plainName(StringRef Name) {
  for (const StringRef Suffix : {"_ptsz", "_ptds", "_64", "_v2", "_v3", "_v4"})
    Name.consume_back(Suffix);
  return Name;
}

bool Models::fits(StringRef Name, StringRef QualifiedName) {
  const StringRef Plain = plainName(QualifiedName);
  return isPattern(Name)
             ? cantFail(GlobPattern::create(Name, 1024)).match(Plain)
             : Name == QualifiedName || Name == Plain;
}

const Model *Models::find(StringRef QualifiedName) const {
  const StringRef Name = plainName(QualifiedName);
  for (const StringRef Candidate : {QualifiedName, Name})
    if (auto Found = Exact.find(Candidate); Found != Exact.end())
      return Found->second.get();
  for (const auto &[Pattern, Row] : reverse(Patterns))
    if (Pattern.match(Name))
      return Row.get();
  return nullptr;
}

} // namespace cuptr::engine
