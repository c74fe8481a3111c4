# `cmake --install` and `cpack`. No installed file names its own place, so the tree can be moved.

include(CMakePackageConfigHelpers)

set(programs cuptr)
if(TARGET cuptr-clangd)
  list(APPEND programs cuptr-clangd)
endif()
if(CUPTR_SELF_CONTAINED)
  install(DIRECTORY ${CUPTR_LLVM_HEADERS}/include DESTINATION share/cuptr/clang
          PATTERN omp*.h EXCLUDE) # Links to another package; cuptr has an omp.h of its own.
else()
  # For an LLVM that is not where the loader looks.
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
install(TARGETS ${programs} cuptr-tidy EXPORT cuptr
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib)

set(version_file ${PROJECT_BINARY_DIR}/generated/cuptrConfigVersion.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(EXPORT cuptr NAMESPACE cuptr:: FILE cuptrTargets.cmake DESTINATION lib/cmake/cuptr)
install(FILES integrations/cuptrConfig.cmake ${version_file} DESTINATION lib/cmake/cuptr)

# The editor links to the rules' pages, in the build folder as in an installed tree.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/cuptr)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/doc/cuptr/docs SYMBOLIC)
install(DIRECTORY docs integrations DESTINATION share/doc/cuptr USE_SOURCE_PERMISSIONS)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION share/doc/cuptr)
install(FILES LICENSE DESTINATION share/doc/cuptr RENAME copyright)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME cuptr-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The cuptr project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "static checker for CUDA pointer misuse")
set(CPACK_PACKAGE_DESCRIPTION "Finds pointers that are handed to the wrong side, misaligned or wrongly
released in CUDA programs. Includes a clang-tidy module and a language server.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps misses libLLVM, and cannot know that cuptr reads Clang's and libstdc++'s headers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libllvm${LLVM_VERSION_MAJOR}, libclang-common-${LLVM_VERSION_MAJOR}-dev, g++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tidy-${LLVM_VERSION_MAJOR}, git")
include(CPack)
