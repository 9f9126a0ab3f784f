// What one run of the command line is to do, whichever name it was called by.
#pragma once

#include "import/spirv/import.h"
#include "plugin/options.h"
#include "plugin/program.h"

#include <llvm-c/Types.h>

typedef struct Command {
  Arena arena;
  SprigOptions *options; // with the output file, if one was named
  Texts inputs;          // "-" is standard input

  LLVMContextRef context; // of the inputs, once they are loaded

  const char *folder;  // translate each input by itself, into this
  unsigned jobs;       // how many at once; 0 is one for each processor
  bool writes_bitcode; // compile and link, but do not translate
  SpirvRequest *spirv; // how llvm-spirv is to read SPIR-V back; otherwise NULL

  // For source files.
  const char *language; // of every input, as clang's -x names it; NULL goes by suffix
  const char *clang, *triple, *depfile;
  Texts clang_flags;
  bool checks_triple; // of IR, which must then be `triple`
  Bytes dependencies; // what the depfile is to hold
} Command;

// Each of these fills a Command from one tool's arguments, or ends the process.
void parse_sprig(Command *command, char **arguments);
void parse_llvm_spirv(Command *command, char **arguments);
void parse_clspv(Command *command, char **arguments);

// Reads and links the inputs, translates them and writes `output`. Ends the process.
__attribute__((noreturn)) void run_job(Command *command, const char *output);

// Runs a job for each input, in parallel. Returns whether all of them succeeded.
bool run_batch(Command *command);

// The input's path with the suffix of the output in place of its own.
const char *output_beside(Command *command, const char *input);
