file(GLOB_RECURSE parser CONFIGURE_DEPENDS ../ir/* ../frontend/*)
file(GLOB_RECURSE analysis CONFIGURE_DEPENDS ../engine/* ../report/Finding.h RepairCheck.cpp
     Variables.cpp ${PROJECT_SOURCE_DIR}/rules/*)
file(GLOB scanner CONFIGURE_DEPENDS *.h *.cpp)
set(script ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake)
set(build_id ${PROJECT_BINARY_DIR}/generated/BuildId.cpp)
add_custom_command(OUTPUT ${build_id}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${build_id} -DLLVM_VERSION=${LLVM_PACKAGE_VERSION}
          "-DParserBuildId=${parser}" "-DAnalysisBuildId=${analysis}" "-DBuildId=${scanner}"
          -P ${script}
  DEPENDS ${parser} ${analysis} ${scanner} ${script} VERBATIM)

cuptr_library(cuptr_scan
  SOURCES Analysis.cpp Cache.cpp CheckProgram.cpp CompileDatabase.cpp ExtraFlags.cpp
          FileStates.cpp Listing.cpp Outline.cpp Parsing.cpp Paths.cpp Plan.cpp Progress.cpp
          RepairCheck.cpp Selection.cpp Settings.cpp Shard.cpp ShardOrigin.cpp Spill.cpp
          Stats.cpp TidyFile.cpp Variables.cpp Workers.cpp ${build_id}
  USES cuptr_frontend cuptr_lower cuptr_ir cuptr_report cuptr_rules)
