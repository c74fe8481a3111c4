cuptr_library(cuptr_engine
  FOLDERS base numeric models program pointsto summary state events exec library library/handlers
          library/tensors schedule
  USES cuptr_ir)
