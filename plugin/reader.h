// Turns the bytes of a file into a verified module, or into a message that names the cause.
#pragma once

#include "import/spirv/import.h"
#include "utils/position.h"

typedef struct Reading {
  const char *name; // for messages; it becomes the module's identifier
  const char *bytes;
  size_t size;
  bool kernels_only; // leave out the bodies in bitcode or SPIR-V that no kernel reaches
  // Insists on SPIR-V, and says how to read it. Without this it is read for Sprig to translate.
  const SpirvRequest *spirv;

  // The outcome. The texts are in the arena.
  const char *error, *warning;
  SourcePosition position; // of an error in text
  SpecConstants constants; // of SPIR-V
} Reading;

// Reads bitcode, wrapped or not, text IR or SPIR-V. Returns NULL on failure.
LLVMModuleRef read_module(Arena *arena, LLVMContextRef context, Reading *reading);

// Whether a translation with these options starts from the kernels alone.
struct SprigOptions;
bool needs_only_kernels(const struct SprigOptions *options);

// Whether a caller's context is of the LLVM that Sprig is linked with.
bool is_our_context(LLVMContextRef context);
