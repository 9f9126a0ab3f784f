"""What the tests, the fuzzer and the benchmarks share."""
