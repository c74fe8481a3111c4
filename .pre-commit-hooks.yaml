- id: cuptr
  name: cuptr
  description: Find CUDA pointer bugs, and fail on code that could not be read.
  entry: integrations/pre-commit-hook.sh
  language: script
  files: '(?i)\.(cu|cuh|cuhpp|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl|inc|ipp|tpp|tcc|txx)$|(^|/)\.clang-tidy$'
  # A change to one file can make a bug of another. The cache skips what it did not affect.
  pass_filenames: false
