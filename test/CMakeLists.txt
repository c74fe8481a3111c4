# lit runs everything: the tests in this folder, and the unit tests in unit/.

option(CUPTR_FUZZ "Add the libFuzzer targets, which need Clang" OFF)

find_package(GTest REQUIRED)
find_program(CUPTR_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS unit/*.cpp)
get_property(libraries GLOBAL PROPERTY CUPTR_LIBRARIES)
add_executable(UnitTests EXCLUDE_FROM_ALL ${unit_tests})
target_link_libraries(UnitTests PRIVATE ${libraries} GTest::gmock GTest::gtest_main cuptr_clang)
target_precompile_headers(UnitTests PRIVATE ${PROJECT_SOURCE_DIR}/cmake/pch/unit.h)
set_target_properties(UnitTests PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unit)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(unit/lit.site.cfg.py.in unit/lit.site.cfg.py @ONLY)
configure_file(.clang-tidy .clang-tidy COPYONLY)

get_property(products GLOBAL PROPERTY CUPTR_PRODUCTS)
add_custom_target(test-depends DEPENDS UnitTests ${products})
add_custom_target(check
  COMMAND ${CUPTR_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS test-depends USES_TERMINAL)

if(CUPTR_FUZZ)
  add_subdirectory(fuzz)
endif()
