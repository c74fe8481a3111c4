#include "checker/engine/pointsto/Builder.h"

#include <set>

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine::pointsto {

bool Tags::mayBeTag(const Member &Field, TypeRef Type) {
  if (Type.is(TypeKind::Pointer))
    return !Field.Library && Type.element().is(TypeKind::Other);
  // A large class has too many numbers to try each.
  return Field.MayDescribePointer ||
         (!Field.Library && Scalar::of(Type).IsFlag);
}

void Tags::noteWrite(const Member &Field, const Instance &By, ir::Reg At,
                     ir::Reg Address, NodeId Value) {
  Writes &Own = Pointers[&Field][&By];
  Own.Where.emplace_back(At, Address);
  Own.Values.push_back(Value);
}

void Tags::noteTagStore(const Member &Field, int64_t Offset, TypeRef Type,
                        const Instance &By) {
  Candidate &Found = ByClass[Field.Class][&Field];
  Found.Described.Field = &Field;
  Found.Described.Offset = Offset;
  Found.Described.Type = Scalar::of(Type);
  Found.Described.Setters.insert(By.Function);
  Found.Stores.insert(&By);
}

namespace {

/// What a member holds for each of a tag's values.
class Holdings {
public:
  void add(TagSet Values, const Pointees &Held) {
    if (Values == AnyTag)
      return Always.join(Held);
    for (auto [Bit, Own] : enumerate(ByValue))
      if (Values >> Bit & 1)
        Own.join(Held);
  }
  /// The tag changes, and the pointer stays.
  void carry(TagSet From, TagSet To, size_t Bits) {
    for (size_t Bit = 0; Bit < Bits; ++Bit)
      if (From >> Bit & 1)
        add(To, Pointees(ByValue[Bit]));
  }
  Pointees at(size_t Bit, bool IsCallback) const {
    Pointees Held = ByValue[Bit];
    // Whoever installs a callback sets up its object. Other code that pins the
    // member is taken to serve other objects.
    const Space Own = Held.memory();
    if (!IsCallback || Own == Space::Unknown || Always.Why ||
        !Always.Kinds.isWithin({Own, Space::Pinned, Space::Null}))
      Held.join(Always);
    else if (Always.Kinds.has(Own))
      Held.loosen(Always);
    return Held;
  }

private:
  Pointees Always;
  std::array<Pointees, std::numeric_limits<TagSet>::digits> ByValue;
};

} // namespace

/// A write whose value nothing ever sets has nothing to add.
static Pointees written(Builder &Build, NodeId Value) {
  const Pointees Found = Build.pointeesOf(Value);
  return Found.Why && Found.Why->Why == Cause::NeverSet ? Pointees() : Found;
}

std::optional<Variants> Tags::split(Builder &Build, const Member &Pointer,
                                    const Writers &Written,
                                    const Candidate &By) {
  SetVector<const Instance *> Involved = By.Stores;
  Involved.insert_range(make_first_range(Written));
  TagValues Values;
  if (By.Described.Type.Kind == TypeKind::Bool)
    Values.Named = {{0}, {1}};
  Holdings Held;
  // Not a hashed set: it would take a pair of AnyTag for its empty key.
  std::set<std::pair<TagSet, TagSet>> Carried;
  for (const Instance *Next : Involved) {
    const Body &Code = *Next->Result->Code;
    const std::shared_ptr<const ir::Function> F = Build.codeOf(Code);
    const Writes Own = Written.lookup(Next);
    const std::optional<std::vector<TagOutcome>> Outcomes = followTag(
        {*Next->Function, *Code.In, *F, Folding(*F, *Code.In, Next->Constants),
         Pointer, *By.Described.Field, Own.Where},
        Values);
    if (!Outcomes)
      return std::nullopt;
    for (const TagOutcome &Left : *Outcomes) {
      if (Left.Write == ir::None)
        Carried.insert({Left.Formerly, Left.Tags});
      for (auto [Where, Value] : zip(Own.Where, Own.Values))
        if (Where.first == Left.Write)
          Held.add(Left.Tags, written(Build, Value));
    }
  }
  // No chain of changes is longer than their number.
  for (size_t Round = 0; Round < Carried.size(); ++Round)
    for (const auto &[From, To] : Carried)
      Held.carry(From, To, Values.Named.size() + 1);

  Variants Found;
  bool Tells = false;
  auto Keep = [&](size_t Bit) {
    Pointees Case = Held.at(Bit, By.Described.Type.isPointer());
    if (Case.Kinds.isWithin({Space::Null}))
      Case = {.Kinds = {Space::Unknown},
              .Why = Build.Flows.keep({Cause::NeverSet})};
    Tells |= Case.memory() != Space::Unknown;
    Case.Tag = By.Described.Field;
    return Build.keep(Case);
  };
  for (auto [Index, Value] : enumerate(Values.Named))
    Found.Cases.emplace_back(Value, Keep(Index + 1));
  if (!Held.at(0, /*IsCallback=*/false).Kinds.isEmpty())
    Found.Otherwise = Keep(0);
  return Tells ? std::optional(Found) : std::nullopt;
}

void Tags::conclude(Builder &Build) {
  for (const auto &[Pointer, Written] : Pointers) {
    Pointees All;
    for (const Writes &Own : make_second_range(Written))
      for (const NodeId Value : Own.Values)
        All.join(written(Build, Value));
    if (All.memory() != Space::Unknown || All.Kinds.only() != Space::Unknown ||
        All.Kinds.isWithin({Space::Unknown}) ||
        Build.Outsiders.whyOpen(*Pointer))
      continue;
    for (const Candidate &By : make_second_range(ByClass[Pointer->Class]))
      if (std::optional<Variants> Found = split(Build, *Pointer, Written, By))
        Build.addVariants(*Pointer, By.Described, std::move(*Found),
                          Readers[By.Described.Field]);
  }
}

} // namespace cuptr::engine::pointsto
