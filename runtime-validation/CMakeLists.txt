# A bundle carries the probes and the runner as source, for nvcc to build. They are built here too,
# for cuptr itself and for the tests.
file(GLOB bundled CONFIGURE_DEPENDS probes/* runner/*)
cuptr_embed(BundleFiles.inc ${PROJECT_SOURCE_DIR} ${bundled}
            ${PROJECT_SOURCE_DIR}/checker/finding/Property.h)

cuptr_library(cuptr_runner
  SOURCES runner/Evidence.cpp runner/Script.cpp runner/Process.cpp runner/Runner.cpp
          runner/Conclusion.cpp runner/Writer.cpp
  USES ${CMAKE_DL_LIBS})
cuptr_library(cuptr_probes
  SOURCES probes/Judge.cpp probes/JudgeArguments.cpp probes/JudgeBytes.cpp probes/Blocks.cpp
          probes/Overtaking.cpp probes/Library.cpp probes/ThisProcess.cpp
  USES cuptr_runner)
# Nothing here links these two, but warnings and lint must see them.
add_library(cuptr_bundled_only OBJECT EXCLUDE_FROM_ALL probes/Heap.cpp runner/Main.cpp)
add_dependencies(cuptr_probes cuptr_bundled_only)
set_target_properties(cuptr_probes PROPERTIES EXCLUDE_FROM_ALL ON)

cuptr_library(cuptr_placement CLANG SOURCES rewriter/Placement.cpp rewriter/Placer.cpp
              rewriter/PlacerCalls.cpp rewriter/Syntax.cpp USES cuptr_scan)
cuptr_library(cuptr_rewriter
  SOURCES rewriter/Bundle.cpp rewriter/Insertion.cpp rewriter/NvccCommands.cpp rewriter/Packing.cpp
          rewriter/Tree.cpp ${PROJECT_BINARY_DIR}/generated/BundleFiles.inc
  USES cuptr_placement cuptr_runner)
