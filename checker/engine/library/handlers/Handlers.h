// Library behaviour that needs logic. Rows in the models name these.
#pragma once

#include "checker/engine/library/LibraryCall.h"

namespace cuptr::engine::handlers {

// Contexts.cpp
void selectDevice(LibraryCall &C);
void currentDevice(LibraryCall &C);
void resetDevice(LibraryCall &C);
void createContext(LibraryCall &C);
void primaryContext(LibraryCall &C);
void currentContext(LibraryCall &C);
void selectContext(LibraryCall &C);
void pushContext(LibraryCall &C);
void popContext(LibraryCall &C);
void destroyContext(LibraryCall &C);
void unloadModule(LibraryCall &C);

// Cuda.cpp
void deviceAttribute(LibraryCall &C);
void beginCapture(LibraryCall &C);
void endCapture(LibraryCall &C);
void launchGraph(LibraryCall &C);
void hostCallback(LibraryCall &C);
void launchVariadic(LibraryCall &C);
void query(LibraryCall &C);
void loadModule(LibraryCall &C);
void kernelByName(LibraryCall &C);
void variableByName(LibraryCall &C);
void nvrtcProgram(LibraryCall &C);
void nvrtcOutput(LibraryCall &C);

// Text.cpp
void format(LibraryCall &C);
void scan(LibraryCall &C);
void string(LibraryCall &C);
void stream(LibraryCall &C);

// Vector.cpp
void vector(LibraryCall &C);

// Owners.cpp
void reallocate(LibraryCall &C);
void sharedPointer(LibraryCall &C);
void makeShared(LibraryCall &C);
void function(LibraryCall &C);

// Algorithms.cpp
void algorithm(LibraryCall &C);
void thrustAlgorithm(LibraryCall &C);
void thrustPointer(LibraryCall &C);
void thrustAllocate(LibraryCall &C);
/// The pointer that an argument is or wraps, if it is an iterator.
std::optional<Actual> asPointer(LibraryCall &C, Actual Given);

// Objects.cpp: what library code does with the user's types.

/// The one member of Type that has this role and, if given, this many
/// arguments.
const Entity *hookOf(LibraryCall &C, TypeRef Type, ir::Hook::Role Role,
                     std::optional<size_t> Arguments = std::nullopt);
/// Calls Function, turning references into values and back as it requires.
const Value *callAdapted(LibraryCall &C, State &S, const Entity &Function,
                         llvm::ArrayRef<Actual> Arguments,
                         const Value *ResultAddress = nullptr);
void construct(LibraryCall &C, const Value *Address, TypeRef Type,
               llvm::ArrayRef<Actual> Arguments, bool Move = false);
void destroy(LibraryCall &C, State &S, const Value *Address, TypeRef Type);
/// The scalar that an argument is, or refers to.
const Value *valueOf(LibraryCall &C, const Actual &Given);
/// Yields Address, as a pointer or inside a class that wraps one.
void returnPointer(LibraryCall &C, const Value *Address);

} // namespace cuptr::engine::handlers
