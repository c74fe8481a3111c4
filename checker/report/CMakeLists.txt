file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/rules/*.md)
cuptr_embed(RulePages.inc ${PROJECT_SOURCE_DIR}/docs/rules ${pages})

file(GLOB assets CONFIGURE_DEPENDS formats/html/*)
cuptr_embed(HtmlAssets.inc ${CMAKE_CURRENT_SOURCE_DIR}/formats/html ${assets})

cuptr_library(cuptr_tokens CLANG FOLDERS tokens USES cuptr_frontend)

cuptr_library(cuptr_report FOLDERS . formats filters fix slice
  SOURCES ${PROJECT_BINARY_DIR}/generated/HtmlAssets.inc
          ${PROJECT_BINARY_DIR}/generated/RulePages.inc
  USES cuptr_engine cuptr_support cuptr_tokens)

# Takes clang-tidy's code from whatever it is linked or loaded into.
cuptr_library(cuptr_nolint CLANG FOLDERS filters/nolint USES cuptr_report)
