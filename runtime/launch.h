// What a program asks the launch library to run: a kernel, its range and its arguments.
#pragma once

#include "runtime/images.h"

enum { DIMENSIONS = 3 };

typedef enum {
  ARGUMENT_VALUE,
  ARGUMENT_BUFFER,
  ARGUMENT_LOCAL,
  ARGUMENT_IMAGE,
  ARGUMENT_SAMPLER
} ArgumentKind;

typedef struct {
  ArgumentKind kind;
  // A buffer's contents before the launch, and after it. Local memory has only a size.
  Bytes bytes;
  // The index of the argument that holds this buffer: its own, unless it shares an earlier one.
  size_t owner;
  bool is_null;
  ImageLayout image;
  uint32_t sampler;
} Argument;

typedef struct {
  const char *kernel; // null for the module's only kernel
  uint32_t dimensions;
  size_t global[DIMENSIONS];
  size_t local[DIMENSIONS]; // local[0] is 0 when the choice is left to the library
  size_t offset[DIMENSIONS];
  Argument *arguments;
  size_t argument_count;
} Launch;

typedef struct {
  uint32_t id;
  Bytes value;
} Specialization;

typedef struct {
  const char *name;
  Bytes value;
} Variable;

// What holds for every launch of a session.
typedef struct {
  const char *device; // part of its name; empty for any
  const char *build_options;
  bool validate;
  size_t repeat;
  Specialization *specializations;
  size_t specialization_count;
  Variable *variables;
  size_t variable_count;
} Settings;

static inline bool has_contents(const Argument *argument) {
  return (argument->kind == ARGUMENT_BUFFER && !argument->is_null) ||
         argument->kind == ARGUMENT_IMAGE;
}

static inline bool owns_buffer(const Launch *launch, size_t index) {
  const Argument *argument = &launch->arguments[index];
  return has_contents(argument) && argument->owner == index;
}

// Fail unless the launch has what the kernel takes.
void expect_argument_count(const Launch *launch, size_t count);
const Argument *expect_argument(const Launch *launch, size_t index, ArgumentKind kind);

// Fixes the launch's group size at what the kernel requires.
void require_group_size(Launch *launch, const size_t size[DIMENSIONS]);
