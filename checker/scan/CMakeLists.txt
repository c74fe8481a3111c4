file(GLOB_RECURSE parser CONFIGURE_DEPENDS ../support/* ../ir/* ../frontend/*)
file(GLOB_RECURSE analysis CONFIGURE_DEPENDS ../engine/* ../finding/* ../report/fix/*
     stages/CheckProgram.cpp ${PROJECT_SOURCE_DIR}/rules/*)
file(GLOB_RECURSE scanner CONFIGURE_DEPENDS *.h *.cpp)
set(script ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake)
set(build_id ${PROJECT_BINARY_DIR}/generated/BuildId.cpp)
add_custom_command(OUTPUT ${build_id}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${build_id} -DLLVM_VERSION=${LLVM_PACKAGE_VERSION}
          "-DParserBuildId=${parser}" "-DAnalysisBuildId=${analysis}" "-DBuildId=${scanner}"
          -P ${script}
  DEPENDS ${parser} ${analysis} ${scanner} ${script} VERBATIM)

cuptr_library(cuptr_scan FOLDERS . project config cache shard stages workers SOURCES ${build_id}
  USES cuptr_frontend cuptr_lower cuptr_ir cuptr_report cuptr_rules)
