add_subdirectory(lower)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS builtin/*.h dialect/*.h dialect/*.cuh)
cuptr_embed(FrontendHeaders.inc ${CMAKE_CURRENT_SOURCE_DIR} ${headers})

cuptr_library(cuptr_frontend CLANG
  SOURCES BracedLaunch.cpp Command.cpp Compiler.cpp Directives.cpp EmbeddedHeaders.cpp
          ErrorLog.cpp FactCollector.cpp Flags.cpp HeaderFinder.cpp HostView.cpp
          IncludeRecovery.cpp LaunchBrackets.cpp Misreading.cpp Offloading.cpp Parse.cpp
          PchStore.cpp Prelude.cpp ProjectMacros.cpp Pruner.cpp Repairs.cpp RepairSites.cpp
          SourceFileSystem.cpp SourceText.cpp StockCommand.cpp Toolkit.cpp
          ${PROJECT_BINARY_DIR}/generated/FrontendHeaders.inc
  USES cuptr_ir cuptr_lower)

set_property(SOURCE Command.cpp PROPERTY COMPILE_DEFINITIONS
  CUPTR_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

# Precompiled headers outlive a rebuild of cuptr unless these files change.
set(digest "")
foreach(source Compiler.cpp PchStore.cpp Pruner.cpp lower/FunctionKinds.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(MD5 ${CMAKE_CURRENT_SOURCE_DIR}/${source} part)
  string(APPEND digest ${part})
endforeach()
set_property(SOURCE Compiler.cpp PROPERTY COMPILE_DEFINITIONS
  CUPTR_PRECOMPILER_DIGEST="${digest}"
  CUPTR_CLANG_DRIVER="${LLVM_TOOLS_BINARY_DIR}/clang")
