cuptr_library(cuptr_ir SOURCES Link.cpp Module.cpp Serialization.cpp Verify.cpp)
