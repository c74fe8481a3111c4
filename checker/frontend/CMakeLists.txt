add_subdirectory(lower)
