option(CUPTR_BUILD_CLANGD "Build cuptr-clangd, which needs clangd's static libraries" ON)
if(NOT CUPTR_BUILD_CLANGD)
  return()
endif()

function(find_archives variable)
  foreach(name IN LISTS ARGN)
    set(archive ${LLVM_LIBRARY_DIR}/lib${name}.a)
    if(NOT EXISTS ${archive})
      message(FATAL_ERROR "cuptr-clangd needs ${archive}; -DCUPTR_BUILD_CLANGD=OFF builds without it")
    endif()
    list(APPEND archives ${archive})
  endforeach()
  set(${variable} ${archives} PARENT_SCOPE)
endfunction()
find_archives(tweaks clangDaemonTweaks)
find_archives(clangd clangdMain clangDaemon clangdSupport clangIncludeCleaner clangTidy
              clangTidyUtils clangQuery)
file(GLOB checks ${LLVM_LIBRARY_DIR}/libclangTidy*Module.a)

# An executable's own sources cannot share the libraries' precompiled header.
add_library(cuptr_clangd OBJECT Commands.cpp Dialect.cpp GuessedIncludes.cpp Hooks.cpp Main.cpp
            Preamble.cpp RuleLinks.cpp)
target_precompile_headers(cuptr_clangd REUSE_FROM cuptr_pch_clang)

add_executable(cuptr-clangd)
target_link_libraries(cuptr-clangd PRIVATE cuptr_clangd cuptr_tidy_module cuptr_nolint cuptr_tidy_unit
  -Wl,--whole-archive ${tweaks} -Wl,--no-whole-archive
  -Wl,--start-group ${clangd} ${checks} -Wl,--end-group cuptr_clang)

# The linker sends calls of the functions in Symbols.h to Hooks.cpp.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Symbols.h)
file(READ Symbols.h symbols)
string(REGEX MATCHALL "_ZN[A-Za-z0-9_]+" symbols "${symbols}")
list(TRANSFORM symbols PREPEND LINKER:--wrap=)
target_link_options(cuptr-clangd PRIVATE ${symbols})

set_property(GLOBAL APPEND PROPERTY CUPTR_PRODUCTS cuptr-clangd)
