cuptr_library(cuptr_ir SOURCES Compare.cpp FunctionTable.cpp Link.cpp Module.cpp Serialization.cpp Verify.cpp)
