# libFuzzer targets for the parsers that cuptr has of its own. The preset `fuzz` instruments the
# libraries; in another build, the fuzzers only show that they link and run.

add_custom_target(fuzzers)
add_dependencies(test-depends fuzzers)

function(cuptr_fuzzer name main library)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${main})
  target_compile_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz-${name} PRIVATE ${library} cuptr_clang)
  add_dependencies(fuzzers fuzz-${name})
endfunction()

cuptr_fuzzer(flags FuzzFlags.cpp cuptr_frontend)
cuptr_fuzzer(ir FuzzIr.cpp cuptr_ir)
cuptr_fuzzer(kernel-source FuzzKernelSource.cpp cuptr_engine)
cuptr_fuzzer(slice FuzzSlice.cpp cuptr_report)
cuptr_fuzzer(source-text FuzzSourceText.cpp cuptr_frontend)
