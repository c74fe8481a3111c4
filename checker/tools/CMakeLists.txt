# Takes clang-tidy's code from whatever it is linked or loaded into.
cuptr_library(cuptr_nolint CLANG SOURCES NoLint.cpp USES cuptr_report)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/Version.h
     CONTENT "#define CUPTR_VERSION \"${PROJECT_VERSION}\"\n")

# clangTidy as a target would bring all of Clang a second time, in static form.
add_executable(cuptr cuptr/Check.cpp cuptr/CommandLine.cpp cuptr/CompileDb.cpp
               cuptr/Confirm.cpp cuptr/Explain.cpp
               cuptr/Filters.cpp cuptr/Fix.cpp cuptr/Git.cpp cuptr/Main.cpp cuptr/Output.cpp
               cuptr/Overwrites.cpp)
target_precompile_headers(cuptr PRIVATE ${PROJECT_SOURCE_DIR}/cmake/pch/support.h)
target_link_libraries(cuptr PRIVATE cuptr_nolint cuptr_rewriter cuptr_scan
                      $<TARGET_FILE:clangTidy> clang-cpp LLVM)

cuptr_library(cuptr_tidy_unit CLANG SOURCES tidy/PreambleFacts.cpp tidy/UnitAnalysis.cpp
              USES cuptr_lower cuptr_scan)

# Nothing refers to the module, so an archive would leave it out.
add_library(cuptr_tidy_module OBJECT tidy/Module.cpp)
target_precompile_headers(cuptr_tidy_module REUSE_FROM cuptr_pch_clang)

add_library(cuptr-tidy MODULE)
target_link_libraries(cuptr-tidy PRIVATE cuptr_tidy_module cuptr_nolint cuptr_tidy_unit)
target_link_options(cuptr-tidy PRIVATE LINKER:--exclude-libs,ALL)

set_property(GLOBAL APPEND PROPERTY CUPTR_PRODUCTS cuptr cuptr-tidy)

add_subdirectory(clangd)
