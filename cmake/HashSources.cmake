# Writes OUTPUT, which defines the ids in checker/scan/cache/BuildId.h. Each id covers
# its own list of files and all that the one before it covers.
set(id ${LLVM_VERSION})
set(source "#include \"checker/scan/cache/BuildId.h\"\n")
foreach(name ParserBuildId AnalysisBuildId BuildId)
  foreach(path IN LISTS ${name})
    file(SHA256 ${path} content)
    string(APPEND id ${content})
  endforeach()
  string(SHA256 id ${id})
  string(SUBSTRING ${id} 0 16 id)
  string(APPEND source "const char cuptr::scan::${name}[] = \"${id}\";\n")
endforeach()
file(WRITE ${OUTPUT} "${source}")
