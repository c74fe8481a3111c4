file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/Version.h
     CONTENT "#define CUPTR_VERSION \"${PROJECT_VERSION}\"\n")

file(GLOB commands CONFIGURE_DEPENDS cuptr/*.cpp)
file(GLOB templates CONFIGURE_DEPENDS cuptr/templates/*)
cuptr_embed(Templates.inc ${CMAKE_CURRENT_SOURCE_DIR}/cuptr/templates ${templates})
add_executable(cuptr ${commands} ${PROJECT_BINARY_DIR}/generated/Templates.inc)
target_precompile_headers(cuptr PRIVATE ${PROJECT_SOURCE_DIR}/cmake/pch/support.h)
target_link_libraries(cuptr PRIVATE cuptr_nolint cuptr_rewriter cuptr_scan cuptr_clang)

set(forms man bash zsh fish)
set(files man/man1/cuptr.1 bash-completion/completions/cuptr zsh/site-functions/_cuptr
          fish/vendor_completions.d/cuptr.fish)
foreach(form file IN ZIP_LISTS forms files)
  get_filename_component(folder share/${file} DIRECTORY)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  add_custom_command(TARGET cuptr POST_BUILD
                     COMMAND cuptr generate ${form} > ${PROJECT_BINARY_DIR}/share/${file} VERBATIM)
  install(FILES ${PROJECT_BINARY_DIR}/share/${file} DESTINATION ${folder})
endforeach()

cuptr_library(cuptr_tidy_unit CLANG SOURCES tidy/PreambleFacts.cpp tidy/UnitAnalysis.cpp
              USES cuptr_lower cuptr_scan)

# Nothing refers to the module, so an archive would leave it out.
add_library(cuptr_tidy_module OBJECT tidy/Module.cpp)
target_precompile_headers(cuptr_tidy_module REUSE_FROM cuptr_pch_clang)

add_library(cuptr-tidy MODULE)
target_link_libraries(cuptr-tidy PRIVATE cuptr_tidy_module cuptr_nolint cuptr_tidy_unit)
target_link_options(cuptr-tidy PRIVATE LINKER:--exclude-libs,ALL)
if(CUPTR_SELF_CONTAINED)
  target_sources(cuptr-tidy PRIVATE ${PROJECT_SOURCE_DIR}/cmake/OlderLibstdcxx.cpp)
endif()

set_property(GLOBAL APPEND PROPERTY CUPTR_PRODUCTS cuptr cuptr-tidy)

add_subdirectory(clangd)
