// What a host asks of a SPIR-V module.
#pragma once

#include "runtime/support.h"
#include "spirv/reader.h"

typedef struct {
  const char *name;
  uint32_t function;
} EntryPoint;

typedef struct {
  char *name; // for messages
  uint32_t *words, *definitions;
  SpirvModule spirv;
  SprigDeviceApi api;
  EntryPoint *entry_points;
  size_t entry_point_count;
} Code;

bool starts_like_spirv(Bytes bytes);

// Copies the name and the bytes into a zeroed Code.
Error read_code(Code *code, const char *name, Bytes bytes);
void free_code(Code *code);

Error malformed(const Code *code, const char *why);
Error find_definition(const Code *code, uint32_t id, SpvOp opcode, SpirvInstruction *definition);
Error find_constant(const Code *code, uint32_t id, uint32_t *value);

bool has_spec_id(const Code *code, uint32_t id);
bool has_extension(const Code *code, const char *name);

// An execution mode without operands, from an extension. A null extension means none.
typedef struct {
  const char *extension;
  uint32_t mode;
} ExtensionMode;

// The module's words with that mode on every kernel, which the caller frees; NULL without memory.
uint32_t *with_execution_mode(const Code *code, ExtensionMode added, size_t *size);

// Leaves `size` alone when the kernel leaves the size of a group to the host.
void find_required_size(const Code *code, const EntryPoint *kernel, size_t size[DIMENSIONS]);
