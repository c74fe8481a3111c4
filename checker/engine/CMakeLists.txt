cuptr_library(cuptr_engine
  FOLDERS base numeric models program pointsto summary state events exec library library/handlers
          schedule
  USES cuptr_ir)
