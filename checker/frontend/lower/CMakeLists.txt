cuptr_library(cuptr_lower CLANG
  SOURCES Addresses.cpp ArchDependence.cpp BrokenCode.cpp Calls.cpp CodeBuilder.cpp Expressions.cpp
          Functions.cpp FunctionKinds.cpp Lower.cpp ModuleBuilder.cpp Objects.cpp
          Statements.cpp Symbols.cpp Types.cpp
  USES cuptr_ir)
