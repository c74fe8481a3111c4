#include "checker/ir/Serialization.h"

#include "gtest/gtest.h"
#include <random>

namespace cuptr::ir {
namespace {

Module randomModule(uint64_t Seed) {
  std::mt19937_64 Random(Seed);
  auto Text = [&] {
    return std::string(Random() % 5, static_cast<char>(Random()));
  };
  auto Word = [&] { return static_cast<uint32_t>(Random()); };
  Module M{.Path = Text(), .Files = {{Text(), true}}};
  M.Locs.push_back({0, Word(), Word(), Word(), Word()});
  M.Types.push_back({.Kind = TypeKind::Int, .Size = Random(), .Name = Text()});
  M.Symbols.push_back({.Name = Text(),
                       .Qualified = Text(),
                       .Type = 0,
                       .Body = 0,
                       .Parameters = {{Text(), 0}}});
  Function F{.Symbol = 0, .Blocks = {0}};
  for (Reg Index = 0, Count = 1 + Word() % 40; Index < Count; ++Index) {
    M.Strings.push_back(Text());
    const Instr Choices[] = {
        {.Kind = Op::Const, .Type = 0, .Imm = static_cast<int64_t>(Random())},
        {.Kind = Op::String, .Ref = Index, .Loc = 0},
        {.Kind = Op::Index, .A = Index - 1, .B = 0, .Imm = -Index}};
    F.Code.push_back(Choices[Word() % (Index ? 3 : 2)]);
  }
  F.Code.push_back({.Kind = Op::Return, .A = 0});
  M.Functions.add(F);
  return M;
}

std::string textOf(const Module &M) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  print(M, OS);
  return Text;
}

bool isRejected(llvm::StringRef Bytes) {
  return llvm::errorToBool(readModule(Bytes).takeError());
}

TEST(Serialization, AModuleSurvivesBeingWrittenAndRead) {
  for (uint64_t Seed = 0; Seed < 200; ++Seed) {
    const Module Original = randomModule(Seed);
    const Module Read = llvm::cantFail(readModule(serialise(Original)));
    EXPECT_EQ(textOf(Read), textOf(Original));
    EXPECT_EQ(serialise(Read), serialise(Original));
    EXPECT_EQ(Read.Types[0].Size, Original.Types[0].Size);
  }
}

TEST(Serialization, CodeThatWasLeftInStorageIsFetchedWhenItIsNeeded) {
  Module Original = randomModule(2);
  Original.Functions.add(
      {.Symbol = 0, .Code = {{.Kind = Op::Stop}}, .Blocks = {0}});
  const std::string Bytes = serialise(Original);
  uint64_t Reached = 0;
  const Module Read =
      llvm::cantFail(readOwnModule([&](uint64_t Offset, size_t Size) {
        Reached = std::max(Reached, Offset + Size);
        return Bytes.substr(Offset, Size);
      }));
  EXPECT_EQ(Read.Functions.outline(1).Instructions, 1U);
  EXPECT_EQ(Reached, Bytes.size() - Original.Functions.code().size());
  EXPECT_EQ(textOf(Read), textOf(Original));
  EXPECT_EQ(Reached, Bytes.size());
}

TEST(Serialization, RejectsCodeThatItsOutlineDoesNotDescribe) {
  auto WithSecond = [](Op Last) {
    Module M = randomModule(3);
    M.Functions.add({.Symbol = 0, .Code = {{.Kind = Last}}, .Blocks = {0}});
    return M;
  };
  Module M = WithSecond(Op::Stop);
  EXPECT_FALSE(isRejected(serialise(M)));
  M.Functions.setCode(WithSecond(Op::Return).Functions.code());
  EXPECT_TRUE(isRejected(serialise(M)));
}

TEST(Serialization, RejectsEveryTruncationAndABadIndex) {
  Module M = randomModule(1);
  const std::string Bytes = serialise(M);
  for (size_t Length = 0; Length < Bytes.size(); ++Length)
    EXPECT_TRUE(isRejected(Bytes.substr(0, Length))) << Length;
  M.Symbols[0].Body = 1;
  EXPECT_TRUE(isRejected(serialise(M)));
}

} // namespace
} // namespace cuptr::ir
