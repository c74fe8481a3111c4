#include "checker/engine/models/Models.h"

#include "checker/engine/models/ModelFile.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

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

bool Model::has(StringRef Parameter, const ir::Symbol &Callee) const {
  const std::optional<size_t> Position = position(Parameter, Callee);
  return Position && *Position < Callee.Parameters.size();
}

bool Model::registersMemory() const {
  auto Registers = [](const Effects &Part) {
    return Part.Register || !Part.Inspects.empty();
  };
  return Registers(*this) || any_of(Cases, Registers);
}

SmallVector<const Effects *, 4>
Model::possibleEffects(const ir::Symbol &Callee) const {
  // Only `has(parameter) == number` is settled by the declaration.
  auto IsCertain = [&](const Condition::Test &Test) {
    const Formula::Factor &Left = Test.Left.Products[0][0];
    const Formula::Factor *Right = Test.Right.path();
    return Left.Applied == Formula::Factor::Has &&
           Test.Left.Products.size() * Test.Left.Products[0].size() == 1 &&
           Test.Holds == Condition::Test::Equal && Right &&
           Right->Name.empty() && Right->Number == has(Left.Name, Callee);
  };
  SmallVector<const Effects *, 4> Parts{this};
  for (const Case &Next : Cases)
    if (none_of(Next.Unless.Alternatives,
                [&](const auto &Tests) { return all_of(Tests, IsCertain); }))
      Parts.push_back(&Next);
  return Parts;
}

Error Models::load(StringRef Text, StringRef FileName, bool FromUser) {
  Expected<std::vector<Model>> Rows = readRows(Text, FileName);
  if (!Rows)
    return Rows.takeError();
  for (Model &Row : *Rows) {
    Row.FromUser = FromUser;
    const auto Shared = std::make_shared<const Model>(std::move(Row));
    StatusTypes.insert_range(Shared->StatusTypes);
    for (const StringRef Name : Shared->Names) {
      if (FromUser)
        UserNames.push_back({Name.str(), FileName.str()});
      if (Shared->Amends)
        Amendments.emplace_back(cantFail(GlobPattern::create(Name, 1024)),
                                Shared);
      else if (!isPattern(Name))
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
  static const Model Plain;
  return amendmentsOf(QualifiedName, Plain).empty() ? nullptr : &Plain;
}

SmallVector<const Model *, 0> Models::amendmentsOf(StringRef QualifiedName,
                                                   const Model &Base) const {
  const StringRef Name = plainName(QualifiedName);
  SmallVector<const Model *, 0> Found;
  for (const auto &[Pattern, Row] : Amendments)
    if (Row->FromUser >= Base.FromUser && Pattern.match(Name))
      Found.push_back(Row.get());
  return Found;
}

} // namespace cuptr::engine
