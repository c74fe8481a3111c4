# Script behind cuptr_embed().
set(table "")
foreach(path IN LISTS FILES)
  file(READ ${path} text)
  file(RELATIVE_PATH name ${ROOT} ${path})
  string(APPEND table "{\"${name}\", R\"cuptr_embed(${text})cuptr_embed\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${table}")
