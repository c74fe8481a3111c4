#include "runtime-validation/probes/Judge.h"

#include "gmock/gmock.h"

using namespace cuptr;
using namespace cuptr::validation;
using testing::HasSubstr;

namespace {

constexpr CuptrWord Stack = 0x7ffc0000, Device = 0x7f0000000000,
                    Pinned = 0x7e0000000000, Nowhere = 0x5000000000;
constexpr auto Holds = Observation::Holds, Fails = Observation::Fails,
               Unsure = Observation::Unsure;

struct FakeMachine : Machine {
  std::vector<Memory> Allocations{{MemoryKind::Device, Device, 512, 1},
                                  {MemoryKind::Pinned, Pinned, 512, 2}};
  std::map<CuptrWord, CuptrWord> Words;
  Kernel Launched{"_Z5scalePff", {{0, 8}, {8, 4}}};
  bool Faulted = false, UsesPageable = false, DeviceMode = false;

  std::optional<Memory> memoryAt(CuptrWord Address) override {
    if (Faulted)
      return std::nullopt;
    for (const Memory &Next : Allocations)
      if (Address - Next.Begin < Next.Size)
        return Next;
    return Memory{Address - Stack < 4096 ? MemoryKind::Pageable
                                         : MemoryKind::Unmapped};
  }
  std::optional<CuptrWord> peek(CuptrWord Address, size_t) override {
    return Address - Stack < 4096 ? std::optional(Words[Address])
                                  : std::nullopt;
  }
  std::optional<CuptrWord> peekOnDevice(CuptrWord Address) override {
    return Words[Address];
  }
  std::optional<CuptrObject> heapBlockAt(CuptrWord) override { return {}; }
  bool watchesHeap() override { return false; }
  std::optional<Kernel> kernel(CuptrWord, const std::string &) override {
    return Launched;
  }
  std::optional<bool> isInDevicePointerMode(CuptrWord,
                                            const std::string &) override {
    return DeviceMode;
  }
  bool deviceUsesPageableMemory() override { return UsesPageable; }
};

class JudgeTest : public testing::Test {
protected:
  using Call = std::vector<std::pair<CuptrRole, CuptrWord>>;

  void claim(Property What, unsigned Readings = 1) {
    What.Readings = Readings;
    Decides.emplace(What, On);
  }
  Observation call(const Call &Operands) {
    std::optional<Observation> Seen;
    for (const auto &[Role, Value] : Operands) {
      EXPECT_FALSE(Seen) << "judged before the last operand";
      Seen = Decides->read(Role, Value);
    }
    return Seen.value();
  }
  Observation::Outcome use(CuptrWord Address) {
    return call({{CuptrPointer, Address}}).Is;
  }
  Observation onDevice(CuptrWord Address, unsigned Space = CuptrGlobal,
                       CuptrWord Grid = 1) {
    return Decides->usedOnDevice(
        {.Space = Space, .Address = Address, .Grid = Grid});
  }
  Observation launch(CuptrWord Array) {
    return call({{CuptrKernel, 1}, {CuptrParams, Array}});
  }
  void declare(CuptrWord Address, ValueKind Kind, unsigned Size,
               unsigned Count = 1) {
    Decides->declare(
        {Address, Size * Count, static_cast<unsigned>(Kind), Size});
  }

