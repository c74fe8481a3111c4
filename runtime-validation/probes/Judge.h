// Decides whether what the probes of one claim report is what it claims.
#pragma once

#include "runtime-validation/probes/Machine.h"

#include <array>
#include <map>
#include <thread>

namespace cuptr::validation {

struct Observation {
  enum Outcome { Fails, Unsure, Holds };

  Outcome Is;
  std::string Words;
  /// To go on would be to call through a bad pointer.
  bool MustStop = false;
  /// Addresses for which it fails just the same, until the launch ends.
  CuptrWord ClearedBegin = 0, ClearedEnd = 0;
};

using Operands = std::array<std::optional<CuptrWord>, CuptrRoles>;

class Judge {
public:
  static constexpr CuptrWord Host = ~CuptrWord{0};

  Judge(Property What, Machine &On) : What(std::move(What)), On(On) {}

  // Each yields an observation once there is enough for one.
  std::optional<Observation> read(CuptrRole Role, CuptrWord Value);
  std::optional<Observation> returned(int Status);
  Observation declareType(const std::string &Signature);
  void declare(const CuptrObject &Object, CuptrWord Grid = Host);
  void expire(CuptrWord Address);
  Observation usedOnDevice(const CuptrMailbox &Use);

  /// Which addresses device code has to ask about.
  CuptrWatch watch() const;
  /// What it means if device code ran and had nothing to ask.
  Observation nothingAsked() const;

  const Property What;

private:
  struct Variable : CuptrObject {
    CuptrWord Grid = Host;
    bool Alive = true;
  };
  /// A pointer that is used.
  struct Use {
    CuptrWord Address;
    Memory In;
    CuptrWord Grid;
    std::string Words; ///< "argument 1 was 0x10, device memory"
  };
  struct Call {
    Operands Values;
    unsigned Count = 0;
  };

  // Judge.cpp
  Observation judgeCall(const Operands &Values);
  Observation judgeOperand(CuptrWord Address, const std::string &Name,
                           const Operands &Values);
  Observation judgePointer(const Use &U, const Operands &Values);
  Observation judgeMemory(const Use &U, const Operands &Values);
  Observation judgeVariable(const Use &U);
  Observation judgeRelease(const Use &U);
  Observation judgeCallee(const Use &U);
  Observation judgeOverflow(const Use &U, const Operands &Values);
  const Variable *variableAt(CuptrWord Address) const;
  /// The variable or heap block around an address.
  std::optional<CuptrObject> objectAt(CuptrWord Address);

  // JudgeBytes.cpp
  Observation judgeBounds(const Use &U, const Operands &Values);
  Observation judgeOffset(const CuptrMailbox &Asked,
                          const std::string &Who) const;
  Observation judgePoison(const Use &U);
  void watchBytes(CuptrWatch &Watch) const;

  // JudgeArguments.cpp
  Observation judgeArguments(const Operands &Values);
  Observation judgeEntry(CuptrWord Array, const Kernel &Callee);
  Observation judgeBuffer(CuptrWord Extra, const Kernel &Callee);
  Observation judgePointersIn(const Operands &Values, const Kernel &Callee);

  Machine &On;
  std::map<std::thread::id, Call> Calls;
  std::map<CuptrWord, Variable> Variables;
  std::map<CuptrWord, Memory> Released;
  /// The allocation that the first access of a launch lay in.
  CuptrWord FirstGrid = Host, FirstAllocation = 0;
  std::string FirstType;
  /// The operand of a call that is judged by its status.
  std::string Pending;
};

std::string hex(CuptrWord Address);
const char *describe(MemoryKind Kind);

} // namespace cuptr::validation
