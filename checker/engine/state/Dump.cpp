#include "checker/engine/state/Dump.h"

#include "checker/engine/program/Program.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::engine {

std::string toString(SourceRef Where) {
  if (!Where)
    return "?";
  return formatv("{0}:{1}",
                 sys::path::filename(Where.Module->Files[Where->File].Path),
                 Where->Line);
}

std::string toString(const Loss &Why) {
  std::string Text = nameOf(Why.Why);
  if (!Why.Subject.empty())
    Text += formatv(" '{0}'", Why.Subject);
  return Why.Where ? Text + " at " + toString(Why.Where) : Text;
}

static std::string toString(const Poly *Number) {
  if (const std::optional<int64_t> Exact = Number->exactValue())
    return std::to_string(*Exact);
  auto Bound = [](int64_t Value) {
    return Value == Range::Min || Value == Range::Max ? ""
                                                      : std::to_string(Value);
  };
  std::string Text =
      "[" + Bound(Number->Bounds.Lo) + ".." + Bound(Number->Bounds.Hi) + "]";
  if (Number->Pattern.Modulus > 1)
    Text += formatv(" ({0} mod {1})", Number->Pattern.Residue,
                    Number->Pattern.Modulus);
  return Text;
}

static std::string toString(const Target &T) {
  if (T.Kinds.has(Space::Unknown))
    return "unknown (" + toString(T.Why ? *T.Why : Loss()) + ")";
  SmallVector<StringRef, 2> Kinds;
  for (unsigned Kind = 0; Kind <= static_cast<unsigned>(Space::Unset); ++Kind)
    if (T.Kinds.has(static_cast<Space>(Kind)))
      Kinds.push_back(nameOf(static_cast<Space>(Kind)));
  std::string Text = join(Kinds, " or ");
  if (!T.Base || T.isAbsent())
    return Text;
  if (!T.Base->Name.empty())
    Text +=
        formatv(" '{0}' at {1}", T.Base->Name, toString(T.Base->Origin.Where));
  if (T.Offset->exactValue() != 0)
    Text += " +" + toString(T.Offset);
  if (T.size())
    Text += ", " + toString(T.size()) + " bytes";
  if (T.Base->Inferred)
    Text += ", inferred";
  if (T.Now->Life.ReleasedWhen != Never)
    Text += T.Released ? ", released" : ", perhaps released";
  if (T.Now->Lost.Why)
    Text += ", escaped (" + toString(*T.Now->Lost.Why) + ")";
  return Text;
}

std::string toString(const Pointer &Address) {
  return join(
      map_range(Address.Targets, [](const Target &T) { return toString(T); }),
      " | ");
}

static std::string toString(Memory &Mem, const State &S, const Value *V) {
  if (V->holdsPointer())
    return toString(Mem.resolve(S, V));
  return V->isOpaque() ? "unknown"
                       : join(map_range(V->Alternatives,
                                        [](const Alternative &A) {
                                          return toString(A.Number);
                                        }),
                              " | ");
}

std::string dumpState(Memory &Mem, const State &S, Site At,
                      ArrayRef<ir::LocalVariable> Locals) {
  std::string Text = "state at " + toString(At.Where);
  for (const Activation *Frame = At.Stack; Frame; Frame = Frame->Caller)
    Text += formatv(" {0} {1}", Frame == At.Stack ? "in" : "<",
                    Frame->Function->name());
  Text += '\n';
  for (auto [Local, Held] : zip(Locals, S.Slots)) {
    if (!Held || Local.Name.empty())
      continue;
    if (!Local.InMemory) {
      Text += formatv("  {0} = {1}\n", Local.Name, toString(Mem, S, Held));
      continue;
    }
    Held->forEachRegion([&](const Region &R) {
      if (const Loss *Why = S.statusOf(R).Lost.Why) {
        Text +=
            formatv("  {0} has escaped ({1})\n", Local.Name, toString(*Why));
        return;
      }
      for (const Stretch &Part : Mem.view(S, R).Stretches) {
        if (Part.Begin < 0 || (Part.Kind != Stretch::Scalar && !Part.Why))
          continue;
        const std::vector<Subobject> Inside = subobjectsAt(R.Type, Part.Begin);
        Text += formatv("  {0}{1} = {2}\n", Local.Name,
                        Inside.empty() ? formatv("+{0}", Part.Begin).str()
                                       : Inside.back().Path,
                        Part.Why ? "unknown (" + toString(*Part.Why) + ")"
                                 : toString(Mem, S, Part.Held));
      }
    });
  }
  return Text;
}

} // namespace cuptr::engine
