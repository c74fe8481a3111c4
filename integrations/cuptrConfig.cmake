# cuptr_check(<target> [ALL] [WITH <target>...] [ARGS <argument>...])
#
# Adds the target `cuptr-check-<target>`, which checks the sources of <target>, and of the targets
# after WITH, as one program. `cuptr-check` runs all such targets. ALL makes it part of the default
# build, and ARGS go to `cuptr check`, which runs in the current build folder.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(cuptr_FOUND FALSE)
  set(cuptr_NOT_FOUND_MESSAGE "cuptr_check needs CMake 3.20 or later")
  return()
endif()
cmake_policy(VERSION 3.20)

include("${CMAKE_CURRENT_LIST_DIR}/cuptrTargets.cmake")

function(_cuptr_list_sources check)
  set(files "")
  foreach(target IN LISTS ARGN)
    foreach(property SOURCES SOURCE_DIR)
      get_property(${property} TARGET ${target} PROPERTY ${property})
    endforeach()
    foreach(file IN LISTS SOURCES)
      if(NOT IS_ABSOLUTE "${file}" AND EXISTS "${SOURCE_DIR}/${file}")
        set(file "${SOURCE_DIR}/${file}")
      endif()
      # A generator expression that chooses one file.
      string(REGEX REPLACE "^(\\$<.*>:)([^/$][^<>]*>)$" "\\1${SOURCE_DIR}/\\2" file "${file}")
      list(APPEND files "${file}")
    endforeach()
  endforeach()
  set_property(TARGET ${check} PROPERTY CUPTR_SOURCES "${files}")
endfunction()

function(cuptr_check target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "ALL" "" "WITH;ARGS")
  if(DEFINED ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cuptr_check: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "cuptr_check: ${CMAKE_GENERATOR} writes no compile_commands.json")
  endif()
  foreach(name IN ITEMS ${target} ${ARG_WITH})
    if(NOT TARGET ${name})
      message(FATAL_ERROR "cuptr_check: there is no target named '${name}'")
    endif()
    set_property(TARGET ${name} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  endforeach()

  set(options -p "${CMAKE_BINARY_DIR}")
  if(CMAKE_CUDA_COMPILER_TOOLKIT_ROOT AND NOT ARG_ARGS MATCHES "--cuda-path")
    list(APPEND options "--cuda-path=${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}")
  endif()
  set(all "")
  if(ARG_ALL)
    set(all ALL)
  endif()
  set(check cuptr-check-${target})
  set(sources "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${check},CUPTR_SOURCES>>")
  add_custom_target(${check} ${all}
    COMMAND cuptr::cuptr check ${options} "$<FILTER:${sources},INCLUDE,\\.(cu|c|cc|cpp|cxx)$>" ${ARG_ARGS}
    COMMENT "Checking ${target} with cuptr" COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
  # Sources may be added to the target after this call.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                                           CALL _cuptr_list_sources ${check} ${target} ${ARG_WITH})")

  if(NOT TARGET cuptr-check)
    add_custom_target(cuptr-check)
  endif()
  add_dependencies(cuptr-check ${check})
endfunction()
