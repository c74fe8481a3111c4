// The constraints of containers, their iterators, shared pointers and Thrust's
// pointers. Each of them is taken to be one pointer, to its elements.
#include "checker/engine/pointsto/Builder.h"
#include "checker/engine/program/Hooks.h"

#include "llvm/ADT/SmallVectorExtras.h"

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
  bool nodeContainer();
  bool nodeIterator();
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
  void constructPair(TypeRef Pair, NodeId Object, ArrayRef<Argument> Arguments);
  /// NoNode if no code names the member.
  NodeId memberOf(TypeRef Pair, NodeId Object, size_t Index);
  /// The arguments from First on, with their parameters' types.
  SmallVector<Argument, 4> forwarded(size_t First) const;
  NodeId elementsOf(TypeRef Class, bool Changes);
  void addElements(TypeRef Element, NodeId Elements);

  Builder &Build;
  Graph &Flows;
  const CallSite &Site;
  const Entity &Callee;
  const StringRef Method;
  const Loss *Why;
};

NodeId ContainerCall::allocate(Space Memory, StringRef Name) {
  return Flows.allocate(
      {.Kinds = {Memory}, .Name = Name, .Where = Site.Where, .Align = 16},
      /*HoldsPointers=*/true);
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

SmallVector<Argument, 4> ContainerCall::forwarded(size_t First) const {
  SmallVector<Argument, 4> All;
  for (auto [Given, Parameter] :
       drop_begin(zip(Site.Arguments, Callee->Parameters), First)) {
    All.push_back(Given);
    All.back().Type = Callee.type(Parameter.Type);
  }
  return All;
}

NodeId ContainerCall::memberOf(TypeRef Pair, NodeId Object, size_t Index) {
  const Member *Named =
      Build.Whole.memberNamed(Pair->Name, Index ? "second" : "first");
  return Named ? Flows.field(Object, *Named) : NoNode;
}

void ContainerCall::constructPair(TypeRef Pair, NodeId Object,
                                  ArrayRef<Argument> Arguments) {
  for (const size_t Index : {0, 1}) {
    const TypeRef Type = Pair.argument(Index);
    NodeId Part = memberOf(Pair, Object, Index);
    // A map's `operator[]` reaches its value without naming it.
    if (Part == NoNode && Index == 1)
      Part = Object;
    if (Part == NoNode || !holdsPointers(Type))
      continue;
    if (Arguments.size() != 1) {
      construct(Type, Part,
                Arguments.empty() ? Arguments : Arguments.slice(Index, 1));
      continue;
    }
    const TypeRef Source = Arguments[0].Type.referent();
    if (const NodeId From = memberOf(Source, Arguments[0].Pointer, Index);
        From != NoNode && Source.argument(Index)->Tag == Type->Tag)
      Flows.copy(Part, From);
    else if (Type->Tag != "std::basic_string") {
      Flows.overwrite(Part, Why);
      Flows.disclose(Arguments[0].Pointer, Why);
    }
  }
}

void ContainerCall::construct(TypeRef Class, NodeId Object,
                              ArrayRef<Argument> Arguments) {
  if (Class->Tag == "std::pair" && Class->Arguments.size() == 2 &&
      (Arguments.size() == 1 ? Arguments[0].Type.referent()->Tag == Class->Tag
                             : Arguments.size() <= 2))
    return constructPair(Class, Object, Arguments);
  if (Class->Tag == "std::basic_string")
    return;
  if (Arguments.size() == 1 && Class.is(TypeKind::Pointer))
    return Flows.store(Object, unwrap(Arguments[0]));
  // A copy is taken to hold the kinds of memory that its original holds. So is
  // a smart pointer that is made from one of a derived class.
  if (Arguments.size() == 1 && Arguments[0].Pointer != NoNode &&
      (Arguments[0].Type.referent()->Name == Class->Name ||
       (!Class->Arguments.empty() &&
        Arguments[0].Type.referent()->Tag == Class->Tag)))
    return Flows.copy(Object, Arguments[0].Pointer);
  if (Arguments.size() == 1 && StringRef(Class->Tag).ends_with("_ptr") &&
      Arguments[0].Type.referent().is(TypeKind::Pointer))
    return Flows.store(Object, unwrap(Arguments[0]));
  if (!Class->Library) {
    callHooks(Class, Hook::Constructor, Object, Arguments);
    if (any_of(Class->Hooks, [](const Hook &Member) {
          return Member.Kind == Hook::Constructor;
        }))
      return;
  } else if (const Entity *Constructor =
                 chooseHook(Build.Whole, Class, Hook::Constructor,
                            map_to_vector(Arguments, [](const Argument &A) {
                              return A.Type;
                            }))) {
    SmallVector<Argument, 4> All{{Object}};
    append_range(All, Arguments);
    return Build.callFromLibrary(Site, *Constructor, All, Why);
  }
  for (const Argument &Given : Arguments) {
    Flows.overwrite(Object, Why);
    if (Given.Pointer == NoNode)
      continue;
    Flows.disclose(Given.Pointer, Why);
    for (const Hook &Operator : Given.Type.referent()->Hooks)
      if (Operator.Kind == Hook::CallOperator)
        Build.callFromLibrary(
            Site,
            *Build.Whole.unitOf(Given.Type.Module).Entities[Operator.Function],
            Argument{Given.Pointer}, Why);
  }
}

/// Whatever a vector's method is given may become an element.
void ContainerCall::addElements(TypeRef Element, NodeId Elements) {
  if (Method == "emplace_back" || Method == "push_back")
    return construct(Element, Elements, forwarded(1));
  if (Method == "emplace")
    return construct(Element, Elements, forwarded(2));
  if (Method.starts_with("~"))
    return callHooks(Element, Hook::Destructor, Elements, {});
  if (!rest().empty() && rest()[0].Type.is(TypeKind::Int) &&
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
    else if (Type->Tag == "__gnu_cxx::__normal_iterator" &&
             Type.argument(0).is(TypeKind::Pointer) &&
             Type.argument(0).element()->Name == Element->Name)
      Flows.copy(Elements, unwrap(Given));
    else if (Method != "erase")
      Flows.overwrite(Elements, Why);
  }
}

NodeId ContainerCall::elementsOf(TypeRef Class, bool Changes) {
  const NodeId Self = Site.Arguments[0].Pointer;
  const Space Memory =
      memoryOfAllocator(Class.argument(Class->Arguments.size() - 1));
  const NodeId Own = Memory == Space::Unknown ? Flows.unknown(Why)
                                              : allocate(Memory, Class->Name);
  if (Changes)
    Flows.store(Self, Own);
  // The type tells the kind of memory, even if the container's owner is
  // unknown.
  const NodeId Stored = Flows.load(Self), Elements = Flows.newNode();
  Flows.flow(Stored, Elements, Flow::Contents);
  Flows.flow(Stored, Elements, Flow::Sites);
  Flows.flow(Own, Elements,
             Memory == Space::Unknown ? Flow::Same : Flow::Sites);
  // Storage changes hands.
  if (rest().size() == 1 && rest()[0].Type.referent()->Name == Class->Name &&
      (Method == "swap" || Callee.takesRvalue(1))) {
    Flows.store(Self, Flows.load(rest()[0].Pointer));
    if (Method == "swap")
      Flows.store(rest()[0].Pointer, Stored);
  }
  return Elements;
}

bool ContainerCall::nodeContainer() {
  const TypeRef Class = ownClass();
  const TypeRef Element = Class ? elementOfContainer(Class) : TypeRef();
  if (!Element)
    return false;
  const bool IsMap = StringRef(Class->Tag).ends_with("map");
  const bool Creates = StringRef(Class->Tag).ends_with(("::" + Method).str());
  const NodeId Elements = Flows.newNode();
  Flows.flow(elementsOf(Class, Creates || Method == "operator[]" ||
                                   Method.contains("emplace") ||
                                   Method.starts_with("insert") ||
                                   Method.starts_with("push_")),
             Elements, Flow::Offset);
  SmallVector<Argument, 4> Given = forwarded(1);
  erase_if(Given, [](const Argument &A) {
    return StringRef(A.Type.referent()->Tag).ends_with("iterator");
  });
  const size_t Iterators = rest().size() - Given.size();
  NodeId Result = Elements;
  if (IsMap && (Method == "operator[]" || Method == "at")) {
    const NodeId Key = memberOf(Element, Elements, 0),
                 Value = memberOf(Element, Elements, 1);
    Result = Value == NoNode ? Elements : Value;
    if (Method != "at" && Key != NoNode)
      construct(Element.argument(0), Key, Given);
    if (Method != "at")
      construct(Element.argument(1), Result, {});
  } else if (Method.starts_with("~")) {
    callHooks(Element, Hook::Destructor, Elements, {});
  } else if (Method.contains("emplace") || Method.starts_with("push_") ||
             Method == "insert_or_assign") {
    if (Method == "try_emplace" && Given.size() != 2)
      return false;
    construct(Element, Elements, Given);
  } else if (Method == "insert" && Given.size() == 1 && Iterators < 2 &&
             Given[0].Type->Reference) {
    construct(Element, Elements, Given);
  } else if (Creates || Method == "operator=") {
    const TypeRef Source =
        rest().empty() ? TypeRef() : rest()[0].Type.referent();
    if (Source && Source->Name != Class->Name &&
        Source->Tag != "std::initializer_list")
      return false;
    if (Source)
      Flows.copy(Elements, unwrap(rest()[0]));
    Result = Site.Arguments[0].Pointer;
  } else if (!Site.Arguments[0].Type->ConstPointee &&
             !is_contained({"begin", "end", "rbegin", "rend", "front", "back",
                            "at", "operator[]", "find", "lower_bound",
                            "upper_bound", "erase", "pop_front", "pop_back",
                            "clear", "swap", "reserve", "reverse"},
                           Method)) {
    return false;
  }
  yield(Result);
  return true;
}

bool ContainerCall::nodeIterator() {
  const auto *Source =
      find_if(Method.starts_with("operator") && Method != "operator="
                  ? ArrayRef(Site.Arguments)
                  : rest(),
              [](const Argument &Given) { return Given.Pointer != NoNode; });
  if (Source == Site.Arguments.end())
    return true;
  const NodeId Self = Site.Arguments[0].Pointer,
               Element = Flows.load(Source->Pointer);
  if (Source != Site.Arguments.begin() && Self != NoNode)
    Flows.store(Self, Element);
  const bool YieldsSelf =
      is_contained(
          {"operator++", "operator--", "operator+=", "operator-=", "operator="},
          Method) &&
      Site.ResultAddress == NoNode;
  yield(YieldsSelf ? Self : Element);
  return true;
}

bool ContainerCall::vector() {
  const TypeRef Class = ownClass();
  if (!Class || Class->Arguments.size() != 2)
    return false;
  const NodeId Self = Site.Arguments[0].Pointer;
  const TypeRef Element = Class.argument(0);
  const bool Reads =
      is_contained({"data", "begin", "cbegin", "end", "cend", "rbegin", "rend",
                    "crbegin", "crend", "front", "back", "operator[]", "at"},
                   Method);
  if (!Reads && Site.Arguments[0].Type->ConstPointee)
    return Site.Result == NoNode && Site.ResultAddress == NoNode;
  const NodeId Elements = elementsOf(Class, !Reads && !Method.starts_with("~"));
  if (!Reads && holdsPointers(Element) && !Element.is(TypeKind::Int))
    addElements(Element, Elements);
  if (Method == "operator=") {
    yield(Self);
  } else if (Method == "data") {
    yield(Elements);
  } else {
    const NodeId Inside = Flows.newNode();
    Flows.flow(Elements, Inside, Flow::Offset);
    yield(Inside);
  }
  return true;
}

bool ContainerCall::sharedPointer() {
  if (Method.ends_with("_pointer_cast")) {
    yield(unwrap(Site.Arguments[0]));
    return true;
  }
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
  construct(Class, Object, forwarded(0));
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
         (Handler == "node-container" && Call.nodeContainer()) ||
         (Handler == "node-iterator" && Call.nodeIterator()) ||
         (Handler == "shared-pointer" && Call.sharedPointer()) ||
         (Handler == "make-shared" && Call.makeShared()) ||
         (Handler == "thrust-pointer" && Call.thrustPointer());
}

} // namespace cuptr::engine::pointsto
