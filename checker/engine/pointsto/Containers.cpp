// The constraints of vectors, shared pointers and Thrust's pointers. Each of
// them is taken to be one pointer, to its elements.
#include "checker/engine/pointsto/Builder.h"

using namespace llvm;
using cuptr::ir::Hook;
using cuptr::ir::TypeKind;

namespace cuptr::engine::pointsto {
namespace {

class ContainerCall {
public:
  ContainerCall(Builder &Build, const CallSite &Site, const Entity &Callee,
                const Loss *Why)
      : Build(Build), Flows(Build.Flows), Site(Site), Callee(Callee),
        Method(Callee.unqualifiedName()), Why(Why) {}

  bool vector();
  bool sharedPointer();
  bool makeShared();
  bool thrustPointer();
  void yield(NodeId Pointer);
  NodeId allocate(Space Memory, StringRef Name);

private:
  /// The class of `this`.
  TypeRef ownClass() const {
    return Callee->Method ? Site.Arguments[0].Type.element() : TypeRef();
  }
  ArrayRef<Argument> rest() const {
    return ArrayRef(Site.Arguments).drop_front();
  }
  /// The pointer that an argument is, refers to or wraps.
  NodeId unwrap(const Argument &Given);
  void callHooks(TypeRef Class, Hook::Role Role, NodeId Object,
                 ArrayRef<Argument> Arguments);
  void construct(TypeRef Class, NodeId Object, ArrayRef<Argument> Arguments);
  void addElements(TypeRef Element, NodeId Elements);

