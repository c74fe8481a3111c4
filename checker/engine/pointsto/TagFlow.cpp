#include "checker/engine/pointsto/TagFlow.h"

#include "checker/engine/base/Budgets.h"

#include <set>

using namespace llvm;
using cuptr::ir::None;
using cuptr::ir::Op;
using cuptr::ir::Reg;

namespace cuptr::engine::pointsto {

std::optional<TagSet> TagValues::setOf(TagValue Value) {
  const size_t Index = find(Named, Value) - Named.begin();
  if (Index + 1 >= std::numeric_limits<TagSet>::digits)
    return std::nullopt;
  if (Index == Named.size())
    Named.push_back(Value);
  return TagSet{2} << Index;
}

namespace {

/// Equal for registers that certainly hold one value.
using Origin = std::pair<Op, uint32_t>;

class TagWalk : TagQuery {
public:
  TagWalk(const TagQuery &Asked, TagValues &Values);
  std::optional<std::vector<TagOutcome>> walkAll();

private:
  struct Path {
    uint32_t Block = 0;
    TagSet Now = AnyTag, Formerly = AnyTag;
    Reg Write = None, TagStore = None;
    auto operator<=>(const Path &) const = default;
  };

  /// The instruction that made the value, past casts and copies.
  Reg source(Reg Value) const;
  Origin originOf(Reg Value) const;
  /// The object, if Address is that of its member Field.
  std::optional<Origin> ownerOf(Reg Address, const Member &Field) const;
  std::optional<Origin> loadedFrom(Reg Value, const Member &Field) const;
  bool isNew(Origin Which) const;
  std::optional<TagSet> constant(Reg Value);
  /// The tags for which the condition holds, if it tests the tag.
  std::optional<TagSet> tested(Reg Condition, const Path &So);
  void leave(const Path &So);
  bool walk();

  TagValues &Values;
  /// By local: the value of one that is assigned just once.
  SmallDenseMap<uint32_t, Reg> Assigned;
  std::vector<TagOutcome> Outcomes;

