# cuptr_check(<target> [ALL] [WITH <target>...] [EXCLUDE <glob>...] [ALLOW_PARTIAL <glob>...]
#             [ARGS <argument>...])
#
# Adds the target `cuptr-check-<target>`, which checks the sources of <target>, and of the targets
# after WITH, as one program. `cuptr-check` runs all such targets. ALL makes it part of the default
# build, and ARGS go to `cuptr check`, which runs in the current build folder. The check fails if a
# file could be read only in part, unless ALLOW_PARTIAL matches it. A glob with a slash starts at the
# current source folder.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(cuptr_FOUND FALSE)
  set(cuptr_NOT_FOUND_MESSAGE "cuptr_check needs CMake 3.20 or later")
  return()
endif()
cmake_policy(VERSION 3.20)

include("${CMAKE_CURRENT_LIST_DIR}/cuptrTargets.cmake")

# Appends the files of `target` to `files`, and the folders of its objects to `folders`. An object
# library's files stand in for its objects.
function(_cuptr_add_target target)
  get_property(aliased TARGET ${target} PROPERTY ALIASED_TARGET)
  if(aliased)
    set(target ${aliased})
  endif()
  set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  foreach(property SOURCES SOURCE_DIR BINARY_DIR)
    get_property(${property} TARGET ${target} PROPERTY ${property})
  endforeach()
  list(APPEND folders "--target-objects=${BINARY_DIR}/CMakeFiles/${target}")

  set(all "${files}")
  foreach(file IN LISTS SOURCES)
    if(NOT IS_ABSOLUTE "${file}" AND EXISTS "${SOURCE_DIR}/${file}")
      set(file "${SOURCE_DIR}/${file}")
    endif()
    # A generator expression that chooses one file.
    string(REGEX REPLACE "^(\\$<.*>:)([^/$][^<>]*>)$" "\\1${SOURCE_DIR}/\\2" file "${file}")
    while(file MATCHES "\\$<TARGET_OBJECTS:([^$<>]+)>")
      set(objects "${CMAKE_MATCH_0}")
      set(files "")
      _cuptr_add_target(${CMAKE_MATCH_1})
      string(REPLACE "${objects}" "${files}" file "${file}")
    endwhile()
    list(APPEND all "${file}")
  endforeach()
  set(files "${all}" PARENT_SCOPE)
  set(folders "${folders}" PARENT_SCOPE)
endfunction()

function(_cuptr_list_sources check)
  set(files "")
  set(folders "")
  foreach(target IN LISTS ARGN)
    _cuptr_add_target(${target})
  endforeach()
  set_property(TARGET ${check} PROPERTY CUPTR_INPUTS ${folders} ${files})
endfunction()

# Appends `option` to `options`, once for each of the globs that follow.
function(_cuptr_add_globs option)
  file(REAL_PATH "${CMAKE_CURRENT_SOURCE_DIR}" folder)
  string(REGEX REPLACE "[][*?{}]" "\\\\\\0" folder "${folder}")
  foreach(glob IN LISTS ARGN)
    if(glob MATCHES "/.")
      cmake_path(ABSOLUTE_PATH glob BASE_DIRECTORY "${folder}" NORMALIZE)
    endif()
    list(APPEND options "${option}=${glob}")
  endforeach()
  set(options "${options}" PARENT_SCOPE)
endfunction()

function(cuptr_check target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "ALL" "" "WITH;EXCLUDE;ALLOW_PARTIAL;ARGS")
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
  endforeach()

  set(options -p "${CMAKE_BINARY_DIR}")
  if(CMAKE_CUDA_COMPILER_TOOLKIT_ROOT AND NOT ARG_ARGS MATCHES "--cuda-path")
    list(APPEND options "--cuda-path=${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}")
  endif()
  _cuptr_add_globs(--exclude ${ARG_EXCLUDE})
  _cuptr_add_globs(--allow-partial ${ARG_ALLOW_PARTIAL})
  set(all "")
  if(ARG_ALL)
    set(all ALL)
  endif()
  set(check cuptr-check-${target})
  set(inputs "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${check},CUPTR_INPUTS>>")
  add_custom_target(${check} ${all}
    COMMAND cuptr::cuptr check ${options} "$<FILTER:${inputs},INCLUDE,.>" ${ARG_ARGS}
    COMMENT "Checking ${target} with cuptr" COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
  # Sources may be added to the target after this call.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                                           CALL _cuptr_list_sources ${check} ${target} ${ARG_WITH})")

  if(NOT TARGET cuptr-check)
    add_custom_target(cuptr-check)
  endif()
  add_dependencies(cuptr-check ${check})
endfunction()
