// A copy or memset whose operands are not in the memory that it demands.
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

using engine::Expectation;

bool isDevice(const Target &T) {
  return T.Memory == Space::Device || T.Memory == Space::Constant;
}

/// The kind that suits both operands, if their memory is known.
std::string rightKind(const Transfer &Event) {
  std::string Kind = "cudaMemcpy";
  for (const Transfer::End &End : llvm::reverse(Event.Ends)) {
    if (Event.Ends.size() != 2 ||
        (!End.Address.bad(isDevice) && !End.Address.in(Space::Pageable)))
      return "cudaMemcpyDefault";
    Kind += End.Address.bad(isDevice) ? "Device" : "Host";
    Kind += End.Writes ? "" : "To";
  }
  return Kind;
}

class MemcpyDirection : public Rule {
  Verdict check(const Transfer &Event, const Context &C) const override {
    Verdict Result = Verdict::safe();
    for (const Transfer::End &End : Event.Ends) {
      if (End.Expected == Expectation::Any)
        continue;
      const bool WantsDevice = End.Expected == Expectation::Device;
      const Target *T = End.misplaced();
      if (!T || (WantsDevice && C.kernelsMayUsePageableMemory())) {
        Result &= excludes(
            End.Address,
            WantsDevice ? engine::SpaceSet{Space::Pageable}
                        : engine::SpaceSet{Space::Device, Space::Constant});
        continue;
      }
      const char *Have = WantsDevice ? "pageable host" : "device",
                 *Want = WantsDevice ? "device" : "host";
      // With one operand on each side, it may be their order that is wrong,
      // unless the destination has nothing to give.
      const std::string Right = rightKind(Event);
      const bool OneWay =
          Right == "cudaMemcpyHostToHost" ||
          Right == "cudaMemcpyDeviceToDevice" ||
          (Event.Ends[0].IsUnwritten && Right != "cudaMemcpyDefault");
      Warning Found =
          Warning(
              placeOf(Event.At, End),
              formatv("the {0} of '{1}' must be {2} memory{3}, but is {4} "
                      "memory: {5}",
                      End.Writes ? "destination" : "source", Event.Api, Want,
                      Event.Kind.empty() ? "" : " under " + quoted(Event.Kind),
                      Have, describe(*T->Base)))
              .trace(End.Address, *T, Event.At)
              .advise(Event.Kind.empty()
                          ? formatv("pass {0} memory, or use the function that "
                                    "suits {1} memory",
                                    Want, Have)
                                .str()
                          : formatv("check the order of the operands; as they "
                                    "stand, the kind is '{0}'",
                                    Right)
                                .str())
              .repair(OneWay && !Event.Kind.empty() &&
                              isOwnPointer(*T, Event.At)
                          ? Repair::ReplaceWord
                          : Repair::None,
                      Event.At.Where, Event.Kind, Right);
      // With the operands swapped, the other is wrong too.
      if (const Transfer::End &Source = Event.Ends.back();
          &Source != &End && Source.misplaced())
        llvm::append_range(Found.Culprit.Targets, Source.Address.Targets);
      return Found;
    }
    return Result;
  }
};

} // namespace

std::unique_ptr<Rule> createMemcpyDirection() {
  return std::make_unique<MemcpyDirection>();
}

} // namespace cuptr::rules
