#include "runtime-validation/probes/Judge.h"

#include <cstdio>
#include <utility>

using std::to_string;

namespace cuptr::validation {

constexpr auto Holds = Observation::Holds, Fails = Observation::Fails,
               Unsure = Observation::Unsure;

std::string hex(CuptrWord Address) {
  char Text[20];
  std::snprintf(Text, sizeof Text, "0x%llx", Address);
  return Text;
}

const char *describe(MemoryKind Kind) {
  static const char *const Names[] = {
      "in no allocation",        "unregistered host memory",
      "pinned host memory",      "managed memory",
      "device memory",           "shared memory",
      "a thread's local memory", "constant memory"};
  return Names[static_cast<size_t>(Kind)];
}

static Observation::Outcome holdsIf(bool Condition) {
  return Condition ? Holds : Fails;
}

/// The entry of a map by first address that Address lies in.
template <typename Extent>
static const Extent *around(const std::map<CuptrWord, Extent> &Extents,
                            CuptrWord Address) {
  auto After = Extents.upper_bound(Address);
  if (After == Extents.begin())
    return nullptr;
  const Extent &Found = std::prev(After)->second;
  return Address - Found.Begin < Found.Size ? &Found : nullptr;
}

template <typename Extent>
static void replace(std::map<CuptrWord, Extent> &Extents, const Extent &New) {
  Extents.erase(Extents.lower_bound(New.Begin),
                Extents.lower_bound(New.Begin + New.Size));
  Extents[New.Begin] = New;
}

const Judge::Variable *Judge::variableAt(CuptrWord Address) const {
  return around(Variables, Address);
}

std::optional<CuptrObject> Judge::objectAt(CuptrWord Address) {
  if (const Variable *Found = variableAt(Address); Found && Found->Alive)
    return static_cast<CuptrObject>(*Found);
  return On.heapBlockAt(Address);
}

void Judge::declare(const CuptrObject &Object, CuptrWord Grid) {
  replace(Variables, Variable{Object, Grid});
}

void Judge::expire(CuptrWord Address) {
  if (auto Found = Variables.find(Address); Found != Variables.end())
    Found->second.Alive = false;
}

Observation Judge::declareType(const std::string &Signature) {
  // The signature is a template's, and ends in "T = <the type>]".
  const size_t Begin = Signature.find("= ") + 2;
  const std::string Type =
      Signature.substr(Begin, Signature.size() - 1 - Begin);
  if (FirstType.empty())
    FirstType = Type;
  if (Type == FirstType)
    return {Fails, "'" + What.Subject + "' was compiled as '" + Type + "'"};
  return {Holds, "the linker joined '" + What.Subject + "' as '" + FirstType +
                     "' in one file with '" + Type + "' in another"};
}

std::optional<Observation> Judge::read(CuptrRole Role, CuptrWord Value) {
  if (Role == CuptrReleased) {
    if (std::optional<Memory> In = On.memoryAt(Value); In && In->isCudas())
      replace(Released, *In);
    return std::nullopt;
  }
  // The host also runs the probes in a `__host__ __device__` function.
  if (What.InDeviceCode)
    return std::nullopt;
  Call &Current = Calls[std::this_thread::get_id()];
  std::optional<CuptrWord> &Slot = Current.Values[Role];
  Slot = Slot ? *Slot * Value : Value;
  if (++Current.Count < What.Readings)
    return std::nullopt;
  const Observation Seen = judgeCall(std::exchange(Current, {}).Values);
  if (What.Says != Property::NotReleasable && What.Says != Property::NotASymbol)
    return Seen;
  Pending = Seen.Words;
  return std::nullopt;
}

std::optional<Observation> Judge::returned(int Status) {
  enum { InvalidValue = 1, InvalidSymbol = 13, InvalidDevicePointer = 17 };
  if (Pending.empty())
    return std::nullopt;
  const std::string Words = std::exchange(Pending, "");
  if (Status == 0)
    return Observation{Fails, Words + ", which '" + What.Api + "' accepted"};
  const bool Refused =
      What.Says == Property::NotASymbol
          ? Status == InvalidSymbol
          : Status == InvalidValue || Status == InvalidDevicePointer;
  if (Refused)
    return Observation{Holds, Words};
  return Observation{Unsure, "'" + What.Api + "' failed with status " +
                                 to_string(Status) + ", for another reason"};
}

Observation Judge::judgeCall(const Operands &Values) {
  if (Values[CuptrKernel])
    return judgeArguments(Values);
  const CuptrWord Address = Values[CuptrPointer].value_or(0);
  if (What.Through != Property::FirstInTable)
    return judgeOperand(Address, What.Operand, Values);
  if (const std::optional<CuptrWord> First = On.peekOnDevice(Address))
    return judgeOperand(*First, "the first entry of " + What.Operand, Values);
  return {Unsure, "the table at " + hex(Address) + " could not be read"};
}

Observation Judge::judgeOperand(CuptrWord Address, const std::string &Name,
                                const Operands &Values) {
  const std::string Words = Name + " was " + hex(Address);
  const std::optional<Memory> In = On.memoryAt(Address);
  if (!In)
    return {Unsure, Words + ", but the driver no longer answered"};
  return judgePointer({Address, *In, Host, Words}, Values);
}

static std::string indices(const unsigned (&Of)[3]) {
  return "(" + to_string(Of[0]) + "," + to_string(Of[1]) + "," +
         to_string(Of[2]) + ")";
}

Observation Judge::usedOnDevice(const CuptrMailbox &Asked) {
  const std::string Who = "in thread " + indices(Asked.Thread) + " of block " +
                          indices(Asked.Block) + ", ";
  if (Asked.Event == CuptrMailbox::CuptrOutside)
    return judgeOffset(Asked, Who);
  const std::string Words = Who + What.Operand + " was " + hex(Asked.Address);
  const std::optional<Memory> In =
      Asked.Space == CuptrLocal      ? Memory{MemoryKind::Local}
      : Asked.Space == CuptrShared   ? Memory{MemoryKind::Shared}
      : Asked.Space == CuptrConstant ? Memory{MemoryKind::Constant}
                                     : On.memoryAt(Asked.Address);
  if (!In)
    return {Unsure, Words + ", but the driver no longer answered",
            What.Says == Property::ForeignCall};
  Observation Seen = judgePointer({Asked.Address, *In, Asked.Grid, Words}, {});
  // A lifetime can end within the launch; nothing else that is judged changes.
  if (Seen.Is != Holds && What.Says != Property::Expired) {
    Seen.ClearedBegin = In->isCudas() ? In->Begin : Asked.Address;
    Seen.ClearedEnd = In->isCudas() ? In->Begin + In->Size : Asked.Address + 1;
    if (What.Says == Property::OutOfBounds && In->isCudas())
      Seen.ClearedEnd -= What.Number - 1;
  }
  return Seen;
}

CuptrWatch Judge::watch() const {
  constexpr unsigned Everywhere =
      CuptrGlobal | CuptrShared | CuptrLocal | CuptrConstant;
  CuptrWatch Watch{};
  Watch.Spaces = CuptrGlobal;
  Watch.Unanswered = CuptrMailbox::CuptrSettled;
  if (What.Says == Property::Misaligned) {
    Watch.Spaces = Everywhere;
    Watch.Align = static_cast<unsigned>(What.Number);
  } else if (What.Says == Property::ForeignCall) {
    Watch.Spaces = Everywhere;
    Watch.Unanswered = CuptrMailbox::CuptrStop;
  } else if (What.Memory == MemoryKind::Local) {
    Watch.Spaces = CuptrLocal;
  } else if (What.Memory == MemoryKind::Shared) {
    Watch.Spaces = CuptrShared;
  } else if (What.Memory == MemoryKind::Constant) {
    Watch.Spaces = CuptrConstant;
  }
  watchBytes(Watch);
  Watch.FirstThreadOnly = What.Says == Property::Expired;
  if (!What.InDeviceCode)
    Watch.Spaces = 0;
  return Watch;
}

Observation Judge::nothingAsked() const {
  if (What.Says == Property::Misaligned)
    return {Fails, "every address was a multiple of " + to_string(What.Number)};
  if (What.Says == Property::Unwritten && What.Memory == MemoryKind::Shared)
    return {Unsure, "no read found what the probe had put in shared memory, "
                    "which another process on the GPU may have replaced"};
  if (What.Says == Property::Unwritten)
    return {Fails, "every read found bytes that had been written"};
  if (What.Says == Property::OutOfBounds)
    return {Fails, "every access was inside"};
  if (What.Says == Property::Expired)
    return {Unsure, "the probe follows a launch's first thread, which used no "
                    "local memory there"};
  return {Fails, std::string("no address there was ") +
                     (watch().Spaces == CuptrGlobal ? "a global one"
                                                    : describe(What.Memory))};
}

Observation Judge::judgePointer(const Use &U, const Operands &Values) {
  // An index may carry a null pointer this far.
  constexpr CuptrWord NearNull = CuptrWord{1} << 32;
  const std::string Plain = U.Words + ", " + describe(U.In.Kind);
  const bool Nowhere = U.In.Kind == MemoryKind::Unmapped;
  switch (What.Says) {
  case Property::InMemory:
    return judgeMemory(U, Values);
  case Property::InShadow:
  case Property::SeveralCopies:
  case Property::Expired:
  case Property::OtherLaunch:
    return judgeVariable(U);
  case Property::Misaligned:
    return {holdsIf(U.Address % What.Number != 0),
            U.Words + ", " + to_string(U.Address % What.Number) +
                " past a multiple of " + to_string(What.Number)};
  case Property::Null:
    if (!Nowhere || U.Address >= NearNull)
      return {Fails, Plain};
    return {Holds, U.Words + (U.Address ? ", an offset from null" : ", null")};
  case Property::Unset:
    // What was left in an unset variable may be any valid address.
    if (!Nowhere && !(What.UsedByDevice && U.In.Kind == MemoryKind::Pageable))
      return {Unsure, Plain + ", which an unset pointer can be by chance"};
    return {Holds, Plain};
  case Property::Released:
    return judgeRelease(U);
  case Property::ForeignCall:
    return judgeCallee(U);
  case Property::Overflows:
    return judgeOverflow(U, Values);
  case Property::OutOfBounds:
    return judgeBounds(U, Values);
  case Property::Unwritten:
    return judgePoison(U);
  case Property::NotAtStart:
    if (U.In.isCudas() && U.In.Begin != U.Address)
      return {Holds, U.Words + ", " + to_string(U.Address - U.In.Begin) +
                         " bytes into an allocation of " +
                         to_string(U.In.Size)};
    return {holdsIf(!U.In.isCudas() && U.Address), Plain};
  default:
    return {Unsure, Plain};
  }
}

Observation Judge::judgeMemory(const Use &U, const Operands &Values) {
  static const char *const Kinds[] = {"HostToHost", "HostToDevice",
                                      "DeviceToHost", "DeviceToDevice",
                                      "Default"};
  std::string Words = U.Words + ", " + describe(U.In.Kind);
  if (U.In.Kind != What.Memory)
    return {Fails, Words};
  if (const std::optional<CuptrWord> Kind = Values[CuptrKind]) {
    if (*Kind < std::size(Kinds))
      Words += std::string(", under cudaMemcpy") + Kinds[*Kind];
    if (*Kind != static_cast<CuptrWord>(What.CopyKind))
      return {Fails, Words};
  }
  if (Values[CuptrHandle]) {
    const std::optional<bool> OnDevice =
        On.isInDevicePointerMode(*Values[CuptrHandle], What.Api);
    if (!OnDevice)
      return {Unsure, Words + ", but the pointer mode could not be read"};
    Words += *OnDevice ? ", in device pointer mode" : ", in host pointer mode";
    if (*OnDevice != What.UsedByDevice)
      return {Fails, Words};
  }
  if (What.Memory == MemoryKind::Pageable && What.UsedByDevice &&
      On.deviceUsesPageableMemory())
    return {Unsure, Words + ", which this GPU can use, though many cannot"};
  return {Holds, Words};
}

Observation Judge::judgeVariable(const Use &U) {
  const std::string Plain = U.Words + ", " + describe(U.In.Kind),
                    Name = "'" + What.Subject + "'";
  if (What.Says == Property::Expired && What.OnHeap && On.watchesHeap())
    return On.heapBlockAt(U.Address) || U.In.Kind != MemoryKind::Pageable
               ? Observation{Unsure, Plain}
               : Observation{Holds, U.Words + ", in no live block of the heap"};
  const Variable *In = variableAt(U.Address);
  if (!In && Variables.empty() && !U.In.isCudas())
    return {Unsure, Plain + ", but no probe saw where " + Name + " lies"};
  if (!In)
    return {Fails, Plain + ", outside " + Name};
  if (What.Says == Property::SeveralCopies)
    return Variables.size() == 1
               ? Observation{Fails, U.Words + ", the program's one " + Name}
               : Observation{Holds, U.Words + ", its own file's among " +
                                        to_string(Variables.size()) +
                                        " separate variables " + Name};
  if (What.Says == Property::InShadow)
    return {Holds, U.Words + ", in the host's shadow of " + Name};
  if (What.Says == Property::Expired)
    return {holdsIf(!In->Alive), U.Words + ", in " + Name +
                                     ", whose lifetime " +
                                     (In->Alive ? "went on" : "had ended")};
  return {holdsIf(In->Grid != U.Grid),
          U.Words + ", in " + Name + ", which belongs to " +
              (In->Grid == U.Grid ? "the same launch"
               : U.Grid == Host   ? "a kernel"
                                  : "another launch")};
}

Observation Judge::judgeRelease(const Use &U) {
  const std::string Plain = U.Words + ", " + describe(U.In.Kind);
  if (!What.SeesRelease) {
    if (U.In.Kind == MemoryKind::Unmapped && U.Address)
      return {Holds, U.Words + ", in no live allocation"};
    return {Unsure, Plain + ", but no probe fits the release"};
  }
  const Memory *Former = around(Released, U.Address);
  if (!Former)
    return {Fails, Plain + ", which was not released there"};
  if (U.In.isCudas() && U.In.Id != Former->Id)
    return {Unsure, U.Words + ", which was released, but a new allocation has "
                              "the same address"};
  return {Holds, U.Words + ", in an allocation of " + to_string(Former->Size) +
                     " bytes that had been released"};
}

Observation Judge::judgeCallee(const Use &U) {
  const bool IsHosts = U.In.Kind == MemoryKind::Pageable;
  if (!U.Address)
    return {Unsure, U.Words + ", which is neither side's", true};
  const bool Foreign = IsHosts == What.InDeviceCode;
  return {holdsIf(Foreign),
          U.Words + (IsHosts ? ", an address in the host's program"
                             : ", which is not in the host's program"),
          Foreign};
}

Observation Judge::judgeOverflow(const Use &U, const Operands &Values) {
  const CuptrWord Width = Values[CuptrWidth].value_or(1) * What.Number,
                  Rows = Values[CuptrRows].value_or(1);
  const CuptrWord Bytes =
      Width && Rows ? (Rows - 1) * Values[CuptrPitch].value_or(0) + Width : 0;
  std::optional<CuptrObject> In = objectAt(U.Address);
  if (!In && U.In.isCudas())
    In = CuptrObject{U.In.Begin, U.In.Size, 0, 0};
  if (!In)
    return {Unsure, U.Words + ", " + describe(U.In.Kind) + " of unknown size"};
  const CuptrWord Start =
      U.Address - In->Begin + Values[CuptrOffset].value_or(0);
  const CuptrWord Room = Start < In->Size ? In->Size - Start : 0;
  return {holdsIf(Bytes > Room), U.Words + ", with room for " +
                                     to_string(Room) + " bytes, and the call " +
                                     (What.Writes ? "writes " : "reads ") +
                                     to_string(Bytes)};
}

} // namespace cuptr::validation
