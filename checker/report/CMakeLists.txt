cuptr_library(cuptr_report
  SOURCES Fingerprint.cpp JsonFormat.cpp Report.cpp Sources.cpp Summary.cpp TextFormat.cpp
          Wording.cpp)
