file(GLOB models CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/models/*.yaml)
cuptr_embed(Models.inc ${CMAKE_CURRENT_SOURCE_DIR}/models ${models})

file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cpp)
cuptr_library(cuptr_rules SOURCES ${sources} ${PROJECT_BINARY_DIR}/generated/Models.inc
              USES cuptr_engine)
