file(GLOB models CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/models/*.yaml)
cuptr_embed(Models.inc ${CMAKE_CURRENT_SOURCE_DIR}/models ${models})

cuptr_library(cuptr_rules FOLDERS . core checks SOURCES ${PROJECT_BINARY_DIR}/generated/Models.inc
              USES cuptr_engine)
