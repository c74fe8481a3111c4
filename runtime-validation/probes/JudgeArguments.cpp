// Holds a `kernelParams` array or an `extra` buffer against the parameters that
// the driver reports for the kernel.
#include "runtime-validation/probes/Judge.h"

using std::to_string;

namespace cuptr::validation {

constexpr auto Holds = Observation::Holds, Fails = Observation::Fails,
               Unsure = Observation::Unsure;
constexpr size_t Word = sizeof(CuptrWord);

static std::string counted(size_t Count, const char *One, const char *Many) {
  return to_string(Count) + " " + (Count == 1 ? One : Many);
}

static std::string bytes(size_t Count) {
  return counted(Count, "byte", "bytes");
}

Observation Judge::judgeArguments(const Operands &Values) {
  const CuptrWord Array = Values[CuptrParams].value_or(0),
                  Extra = Values[CuptrExtra].value_or(0);
  const std::string Both =
      "the argument array was " + hex(Array) +
      (Values[CuptrExtra] ? " and 'extra' was " + hex(Extra) : "");
  if (What.Says == Property::ArgumentsTwice)
    return {Array && On.peek(Extra, Word).value_or(0) ? Holds : Fails, Both};

  const std::optional<Kernel> Callee =
      On.kernel(*Values[CuptrKernel], What.Api);
  if (!Callee)
    return {Unsure, "the driver did not describe the kernel's parameters"};
  // A wrapper launches other kernels too.
  const std::string Name = What.Subject.substr(What.Subject.rfind(':') + 1);
  if (Callee->Name.find(Name) == std::string::npos)
    return {Fails, "the kernel was '" + Callee->Name + "'"};

  const std::string Takes =
      "the kernel takes " +
      counted(Callee->Parameters.size(), "parameter", "parameters");
  if (What.Through == Property::KernelArgument)
    return judgePointersIn(Values, *Callee);
  if (What.Says == Property::NoArguments)
    return {!Array && !Extra && !Callee->Parameters.empty() ? Holds : Fails,
            Both + ", and " + Takes};
  if (static_cast<size_t>(What.Parameter) >= Callee->Parameters.size())
    return {Fails, Takes};
  if (!(What.Says == Property::BadEntry ? Array : Extra))
    return {Fails, Both};
  return What.Says == Property::BadEntry ? judgeEntry(Array, *Callee)
                                         : judgeBuffer(Extra, *Callee);
}

/// Whether the driver, copying Size bytes of Given, gets the value.
static bool fits(const CuptrObject &Given, ValueKind Wanted, size_t Size) {
  const bool IsFloat = static_cast<ValueKind>(Given.Kind) == ValueKind::Float;
  if (Wanted == ValueKind::Float)
    return IsFloat && Given.ElementSize == Size;
  return !IsFloat && Given.ElementSize >= Size;
}

static const char *describe(ValueKind Kind) {
  static const char *const Names[] = {"an object", "an integer",
                                      "a floating-point number", "a pointer"};
  return Names[static_cast<size_t>(Kind)];
}

Observation Judge::judgeEntry(CuptrWord Array, const Kernel &Callee) {
  const size_t Index = What.Parameter, Size = Callee.Parameters[Index].Size;
  const std::string Takes =
      counted(Callee.Parameters.size(), "parameter", "parameters");
  if (const std::optional<CuptrObject> List = objectAt(Array))
    if (const size_t Length = (List->Begin + List->Size - Array) / Word;
        Length <= Index)
      return {Holds, "the array had " + counted(Length, "entry", "entries") +
                         ", and the kernel takes " + Takes};

  const std::optional<CuptrWord> Entry = On.peek(Array + Index * Word, Word);
  const std::optional<Memory> In = Entry ? On.memoryAt(*Entry) : std::nullopt;
  if (!In)
    return {Unsure, "the array at " + hex(Array) + " could not be examined"};
  const std::string Words =
      "entry " + to_string(Index + 1) + " was " + hex(*Entry);
  if (In->Kind == MemoryKind::Unmapped || In->Kind == MemoryKind::Device)
    return {Holds, Words + ", " + (*Entry ? describe(In->Kind) : "null") +
                       ", and the kernel takes " + Takes};
  if (const Variable *Dead = variableAt(*Entry); Dead && !Dead->Alive)
    return {Holds, Words + ", in a variable whose lifetime had ended"};

  const std::string Needs = ", and the parameter is " +
                            std::string(describe(What.Wanted)) + " of " +
                            bytes(Size);
  const std::optional<CuptrObject> Given = objectAt(*Entry);
  const ValueKind Kind =
      Given ? static_cast<ValueKind>(Given->Kind) : ValueKind::Other;
  const bool Comparable =
      Kind != ValueKind::Other && What.Wanted != ValueKind::Other;
  const std::string Typed = Comparable
                                ? Words + ", the address of " + describe(Kind) +
                                      " of " + bytes(Given->ElementSize) + Needs
                                : "";
  if (Comparable && !fits(*Given, What.Wanted, Size))
    return {Holds, Typed};
  if (const size_t Left = Given ? Given->Begin + Given->Size - *Entry : Size;
      Left < Size)
    return {Holds, Words + ", with " + bytes(Left) + " left there" + Needs};

  if (const std::optional<CuptrWord> Value = On.peek(*Entry, Word);
      What.Wanted == ValueKind::Pointer && Value && *Value)
    if (const std::optional<Memory> To = On.memoryAt(*Value);
        To && To->Kind == MemoryKind::Unmapped)
      return {Holds, Words + ", where lay " + hex(*Value) +
                         ", which points to no memory" + Needs};
  if (Comparable)
    return {Fails, Typed};
  return {Unsure, Words + ", but no probe saw what object lies there"};
}

Observation Judge::judgeBuffer(CuptrWord Extra, const Kernel &Callee) {
  enum { BufferPointer = 1, BufferSize = 2 };
  std::optional<CuptrWord> Buffer, Size;
  for (const CuptrWord Pair : {Extra, Extra + 2 * Word}) {
    const CuptrWord Key = On.peek(Pair, Word).value_or(0),
                    Value = On.peek(Pair + Word, Word).value_or(0);
    if (Key == BufferPointer)
      Buffer = Value;
    else if (Key == BufferSize)
      Size = On.peek(Value, Word);
  }
  if (!Buffer || !Size)
    return {Unsure, "'extra' did not name a buffer and its size"};

  if (What.Says == Property::BufferShort) {
    const Kernel::Parameter &Last = Callee.Parameters.back();
    return {*Size < Last.Offset + Last.Size ? Holds : Fails,
            "the buffer had " + bytes(*Size) + ", and the parameters take " +
                to_string(Last.Offset + Last.Size)};
  }
  const size_t Found = What.Number,
               Offset = Callee.Parameters[What.Parameter].Offset;
  const CuptrWord Value = On.peek(*Buffer + Found, Word).value_or(0);
  const MemoryKind Kind = On.memoryAt(Value).value_or(Memory()).Kind;
  return {
      Kind != MemoryKind::Unmapped && Found < Offset && Offset < Found + Word
          ? Holds
          : Fails,
      "offset " + to_string(Found) + " of the buffer held " + hex(Value) +
          ", " + describe(Kind) + ", and the driver reads parameter " +
          to_string(What.Parameter + 1) + " at offset " + to_string(Offset)};
}

/// The kernel has no source to put a probe in, so its arguments are judged.
Observation Judge::judgePointersIn(const Operands &Values,
                                   const Kernel &Callee) {
  Observation Worst{Unsure, "the kernel's arguments could not be read"};
  bool Any = false;
  for (size_t Index = 0; Index < Callee.Parameters.size(); ++Index) {
    const std::optional<CuptrWord> Entry =
        On.peek(Values[CuptrParams].value_or(0) + Index * Word, Word);
    const std::optional<CuptrWord> Value = On.peek(Entry.value_or(0), Word);
    if (Callee.Parameters[Index].Size != Word || !Value)
      continue;
    Observation Next =
        judgeOperand(*Value, "kernel argument " + to_string(Index + 1), {});
    // The driver does not say which of the words are pointers.
    if (Next.Is == Holds &&
        (What.Says == Property::Null || What.Says == Property::Unset))
      Next = {Unsure, Next.Words + ", but it may be a number"};
    if (!Any || Next.Is > Worst.Is)
      Worst = Next;
    Any = true;
  }
  return Worst;
}

} // namespace cuptr::validation
