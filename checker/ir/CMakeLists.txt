cuptr_library(cuptr_ir SOURCES FunctionTable.cpp Link.cpp Module.cpp Serialization.cpp Verify.cpp)