  // The object that is being followed.
  Origin Object;
  SmallDenseSet<Reg, 4> OwnWrites, TagStores;
  /// The value that is stored in the tag, if it is one, and no constant. A test
  /// of it is a test of the tag to come.
  std::optional<Origin> Given;
};

TagWalk::TagWalk(const TagQuery &Asked, TagValues &Values)
    : TagQuery(Asked), Values(Values) {
  for (const ir::Instr &I : Code.Code)
    if (I.Kind == Op::Set && !Assigned.try_emplace(I.Ref, I.A).second)
      Assigned[I.Ref] = None;
}

Reg TagWalk::source(Reg Value) const {
  const ir::Instr &I = Code.Code[Value];
  const bool IsBase = I.Kind == Op::Field && I.Ref == None && I.Imm == 0;
  const Reg Earlier = I.Kind == Op::Cast || IsBase ? I.A
                      : I.Kind == Op::Get ? Assigned.lookup_or(I.Ref, None)
                                          : None;
  return Earlier < Value ? source(Earlier) : Value;
}

Origin TagWalk::originOf(Reg Value) const {
  const Reg Made = source(Value);
  const ir::Instr &I = Code.Code[Made];
  return {I.Kind, I.Kind == Op::ResultAddress ? 0
                  : is_contained({Op::Param, Op::Local, Op::Global}, I.Kind)
                      ? I.Ref
                      : Made};
}

std::optional<Origin> TagWalk::ownerOf(Reg Address, const Member &Field) const {
  const ir::Instr &I = Code.Code[Address];
  return I.Kind == Op::Field && I.Ref != None && In.Members[I.Ref] == &Field
             ? std::optional(originOf(I.A))
             : std::nullopt;
}

std::optional<Origin> TagWalk::loadedFrom(Reg Value,
                                          const Member &Field) const {
  const ir::Instr &I = Code.Code[source(Value)];
  return I.Kind == Op::Load ? ownerOf(I.A, Field) : std::nullopt;
}

/// Whether the object holds nothing but what this function puts there.
bool TagWalk::isNew(Origin Which) const {
  if (Which.first == Op::Param)
    return Which.second == 0 && Function->Method &&
           Function.type(Function->Parameters[0].Type).element()->Tag ==
               StringRef(Function->Qualified).rsplit("::").first &&
           StringRef(Function->Qualified)
               .rsplit("::")
               .first.ends_with(Function.unqualifiedName());
  if (Which.first == Op::Call) {
    const ir::Instr &Call = Code.Code[Which.second];
    const Model *Row = Call.Ref == None ? nullptr : In.Entities[Call.Ref]->Api;
    if (!Row || !Row->Allocate)
      return false;
  } else if (Which.first != Op::Local && Which.first != Op::ResultAddress) {
    return false;
  }
  return none_of(Code.Code, [&](const ir::Instr &I) {
    const Reg Filled = I.Kind == Op::Copy   ? I.A
                       : I.Kind == Op::Call ? I.B
                                            : None;
    return (Filled != None && originOf(Filled) == Which) ||
           any_of(Code.argumentsOf(I), [&](const ir::Argument &Passed) {
             return I.Ref != None && I.Kind == Op::Call &&
                    (*In.Entities[I.Ref])->Method &&
                    &Passed == Code.argumentsOf(I).data() &&
                    originOf(Passed.Value) == Which;
           });
  });
}

std::optional<TagSet> TagWalk::constant(Reg Value) {
  if (const Constant Number = Folded.Registers[Value])
    return Values.setOf({*Number});
  const ir::Instr &I = Code.Code[source(Value)];
  if (I.Kind == Op::Const)
    return Values.setOf({I.Imm});
  return I.Kind == Op::Global ? Values.setOf({.Function = In.Entities[I.Ref]})
                              : std::nullopt;
}

std::optional<TagSet> TagWalk::tested(Reg Condition, const Path &So) {
  auto IsTag = [&](Reg Value) {
    if (originOf(Value) == Given)
      return true;
    // A value that was read before the tag changed says nothing of it.
    return loadedFrom(Value, Tag) == Object &&
           (So.TagStore == None ? !Given : So.TagStore < source(Value));
  };
  if (IsTag(Condition))
    return transformOptional(Values.setOf({0}), std::bit_not());
  const ir::Instr &I = Code.Code[source(Condition)];
  const auto Test = static_cast<ir::Predicate>(I.Sub);
  if (I.Kind != Op::Compare ||
      (Test != ir::Predicate::Eq && Test != ir::Predicate::Ne))
    return std::nullopt;
  const std::optional<TagSet> Equal =
      IsTag(I.A)   ? constant(I.B)
      : IsTag(I.B) ? constant(I.A)
      : Folded.Registers[I.B] == 0
          ? transformOptional(tested(I.A, So), std::bit_not())
          : std::nullopt;
  return Test == ir::Predicate::Eq ? Equal
                                   : transformOptional(Equal, std::bit_not());
}

void TagWalk::leave(const Path &So) {
  if (So.Write == None) {
    if (So.TagStore != None && !isNew(Object))
      Outcomes.push_back({So.Now, None, So.Formerly});
    return;
  }
  // A pointer and a tag that come from one object still agree.
  if (const ir::Instr &Write = Code.Code[So.Write];
      Write.Kind == Op::Store && So.TagStore != None)
    if (const std::optional<Origin> From = loadedFrom(Write.B, Pointer);
        From && From == loadedFrom(Code.Code[So.TagStore].B, Tag))
      return;
  Outcomes.push_back({So.Now, So.Write});
}

bool TagWalk::walk() {
  std::set<Path> Seen;
  SmallVector<Path> Work(1);
  while (!Work.empty()) {
    Path So = Work.pop_back_val();
    if (!So.Now || !Folded.ReachableBlocks[So.Block] || !Seen.insert(So).second)
      continue;
    if (Seen.size() > budget::TagPaths)
      return false;
    Reg Index = Code.Blocks[So.Block];
    for (; !Code.Code[Index].endsBlock(); ++Index) {
      if (OwnWrites.contains(Index))
        So.Write = Index;
      if (!TagStores.contains(Index))
        continue;
      if (So.TagStore == None && !Given)
        So.Formerly = So.Now;
      So.TagStore = Index;
      if (!Given)
        So.Now = constant(Code.Code[Index].B).value_or(AnyTag);
    }
    const ir::Instr &Last = Code.Code[Index];
    auto Go = [&](uint32_t Block, TagSet Within) {
      Path &Next = Work.emplace_back(So);
      Next.Block = Block;
      Next.Now &= Within;
    };
    if (Last.Kind == Op::Jump) {
      Go(Last.Ref, AnyTag);
    } else if (Last.Kind == Op::Branch) {
      const std::optional<TagSet> Taken = tested(Last.A, So);
      const Constant Known = Folded.Registers[Last.A];
      if (Known != 0)
        Go(Last.Ref, Taken.value_or(AnyTag));
      if (Known.value_or(0) == 0)
        Go(Last.Imm, ~Taken.value_or(0));
    } else if (Last.Kind == Op::Return) {
      if (Given && So.TagStore == None)
        So.Now = AnyTag;
      leave(So);
    }
  }
  return true;
}

std::optional<std::vector<TagOutcome>> TagWalk::walkAll() {
  std::map<Origin, std::pair<SmallDenseSet<Reg, 4>, SmallDenseSet<Reg, 4>>>
      Changed;
  for (const auto &[At, Address] : Writes)
    Changed[originOf(Code.Code[Address].A)].first.insert(At);
  for (auto [Index, I] : enumerate(Code.Code))
    if (const std::optional<Origin> Owner =
            I.Kind == Op::Store ? ownerOf(I.A, Tag) : std::nullopt)
      Changed[*Owner].second.insert(Index);
  for (auto &[Which, Changes] : Changed) {
    Object = Which;
    std::tie(OwnWrites, TagStores) = std::move(Changes);
    const Reg Stored =
        TagStores.size() == 1 ? Code.Code[*TagStores.begin()].B : None;
    Given = Stored != None && !constant(Stored)
                ? std::optional(originOf(Stored))
                : std::nullopt;
    if (!walk())
      return std::nullopt;
  }
  return std::move(Outcomes);
}

} // namespace

std::optional<std::vector<TagOutcome>> followTag(const TagQuery &Asked,
                                                 TagValues &Values) {
  return TagWalk(Asked, Values).walkAll();
}

} // namespace cuptr::engine::pointsto
