cuptr_library(cuptr_support FOLDERS support)
cuptr_library(cuptr_finding FOLDERS finding SOURCES ${PROJECT_BINARY_DIR}/generated/Empty.cpp
              USES cuptr_support)
cuptr_library(cuptr_ir FOLDERS ir USES cuptr_finding)
add_subdirectory(frontend)
add_subdirectory(engine)
add_subdirectory(report)
add_subdirectory(scan)
add_subdirectory(tools)