  Builder &Build;
  Graph &Flows;
  const CallSite &Site;
  const Entity &Callee;
  const StringRef Method;
  const Loss *Why;
};

NodeId ContainerCall::allocate(Space Memory, StringRef Name) {
  return Flows.addressOf(Flows.newSite(
      {.Kinds = {Memory}, .Name = Name, .Where = Site.Where, .Align = 16}));
}

void ContainerCall::yield(NodeId Pointer) {
  if (Site.Result != NoNode)
    Flows.flow(Pointer, Site.Result);
  else if (Site.ResultAddress != NoNode)
    Flows.store(Site.ResultAddress, Pointer);
}

NodeId ContainerCall::unwrap(const Argument &Given) {
  if (Given.Pointer == NoNode)
    return Flows.null();
  return Given.Type.isObject() || (Given.Type->Reference &&
                                   !Given.Type.element().is(TypeKind::Array))
             ? Flows.load(Given.Pointer)
             : Given.Pointer;
}

void ContainerCall::callHooks(TypeRef Class, Hook::Role Role, NodeId Object,
                              ArrayRef<Argument> Arguments) {
  SmallVector<Argument, 4> All{{Object}};
  append_range(All, Arguments);
  for (const Hook &Candidate : Class->Hooks)
    if (const Entity &Function =
            *Build.Whole.unitOf(Class.Module).Entities[Candidate.Function];
        Candidate.Kind == Role && Function->Parameters.size() >= All.size() &&
        (Function->Parameters.size() == All.size() || !Arguments.empty()))
      Build.callFromLibrary(Site, Function, All, Why);
}

void ContainerCall::construct(TypeRef Class, NodeId Object,
                              ArrayRef<Argument> Arguments) {
  if (Arguments.size() == 1 && Class.is(TypeKind::Pointer))
    return Flows.store(Object, unwrap(Arguments[0]));
  // A copy is taken to hold the kinds of memory that its original holds. So is
  // a smart pointer that is made from one of a derived class.
  if (Arguments.size() == 1 && Arguments[0].Pointer != NoNode &&
      (Arguments[0].Type.referent()->Name == Class->Name ||
       (!Class->Arguments.empty() &&
        Arguments[0].Type.referent()->Tag == Class->Tag)))
    return Flows.copy(Object, Arguments[0].Pointer);
  if (Arguments.size() == 1 && !Class->Arguments.empty() &&
      Arguments[0].Type.referent().is(TypeKind::Pointer))
    return Flows.store(Object, unwrap(Arguments[0]));
  callHooks(Class, Hook::Constructor, Object, Arguments);
  if (Class->Hooks.empty() && !Arguments.empty())
    Flows.overwrite(Object, Why);
}

/// Whatever a vector's method is given may become an element.
void ContainerCall::addElements(TypeRef Element, NodeId Elements) {
  if (Method == "emplace_back" || Method == "push_back")
    return construct(Element, Elements, rest());
  if (Method.starts_with("~"))
    return callHooks(Element, Hook::Destructor, Elements, {});
  if (rest().size() >= 1 && rest()[0].Type.is(TypeKind::Int) &&
      Method != "reserve")
    construct(Element, Elements, {});
  for (const Argument &Given : rest()) {
    const TypeRef Type = Given.Type.referent();
    if (Given.Pointer == NoNode || StringRef(Type->Tag).contains("allocator"))
      continue;
    if (Type->Name == Element->Name)
      construct(Element, Elements, Given);
    else if (Type.is(TypeKind::Pointer) ||
             Type->Tag == "std::initializer_list" ||
             StringRef(Type->Tag).contains("vector"))
      Flows.copy(Elements, unwrap(Given));
    else if (Method != "erase")
      Flows.overwrite(Elements, Why);
  }
}

bool ContainerCall::vector() {
  const TypeRef Class = ownClass();
  if (!Class || Class->Arguments.size() != 2)
    return false;
  const NodeId Self = Site.Arguments[0].Pointer;
  const TypeRef Element = Class.argument(0);
  const Space Memory = memoryOfAllocator(Class.argument(1));
  const NodeId Own = Memory == Space::Unknown ? Flows.unknown(Why)
                                              : allocate(Memory, Class->Name);
  const bool Reads = is_contained({"data", "begin", "cbegin", "end", "cend",
                                   "front", "back", "operator[]", "at"},
                                  Method);
  if (!Reads && Site.Arguments[0].Type->ConstPointee)
    return Site.Result == NoNode && Site.ResultAddress == NoNode;
  if (!Reads && !Method.starts_with("~"))
    Flows.store(Self, Own);
  // The type tells the kind of memory, even if the vector's owner is unknown.
  const NodeId Stored = Flows.load(Self), Elements = Flows.newNode();
  Flows.flow(Stored, Elements, Flow::Contents);
  Flows.flow(Stored, Elements, Flow::Sites);
  Flows.flow(Own, Elements,
             Memory == Space::Unknown ? Flow::Same : Flow::Sites);
  if (!Reads && holdsPointers(Element) && !Element.is(TypeKind::Int))
    addElements(Element, Elements);
  // Storage changes hands.
  if (rest().size() == 1 && rest()[0].Type.referent()->Name == Class->Name &&
      (Method == "swap" || Callee.takesRvalue(1))) {
    Flows.store(Self, Flows.load(rest()[0].Pointer));
    if (Method == "swap")
      Flows.store(rest()[0].Pointer, Stored);
  }
  if (Method == "operator=") {
    yield(Self);
  } else if (Method == "data") {
    yield(Elements);
  } else if (is_contained({"rbegin", "rend"}, Method)) {
    return false;
  } else {
    const NodeId Inside = Flows.newNode();
    Flows.flow(Elements, Inside, Flow::Offset);
    yield(Inside);
  }
  return true;
}

bool ContainerCall::sharedPointer() {
  const TypeRef Class = ownClass();
  if (!Class || !Class.argument(0))
    return false;
  const NodeId Self = Site.Arguments[0].Pointer;
  if (Method.starts_with("~")) {
    callHooks(Class.argument(0), Hook::Destructor, Flows.load(Self), {});
  } else if (is_contained({"get", "operator->", "operator*", "operator[]"},
                          Method)) {
    const NodeId Held = Flows.newNode();
    Flows.flow(Flows.load(Self), Held,
               Method == "operator[]" ? Flow::Offset : Flow::Same);
    yield(Held);
  } else if (Method.ends_with("shared_ptr") || Method == "reset" ||
             Method == "operator=") {
    const TypeRef First =
        rest().empty() ? TypeRef() : rest()[0].Type.referent();
    if (First.isObject() &&
        (rest().size() > 1 || !StringRef(First->Tag).ends_with("shared_ptr")))
      return false;
    if (First)
      Flows.store(Self, unwrap(rest()[0]));
    if (rest().size() > 1 && rest()[1].Pointer != NoNode)
      callHooks(rest()[1].Type.referent(), Hook::CallOperator,
                rest()[1].Pointer, rest()[0]);
    yield(Self);
  } else {
    return Site.Arguments[0].Type->ConstPointee && Site.Result == NoNode;
  }
  return true;
}

bool ContainerCall::makeShared() {
  const TypeRef Class = Site.ResultType.argument(0);
  if (!Class)
    return false;
  const NodeId Object = allocate(Space::Pageable, "std::make_shared");
  construct(Class, Object, Site.Arguments);
  yield(Object);
  return true;
}

bool ContainerCall::thrustPointer() {
  const bool Constructs =
      Callee->Method && (Method == "device_ptr" || Method == "operator=");
  if (Site.Arguments.size() <= Constructs ||
      Site.Arguments[Constructs].Pointer == NoNode)
    return false;
  const Argument &Given = Site.Arguments[Constructs];
  const NodeId Address = Flows.newNode();
  Flows.flow(
      Callee->Method && !Constructs ? Flows.load(Given.Pointer) : unwrap(Given),
      Address, Method.starts_with("operator") ? Flow::Offset : Flow::Same);
  if (Constructs)
    Flows.store(Site.Arguments[0].Pointer, Address);
  yield(Constructs ? Site.Arguments[0].Pointer : Address);
  return true;
}

} // namespace

bool addContainerCall(Builder &Into, const CallSite &Site, const Entity &Callee,
                      const Loss *Why) {
  ContainerCall Call(Into, Site, Callee, Why);
  const StringRef Handler = Callee.Api->HandlerName;
  if (Handler == "thrust-allocate") {
    Call.yield(Call.allocate(Space::Device, Callee.name()));
    return true;
  }
  return (Handler == "vector" && Call.vector()) ||
         (Handler == "shared-pointer" && Call.sharedPointer()) ||
         (Handler == "make-shared" && Call.makeShared()) ||
         (Handler == "thrust-pointer" && Call.thrustPointer());
}

} // namespace cuptr::engine::pointsto
