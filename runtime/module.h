// What a host asks of a SPIR-V module.
#pragma once

#include "runtime/launch.h"
#include "spirv/reader.h"

typedef struct {
  const char *name;
  uint32_t function;
} EntryPoint;

typedef struct {
  const char *name; // for messages
  SpirvModule spirv;
  bool for_vulkan;
  EntryPoint *entry_points;
  size_t entry_point_count;
} Module;

// Takes over the bytes, which came from the heap.
Module load_module(const char *name, Bytes bytes);
void free_module(Module *module);

// These fail on a malformed module.
SpirvInstruction definition_of(const Module *module, uint32_t id, SpvOp opcode);
uint32_t constant_of(const Module *module, uint32_t id);

bool has_spec_id(const Module *module, uint32_t id);
bool has_extension(const Module *module, const char *name);

// An execution mode without operands, from an extension. A null extension means none.
typedef struct {
  const char *extension;
  uint32_t mode;
} ExtensionMode;

// The module's words with that mode on every kernel; the caller frees them.
Bytes with_execution_mode(const Module *module, ExtensionMode added);

// The only kernel, when `name` is null.
const EntryPoint *find_kernel(const Module *module, const char *name);

// False when the kernel leaves the size of a group to the host.
bool required_group_size(const Module *module, const EntryPoint *kernel, size_t size[DIMENSIONS]);
