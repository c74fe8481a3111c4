cuptr_library(cuptr_engine
  SOURCES Algebra.cpp Alignment.cpp Analysis.cpp Arithmetic.cpp Calls.cpp Contents.cpp Effects.cpp
          Facts.cpp Flags.cpp Formulas.cpp Globals.cpp Guards.cpp Instructions.cpp Interpreter.cpp
          KernelSource.cpp Launches.cpp Loops.cpp Memory.cpp Merge.cpp Models.cpp Origins.cpp
          PackedLaunches.cpp Program.cpp Ranges.cpp Routine.cpp Source.cpp Transfers.cpp Values.cpp
          handlers/Algorithms.cpp handlers/Cuda.cpp handlers/Handlers.cpp handlers/Objects.cpp
          handlers/Owners.cpp handlers/Text.cpp handlers/Vector.cpp
  USES cuptr_ir)
