// As much of a SPIR-V module as a host needs. Reading checks the structure that it relies on, and
// no more: spirv-val judges the rest.
#pragma once

#include "request.h"

#include <spirv/unified1/spirv.h>

typedef struct {
  const char *name;
  uint32_t function;
} EntryPoint;

typedef struct {
  const char *path;
  const uint32_t *words;
  size_t word_count;
  bool for_vulkan;
  // For each id, the instruction that defines it, if it is of a kind that a host looks at.
  const uint32_t **definitions;
  uint32_t id_bound;
  EntryPoint *entry_points;
  size_t entry_point_count;
} Module;

enum { HEADER_WORDS = 5 };

static inline SpvOp opcode_of(const uint32_t *instruction) { return *instruction & SpvOpCodeMask; }
static inline uint32_t length_of(const uint32_t *instruction) {
  return *instruction >> SpvWordCountShift;
}

Module read_module(const char *path);
void free_module(Module *module);

// The next instruction with this opcode after `previous`, or the first when that is null.
const uint32_t *next_instruction(const Module *module, const uint32_t *previous, SpvOp opcode);

// These fail on a malformed module. Word 0 of an instruction holds its opcode.
uint32_t word_at(const Module *module, const uint32_t *instruction, uint32_t index);
const char *string_at(const Module *module, const uint32_t *instruction, uint32_t index);
const uint32_t *definition_of(const Module *module, uint32_t id, SpvOp opcode);
uint32_t constant_of(const Module *module, uint32_t id);

// Null unless the id is defined by an instruction with this opcode.
const uint32_t *find_definition(const Module *module, uint32_t id, SpvOp opcode);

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

// Fail unless the launch has what the kernel takes.
void expect_argument_count(const Launch *launch, size_t count);
const Argument *expect_argument(const Launch *launch, size_t index, ArgumentKind kind);

// Fixes the launch's group size at what the kernel requires.
void require_group_size(Launch *launch, const size_t size[DIMENSIONS]);
