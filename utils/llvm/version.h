// The release of LLVM that Sprig is built with. No other C or C++ file reads LLVM's version macros,
// so whatever differs between releases is decided here.
#pragma once

#include <llvm/Config/llvm-config.h>
#include <stdbool.h>

#define OUR_LLVM_MAJOR LLVM_VERSION_MAJOR
#define OUR_LLVM_RELEASE LLVM_VERSION_STRING

// LLVM reads the bitcode of earlier releases only (LLVM Developer Policy, "IR Backwards
// Compatibility").
static inline bool llvm_reads_bitcode_of(unsigned major) { return major <= LLVM_VERSION_MAJOR; }
