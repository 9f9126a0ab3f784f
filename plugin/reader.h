// Turns the bytes of a file into a verified module, or into a message that names the cause.
#pragma once

#include "utils/llvm/ir.h"
#include "utils/position.h"

typedef struct Reading {
  const char *name; // for messages; it becomes the module's identifier
  const char *bytes;
  size_t size;
  bool kernels_only; // leave out the bodies in bitcode that no kernel reaches

  // The outcome. The texts are in the arena.
  const char *error, *warning;
  SourcePosition position; // of an error in text
} Reading;

// Reads bitcode, wrapped or not, or text IR. Returns NULL on failure.
LLVMModuleRef read_module(Arena *arena, LLVMContextRef context, Reading *reading);

// Whether a translation with these options starts from the kernels alone.
struct SprigOptions;
bool needs_only_kernels(const struct SprigOptions *options);
