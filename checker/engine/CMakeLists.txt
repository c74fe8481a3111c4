cuptr_library(cuptr_engine FOLDERS . numeric models program state exec library library/handlers
              USES cuptr_ir)
