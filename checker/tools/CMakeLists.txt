file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/Version.h
     CONTENT "#define CUPTR_VERSION \"${PROJECT_VERSION}\"\n")

file(GLOB commands CONFIGURE_DEPENDS cuptr/*.cpp)
add_executable(cuptr ${commands})
target_precompile_headers(cuptr PRIVATE ${PROJECT_SOURCE_DIR}/cmake/pch/support.h)
# clangTidy as a target would bring all of Clang a second time, in static form.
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
