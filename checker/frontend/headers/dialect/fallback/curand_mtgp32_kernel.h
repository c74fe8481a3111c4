// Clang includes this header even where cuRAND is not installed.
