# cuptr_clang: what a program links to have Clang, and where it then finds Clang's own headers.

option(CUPTR_SELF_CONTAINED
       "Link LLVM and libstdc++ statically and install Clang's headers, as for a package" OFF)

set(CUPTR_LLVM_HEADERS ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})
add_library(cuptr_clang INTERFACE)

if(CUPTR_SELF_CONTAINED)
  # The targets of Clang's archives would bring the shared libraries along, so these are paths.
  # Name no more than is needed: any archive may be drawn in for a template's instance that it
  # happens to hold, and brings its command-line options. lld needs no order.
  set(archives Basic Lex AST ASTMatchers Analysis AnalysisLifetimeSafety APINotes Edit Support Sema
      Parse Serialization Options Driver Frontend Rewrite Format Index Tooling ToolingCore
      ToolingInclusions Tidy AnalysisFlowSensitive AnalysisFlowSensitiveModels CrossTU
      DependencyScanning DynamicASTMatchers StaticAnalyzerCheckers StaticAnalyzerCore
      StaticAnalyzerFrontend ToolingInclusionsStdlib ToolingRefactoring ToolingSyntax Transformer)
  list(TRANSFORM archives REPLACE ".+" "${LLVM_LIBRARY_DIR}/libclang\\0.a")
  list(TRANSFORM LLVM_TARGETS_TO_BUILD APPEND info OUTPUT_VARIABLE targets)
  execute_process(
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-config --link-static --libnames frontenddriver
            frontendhlsl frontendopenmp option plugins windowsdriver ${targets}
    OUTPUT_VARIABLE components COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(components UNIX_COMMAND ${components})
  list(TRANSFORM components PREPEND ${LLVM_LIBRARY_DIR}/)
  list(REVERSE components)
  list(PREPEND archives ${components})
  find_library(CUPTR_ZLIB libz.a REQUIRED)
  find_library(CUPTR_ZSTD libzstd.a REQUIRED)
  target_link_libraries(cuptr_clang INTERFACE ${archives} ${CUPTR_ZLIB} ${CUPTR_ZSTD})
  target_link_options(cuptr_clang INTERFACE -static-libstdc++ -static-libgcc
                      LINKER:--gc-sections,--icf=safe,--as-needed)

  # The programs then look under their own prefix, and the unit tests under theirs.
  set(CUPTR_RESOURCE_DIR "")
  foreach(prefix ${PROJECT_BINARY_DIR} ${PROJECT_BINARY_DIR}/test)
    file(MAKE_DIRECTORY ${prefix}/share/cuptr)
    file(CREATE_LINK ${CUPTR_LLVM_HEADERS} ${prefix}/share/cuptr/clang SYMBOLIC)
  endforeach()
  # The driver is never run. It looks for libc++ starting from this place.
  set(CUPTR_CLANG_DRIVER /usr/bin/clang)
else()
  # clangTidy as a target would bring all of Clang a second time, in static form.
  target_link_libraries(cuptr_clang INTERFACE $<TARGET_FILE:clangTidy> clang-cpp LLVM)
  set(CUPTR_RESOURCE_DIR ${CUPTR_LLVM_HEADERS})
  set(CUPTR_CLANG_DRIVER ${LLVM_TOOLS_BINARY_DIR}/clang)
endif()
# These are apart from the C library before glibc 2.34.
target_link_libraries(cuptr_clang INTERFACE pthread ${CMAKE_DL_LIBS} rt)
