file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/rules/*.md)
cuptr_embed(RulePages.inc ${PROJECT_SOURCE_DIR}/docs/rules ${pages})

file(GLOB assets CONFIGURE_DEPENDS html/*)
cuptr_embed(HtmlAssets.inc ${CMAKE_CURRENT_SOURCE_DIR}/html ${assets})

cuptr_library(cuptr_report
  SOURCES Baseline.cpp ChangedLines.cpp Fingerprint.cpp Formats.cpp GitHubFormat.cpp
          GitLabFormat.cpp HtmlFormat.cpp JsonFormat.cpp Report.cpp RulePages.cpp
          SarifFormat.cpp Sources.cpp Summary.cpp TextEdit.cpp TextFormat.cpp Tokens.cpp
          Trace.cpp Wording.cpp ${PROJECT_BINARY_DIR}/generated/HtmlAssets.inc
          ${PROJECT_BINARY_DIR}/generated/RulePages.inc)
