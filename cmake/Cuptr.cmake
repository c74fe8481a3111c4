# LLVM, compiler settings and the helpers that every folder builds with.

find_package(LLVM 22.1 REQUIRED CONFIG)
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_DIR}/../clang)

include(${CMAKE_CURRENT_LIST_DIR}/LinkClang.cmake)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without this sloppiness ccache refuses files that use a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()
add_compile_options(-fno-exceptions -fvisibility-inlines-hidden)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp"
                      --warning-suppression-mappings=${PROJECT_SOURCE_DIR}/cmake/warnings.txt)
endif()

# This suits an LLVM without assertions: its layouts depend on LLVM_ENABLE_ABI_BREAKING_CHECKS.
option(CUPTR_ASSERTIONS "Keep assertions in an optimised build" OFF)
if(CUPTR_ASSERTIONS)
  add_compile_options(-UNDEBUG)
endif()

set(CUPTR_SANITIZE "" CACHE STRING "A value for Clang's -fsanitize")
if(CUPTR_SANITIZE)
  # LLVM's LEB128 reader shifts a zero too far, to no effect.
  set(sanitize -fsanitize=${CUPTR_SANITIZE} -fno-sanitize=shift-exponent,vptr,function)
  add_compile_options(${sanitize} -fno-sanitize-recover=all -O1 -gline-tables-only
                      -fno-omit-frame-pointer)
  add_link_options(${sanitize})
  # The tests preload this into clang-tidy, for the module.
  set(runtime asan)
  if(CUPTR_SANITIZE MATCHES thread)
    set(runtime tsan)
  endif()
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.${runtime}-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE CUPTR_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})

# Two precompiled headers serve the whole project: `support` and `clang`.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/Empty.cpp CONTENT "")
foreach(kind support clang)
  add_library(cuptr_pch_${kind} OBJECT ${PROJECT_BINARY_DIR}/generated/Empty.cpp)
  target_precompile_headers(cuptr_pch_${kind} PRIVATE
                            ${PROJECT_SOURCE_DIR}/cmake/pch/${kind}.h)
endforeach()

# cuptr_library(NAME [CLANG] [FOLDERS ...] [SOURCES ...] [USES ...]): a library of every source
# and header in FOLDERS, and of SOURCES. CLANG if it includes Clang.
function(cuptr_library name)
  cmake_parse_arguments(ARG "CLANG" "" "FOLDERS;SOURCES;USES" ${ARGN})
  foreach(folder IN LISTS ARG_FOLDERS)
    file(GLOB found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h ${folder}/*.def)
    list(APPEND ARG_SOURCES ${found})
  endforeach()
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  set_property(GLOBAL APPEND PROPERTY CUPTR_LIBRARIES ${name})
  if(ARG_CLANG)
    target_precompile_headers(${name} REUSE_FROM cuptr_pch_clang)
  else()
    target_precompile_headers(${name} REUSE_FROM cuptr_pch_support)
  endif()
endfunction()

# cuptr_embed(OUTPUT ROOT FILE...): writes generated/OUTPUT, a list of
# `{"path relative to ROOT", "text"},` initialisers to #include in an array.
function(cuptr_embed output root)
  set(path ${PROJECT_BINARY_DIR}/generated/${output})
  set_property(GLOBAL PROPERTY CUPTR_INPUTS_OF_${path} ${ARGN})
  add_custom_command(OUTPUT ${path}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${path} -DROOT=${root} "-DFILES=${ARGN}"
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM)
endfunction()
