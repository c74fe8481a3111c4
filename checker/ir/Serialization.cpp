#include "checker/ir/Serialization.h"

#include "checker/ir/Verify.h"

#include "llvm/Support/LEB128.h"
#include "llvm/Support/MathExtras.h"
#include <type_traits>

using namespace llvm;

namespace cuptr::ir {
namespace {

template <typename T, typename U>
concept Is = std::is_same_v<std::remove_const_t<T>, U>;

// Each record's layout is listed once, and serves both directions.
void fields(auto &IO, Is<File> auto &F) { IO(F.Path, F.System, F.IncludedAt); }
void fields(auto &IO, Is<Loc> auto &L) {
  IO(L.File, L.Line, L.Column, L.Offset, L.Length, L.Spelled);
}
void fields(auto &IO, Is<Field> auto &F) { IO(F.Name, F.Offset, F.Type); }
void fields(auto &IO, Is<Hook> auto &H) { IO(H.Kind, H.Function); }
void fields(auto &IO, Is<Type> auto &T) {
  IO(T.Kind, T.Signed, T.Reference, T.ConstPointee, T.Trivial, T.Union, T.Align,
     T.Size, T.Name, T.Tag, T.Element, T.Fields, T.Arguments, T.Hooks);
}
void fields(auto &IO, Is<Member> auto &M) { IO(M.Name, M.Class, M.Sealed); }
void fields(auto &IO, Is<Parameter> auto &P) { IO(P.Name, P.Type); }
void fields(auto &IO, Is<VirtualEntry> auto &E) {
  IO(E.Key, E.Function, E.Subobject, E.Overrider);
}
void fields(auto &IO, Is<Symbol> auto &S) {
  IO(S.Name, S.Qualified, S.Kind, S.Link, S.Runs, S.Lives, S.Defined, S.ExternC,
     S.Library, S.Exposed, S.Const, S.Method, S.Broken, S.DynamicInit, S.Align,
     S.Type, S.Loc, S.Body, S.DeviceBody, S.Parameters, S.Entries);
}
void fields(auto &IO, Is<Argument> auto &A) {
  IO(A.Value, A.Type, A.Loc, A.Extent, A.Defaulted);
}
void fields(auto &IO, Is<Instr> auto &I) {
  IO(I.Kind, I.Sub, I.Align, I.Type, I.A, I.B, I.Ref, I.Loc, I.FirstArgument,
     I.NumArguments, I.Imm);
}
void fields(auto &IO, Is<LocalVariable> auto &L) {
  IO(L.Name, L.Type, L.Align, L.Loc, L.InMemory);
}
void fields(auto &IO, Is<Function> auto &F) {
  IO(F.Symbol, F.ArchDependent, F.Locals, F.Code, F.Arguments, F.Blocks);
}
void fields(auto &IO, Is<FunctionTable::Entry> auto &E) {
  IO(E.Symbol, E.ArchDependent, E.Offset, E.Size);
}
void fields(auto &IO, Is<Module> auto &M) {
  IO(M.Path, M.QueriesPageableAccess, M.Files, M.Locs, M.Types, M.Members,
     M.Strings, M.Symbols, M.UnreadNames);
  // Last, as FunctionTable::Storage counts from the end.
  M.Functions.transfer(IO);
}
void fields(auto &IO, Is<LinkName> auto &N) {
  IO(N.Name, N.Qualified, N.Symbol, N.Weak);
}
void fields(auto &IO, Is<UnitSummary> auto &S) {
  IO(S.HasMain, S.Definitions, S.References, S.KernelNames);
}

class Writer {
public:
  void operator()(const auto &...Items) { (put(Items), ...); }

  std::string Bytes;

private:
  void number(int64_t Value) {
    uint8_t Buffer[10];
    for (const uint8_t Byte : ArrayRef(Buffer, encodeSLEB128(Value, Buffer)))
      Bytes.push_back(static_cast<char>(Byte));
  }
  template <typename T> void put(const T &Item) {
    if constexpr (std::is_same_v<T, uint32_t>)
      number(static_cast<int32_t>(Item)); // None takes one byte.
    else if constexpr (std::is_scalar_v<T>)
      number(static_cast<int64_t>(Item));
    else
      fields(*this, Item);
  }
  void put(const std::string &Text) {
    put(Text.size());
    Bytes += Text;
  }
  template <typename T> void put(const std::vector<T> &Items) {
    put(Items.size());
    for (const T &Item : Items)
      put(Item);
  }
};

class Reader {
public:
  explicit Reader(StringRef Bytes) : Rest(Bytes) {}
  void operator()(auto &...Items) { (get(Items), ...); }
  bool succeeded() const { return !Failed && Rest.empty(); }

private:
  int64_t number() {
    if (Rest.empty() || Rest.bytes_begin()[0] >= 0x80)
      return longNumber();
    const int64_t Value = SignExtend64<7>(Rest.bytes_begin()[0]);
    Rest = Rest.drop_front();
    return Value;
  }
  LLVM_ATTRIBUTE_NOINLINE int64_t longNumber() {
    const char *Problem = nullptr;
    unsigned Length = 0;
    int64_t Value =
        decodeSLEB128(Rest.bytes_begin(), &Length, Rest.bytes_end(), &Problem);
    Failed |= Problem != nullptr;
    Rest = Failed ? "" : Rest.drop_front(Length);
    return Value;
  }
  /// Every item takes a byte at least, which bounds a count.
  size_t count() {
    auto Count = static_cast<size_t>(number());
    Failed |= Count > Rest.size();
    return Failed ? 0 : Count;
  }
  template <typename T> void get(T &Item) {
    if constexpr (std::is_scalar_v<T>)
      Item = static_cast<T>(number());
    else
      fields(*this, Item);
  }
  void get(std::string &Text) {
    size_t Length = count();
    Text = Rest.take_front(Length);
    Rest = Rest.drop_front(Length);
  }
  template <typename T> void get(std::vector<T> &Items) {
    size_t Count = count();
    Items.reserve(std::min<size_t>(Count, 4096));
    while (Items.size() < Count && !Failed)
      get(Items.emplace_back());
    Items.shrink_to_fit();
  }

  StringRef Rest;
  bool Failed = false;
};

template <typename T> Expected<T> read(StringRef Bytes) {
  T Result;
  Reader In(Bytes);
  In(Result);
  if (!In.succeeded())
    return createStringError("the IR is cut short or damaged");
  return Result;
}

std::string write(const auto &Value) {
  Writer Out;
  Out(Value);
  return std::move(Out.Bytes);
}

} // namespace

std::string serialise(const Module &M) { return write(M); }
std::string serialise(const Function &F) { return write(F); }
std::string serialise(const UnitSummary &Summary) { return write(Summary); }

std::optional<Function> readFunction(StringRef Bytes) {
  return expectedToOptional(read<Function>(Bytes));
}

Expected<Module> readModule(StringRef Bytes) {
  Expected<Module> M = read<Module>(Bytes);
  if (M && !isWellFormed(*M))
    return createStringError("the IR is malformed");
  return M;
}

Expected<UnitSummary> readSummary(StringRef Bytes) {
  return read<UnitSummary>(Bytes);
}

} // namespace cuptr::ir