  FakeMachine On;
  std::optional<Judge> Decides;
};

TEST_F(JudgeTest, PageableMemoryIsWrongOnlyWhereTheGpuCannotUseIt) {
  claim({.Says = Property::InMemory,
         .UsedByDevice = true,
         .Memory = MemoryKind::Pageable});
  EXPECT_EQ(use(Stack), Holds);
  EXPECT_EQ(use(Pinned), Fails);
  EXPECT_EQ(use(Nowhere), Fails) << "that is another bug";
  On.UsesPageable = true;
  EXPECT_EQ(use(Stack), Unsure);
}

TEST_F(JudgeTest, ADriverThatDoesNotAnswerConfirmsNothing) {
  claim({.Says = Property::InMemory, .Memory = MemoryKind::Pageable});
  On.Faulted = true;
  EXPECT_EQ(use(Stack), Unsure);
}

TEST_F(JudgeTest, DeviceCodeAsksOnceForAValidAllocation) {
  claim({.Says = Property::InMemory,
         .InDeviceCode = true,
         .Memory = MemoryKind::Pageable});
  const Observation Seen = onDevice(Device + 8);
  EXPECT_EQ(Seen.Is, Fails);
  EXPECT_EQ(Seen.ClearedBegin, Device);
  EXPECT_EQ(Seen.ClearedEnd, Device + 512);
  EXPECT_FALSE(Decides->read(CuptrPointer, Stack)) << "the host may use it";
}

TEST_F(JudgeTest, ACopyIsWrongOnlyUnderItsKind) {
  claim(
      {.Says = Property::InMemory, .Memory = MemoryKind::Device, .CopyKind = 2},
      2);
  EXPECT_EQ(call({{CuptrKind, 2}, {CuptrPointer, Device}}).Is, Holds);
  EXPECT_EQ(call({{CuptrPointer, Device}, {CuptrKind, 1}}).Is, Fails);
}

TEST_F(JudgeTest, AScalarIsWrongOnlyInItsPointerMode) {
  claim({.Says = Property::InMemory, .Memory = MemoryKind::Device}, 2);
  EXPECT_EQ(call({{CuptrHandle, 1}, {CuptrPointer, Device}}).Is, Holds);
  On.DeviceMode = true;
  EXPECT_EQ(call({{CuptrHandle, 1}, {CuptrPointer, Device}}).Is, Fails);
}

TEST_F(JudgeTest, AnOverflowStartsAtTheFirstByteTooMany) {
  claim({.Says = Property::Overflows, .Number = 4}, 2);
  EXPECT_EQ(call({{CuptrPointer, Device + 12}, {CuptrWidth, 125}}).Is, Fails);
  EXPECT_EQ(call({{CuptrPointer, Device + 13}, {CuptrWidth, 125}}).Is, Holds);
  EXPECT_EQ(call({{CuptrPointer, Stack}, {CuptrWidth, 125}}).Is, Unsure);
}

TEST_F(JudgeTest, TheLastRowNeedsNoPadding) {
  claim({.Says = Property::Overflows, .Number = 1}, 4);
  auto Copy = [&](CuptrWord Width) {
    return call({{CuptrPointer, Device},
                 {CuptrWidth, Width},
                 {CuptrRows, 2},
                 {CuptrPitch, 400}})
        .Is;
  };
  EXPECT_EQ(Copy(112), Fails);
  EXPECT_EQ(Copy(113), Holds);
}

TEST_F(JudgeTest, AReleasedAddressThatIsAllocatedAgainProvesNothing) {
  claim({.Says = Property::Released, .SeesRelease = true});
  EXPECT_EQ(use(Device), Fails);
  Decides->read(CuptrReleased, Device);
  On.Allocations.clear();
  EXPECT_EQ(use(Device + 4), Holds);
  EXPECT_EQ(use(Nowhere), Fails);
  On.Allocations.push_back({MemoryKind::Device, Device, 512, 3});
  EXPECT_EQ(use(Device), Unsure);
}

TEST_F(JudgeTest, AShadowIsKnownByItsVariable) {
  claim({.Says = Property::InShadow});
  EXPECT_EQ(use(Stack), Unsure);
  declare(Stack, ValueKind::Float, 4, 4);
  EXPECT_EQ(use(Stack + 15), Holds);
  EXPECT_EQ(use(Stack + 16), Fails);
}

TEST_F(JudgeTest, ALocalAddressBelongsToItsLaunch) {
  claim({.Says = Property::OtherLaunch, .InDeviceCode = true});
  Decides->declare({Nowhere, 32, 0, 0}, /*Grid=*/1);
  EXPECT_EQ(onDevice(Nowhere, CuptrLocal, 1).Is, Fails);
  EXPECT_EQ(onDevice(Nowhere, CuptrLocal, 2).Is, Holds);
}

TEST_F(JudgeTest, ABadCallIsStoppedAndAGoodOneIsNot) {
  claim({.Says = Property::ForeignCall, .InDeviceCode = true});
  EXPECT_TRUE(onDevice(Stack).MustStop);
  EXPECT_FALSE(onDevice(0x80).MustStop);
  EXPECT_TRUE(onDevice(0).MustStop);
  EXPECT_EQ(onDevice(0).Is, Unsure);
  EXPECT_EQ(Decides->watch().Unanswered, CuptrMailbox::CuptrStop);
}

TEST_F(JudgeTest, OnlyTheRightErrorShowsThatSomethingIsNoSymbol) {
  claim({.Says = Property::NotASymbol});
  for (const auto &[Status, Outcome] :
       {std::pair(13, Holds), {0, Fails}, {700, Unsure}}) {
    EXPECT_FALSE(Decides->read(CuptrPointer, Stack));
    EXPECT_EQ(Decides->returned(Status).value().Is, Outcome);
  }
}

TEST_F(JudgeTest, AnEntryMustLeadToTheParametersType) {
  claim({.Says = Property::BadEntry,
         .Wanted = ValueKind::Float,
         .Parameter = 1,
         .Subject = "maths::scale"},
        2);
  On.Words[Stack + 8] = Stack + 64;
  EXPECT_EQ(launch(Stack).Is, Unsure);
  declare(Stack + 64, ValueKind::Float, 4);
  EXPECT_EQ(launch(Stack).Is, Fails);
  declare(Stack + 64, ValueKind::Float, 8);
  EXPECT_EQ(launch(Stack).Is, Holds);
  On.Launched.Name = "_Z5shiftPfd";
  EXPECT_EQ(launch(Stack).Is, Fails) << "another kernel takes a double";
}

TEST_F(JudgeTest, AnEntryMustExistAndBeAlive) {
  claim(
      {.Says = Property::BadEntry, .Wanted = ValueKind::Float, .Parameter = 1},
      2);
  On.Words[Stack + 8] = Stack + 64;
  declare(Stack + 64, ValueKind::Float, 4);
  Decides->expire(Stack + 64);
  EXPECT_THAT(launch(Stack).Words, HasSubstr("lifetime had ended"));
  declare(Stack, ValueKind::Pointer, 8, 1);
  EXPECT_THAT(launch(Stack).Words,
              HasSubstr("1 entry, and the kernel takes 2"));
}

TEST_F(JudgeTest, ABufferMustHoldEveryParameter) {
  claim({.Says = Property::BufferShort}, 2);
  On.Words = {{Stack, 1},
              {Stack + 8, Stack + 128},
              {Stack + 16, 2},
              {Stack + 24, Stack + 64},
              {Stack + 64, 12}};
  EXPECT_EQ(call({{CuptrKernel, 1}, {CuptrExtra, Stack}}).Is, Fails);
  On.Words[Stack + 64] = 11;
  EXPECT_EQ(call({{CuptrKernel, 1}, {CuptrExtra, Stack}}).Is, Holds);
}

TEST_F(JudgeTest, DeclarationsDifferAsTheCompilerSawThem) {
  claim({.Says = Property::TypesDiffer});
  EXPECT_EQ(Decides->declareType("f() [with T = int [4]]").Is, Fails);
  EXPECT_EQ(Decides->declareType("f() [with T = int [4]]").Is, Fails);
  EXPECT_THAT(Decides->declareType("f() [with T = int*]").Words,
              HasSubstr("'int [4]' in one file with 'int*'"));
}

TEST_F(JudgeTest, AnAccessMustLeaveItsAllocation) {
  claim({.Says = Property::OutOfBounds, .InDeviceCode = true, .Number = 16});
  const Observation Inside = onDevice(Device);
  EXPECT_EQ(Inside.Is, Fails);
  EXPECT_EQ(Inside.ClearedEnd, Device + 497) << "a later one would straddle";
  EXPECT_EQ(onDevice(Device + 496).Is, Fails);
  EXPECT_EQ(onDevice(Device + 500).Is, Holds);
  EXPECT_EQ(onDevice(Device - 16).Is, Holds);
  EXPECT_EQ(onDevice(Pinned).Is, Unsure) << "it may have run into this one";
}

TEST_F(JudgeTest, ALibraryCountsItsStrideInElements) {
  claim({.Says = Property::OutOfBounds, .Number = 4}, 3);
  auto Strided = [&](CuptrWord Count) {
    return call({{CuptrPointer, Device}, {CuptrRows, Count}, {CuptrPitch, 3}})
        .Is;
  };
  EXPECT_EQ(Strided(43), Fails);
  EXPECT_EQ(Strided(44), Holds);
}

TEST_F(JudgeTest, UnwrittenBytesAreStillPoisoned) {
  claim({.Says = Property::Unwritten});
  On.Words[Device] = 0xCBCBCBCB;
  On.Words[Device + 4] = 0xCB;
  EXPECT_EQ(use(Device), Holds);
  EXPECT_EQ(use(Device + 4), Fails);
}

TEST_F(JudgeTest, PoisonMayVanishFromSharedMemory) {
  claim({.Says = Property::Unwritten, .Memory = MemoryKind::Shared});
  EXPECT_EQ(Decides->nothingAsked().Is, Unsure);
  claim({.Says = Property::Unwritten, .Memory = MemoryKind::Device});
  EXPECT_EQ(Decides->nothingAsked().Is, Fails);
}

} // namespace
