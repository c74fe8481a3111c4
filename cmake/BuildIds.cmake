# cuptr_build_id: the hashes that tie cache entries and shards to the sources that made them.

# Appends to VARIABLE the files of TARGET, with the inputs in place of an embedded file.
function(append_sources variable target)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} NORMALIZE)
    get_property(inputs GLOBAL PROPERTY CUPTR_INPUTS_OF_${source})
    if(NOT inputs)
      set(inputs ${source})
    endif()
    list(APPEND ${variable} ${inputs})
  endforeach()
  set(${variable} ${${variable}} PARENT_SCOPE)
endfunction()

# The same for TARGET and all of our libraries that it links, directly or not.
function(append_linked_sources variable target)
  get_property(libraries GLOBAL PROPERTY CUPTR_LIBRARIES)
  append_sources(${variable} ${target})
  get_target_property(linked ${target} LINK_LIBRARIES)
  foreach(library IN LISTS linked)
    if(library IN_LIST libraries)
      append_linked_sources(${variable} ${library})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES ${variable})
  set(${variable} ${${variable}} PARENT_SCOPE)
endfunction()

append_linked_sources(parser cuptr_frontend)
append_sources(parser cuptr_scan)
append_linked_sources(analysis cuptr_scan)
append_linked_sources(whole cuptr)

set(lists ${PROJECT_BINARY_DIR}/generated/BuildIdSources.cmake)
file(CONFIGURE OUTPUT ${lists} @ONLY CONTENT [[
set(ParserBuildId "@parser@")
set(AnalysisBuildId "@analysis@")
set(BuildId "@whole@")
]])
set(script ${PROJECT_SOURCE_DIR}/cmake/HashSources.cmake)
set(build_id ${PROJECT_BINARY_DIR}/generated/BuildId.cpp)
add_custom_command(OUTPUT ${build_id}
  COMMAND ${CMAKE_COMMAND} -DINPUT=${lists} -DOUTPUT=${build_id}
          -DLLVM_VERSION=${LLVM_PACKAGE_VERSION} -P ${script}
  DEPENDS ${whole} ${lists} ${script} VERBATIM)
add_library(cuptr_build_id STATIC ${build_id})
