// Builds a finding: where it stands, and the notes that trace its pointer.
#pragma once

#include "checker/engine/events/Observer.h"
#include "rules/core/Collector.h"

namespace cuptr::rules {

/// Where a warning stands, and the statement around that.
struct Place {
  engine::Site At;
  engine::SourceRef Statement;
};

Location locate(engine::SourceRef Where);
/// Text that is the same for the same place, in any unit.
std::string keyOf(engine::SourceRef Where);
/// What happens inside a library is shown at the project's call of it.
engine::Site inProject(engine::Site At);
/// The operand of an event, within the event's statement.
Place placeOf(engine::Site Event, const engine::Operand &Given);
/// Whether Inner is Frame, or runs within it.
bool isWithin(const engine::Activation *Inner, const engine::Activation *Frame);
/// The innermost launch that the site runs in, or null on the host.
const engine::Activation *launchOf(engine::Site At);
inline Place placeOf(const engine::Touch &Use) {
  return placeOf(Use.At, {{}, Use.Where});
}
/// Where the host hands T to the device code that runs at Event: a launch's
/// argument, the launch itself, or on the host the operand.
Place handOverOf(engine::Site Event, const engine::Operand &Given,
                 const engine::Target &T);

/// Whether T did not come in as an argument. If it did, the function may serve
/// other callers too, and the mistake may be this caller's.
bool isOwnPointer(const engine::Target &T, engine::Site Event);

/// "local variable 'x'", "memory from 'malloc'"
std::string describe(const engine::Region &R);
/// "kernel 'blur'", "'cublasSaxpy'", "host code"
std::string actorOf(const engine::Access &Event);
std::string actorOf(engine::Site At, llvm::StringRef Api);
/// " through parameter 'in'", if T came with the launch.
std::string routeOf(engine::Site Event, const engine::Target &T);
/// "(int, float *)"
std::string parametersOf(const ir::Symbol &Function, const ir::Module &M);
/// "'new[]'" for `operator new[]`.
std::string inQuotes(llvm::StringRef Name);
/// Not a function, or a `std::string` argument would choose `std::quoted`.
inline constexpr auto &quoted = inQuotes; // NOLINT(readability-*-naming)

class Warning {
public:
  Warning(Place Where, std::string Message);

  /// Follows T from its origin to Event. Culprit is what the mistake is about.
  Warning &&trace(const engine::Pointer &Culprit, const engine::Target &T,
                  engine::Site Event);
  /// Notes where a released region was released.
  Warning &&released(const engine::Target &T, engine::Site Event);
  Warning &&note(engine::Site At, std::string Message);
  /// Notes the access itself, unless the warning already stands there.
  Warning &&accessed(const engine::Access &Event);
  /// Says how to mend it.
  Warning &&advise(std::string Message);

  Warning &&repair(Repair::Edit Kind, engine::SourceRef Where,
                   llvm::StringRef From = "", llvm::StringRef To = "");

  /// Findings of one rule with the same cause are one mistake, even if they are
  /// about several allocations.
  Warning &&causedBy(std::string Key) {
    Cause = std::move(Key);
    return std::move(*this);
  }

  /// Says what a run could observe, where the event alone does not tell.
  Warning &&claim(Claim What) {
    Result.Testable = std::move(What);
    return std::move(*this);
  }

  /// Puts the warning at an argument of one of the calls that led to it.
  void moveTo(const engine::Step &Passed);
  /// Notes the branches that lead to it, before the advice.
  void assuming(llvm::ArrayRef<engine::Assumption> Conditions);
  /// Notes a finding of the same cause, unless its line is shown already.
  bool noteRepeat(const Warning &Other);
  engine::Site anchor() const { return Anchor; }

  Finding Result;
  /// Findings of one rule and place are one, unless both of these differ.
  Location Origin, Caller;
  Role Plays = Role::Other;
  llvm::StringRef Holder; ///< As in Candidate.
  engine::Pointer Culprit;
  engine::Target Traced;
  std::string Cause;

private:
  void standAt(Place Where);
  bool insertNote(size_t Position, engine::Site At, std::string Message);
  void noteCalls(engine::Site Inner, engine::Site Except);
  bool hasNoteOn(const Location &Where) const;

  engine::Site Anchor;
  /// For each note, the calls that lead to it, if they are known.
  std::vector<const engine::Activation *> Stacks;
};

} // namespace cuptr::rules
