add_subdirectory(lower)

cuptr_library(cuptr_frontend SOURCES SourceText.cpp Toolkit.cpp)
