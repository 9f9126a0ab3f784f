// What the command line asks for: a module and the launches of its kernels.
#pragma once

#include "runtime/images.h"
#include "runtime/values.h"

#include <stdbool.h>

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
  const ElementType *type;
  // A buffer's contents before the launch, and after it. Local memory has only a size.
  Bytes bytes;
  // The index of the argument that holds this buffer: its own, unless it was given as `same`.
  size_t owner;
  bool is_null;
  ImageLayout image;
  uint32_t sampler;
  bool print;
  const char *save_path;
} Argument;

typedef struct {
  const char *kernel; // null for the module's only kernel
  uint32_t dimensions;
  size_t global[DIMENSIONS];
  size_t local[DIMENSIONS]; // local[0] is 0 when the choice is left to us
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

typedef struct {
  const char *module_path;
  const char *device; // part of its name; empty for any
  const char *build_options;
  bool validate, show_time, show_device;
  size_t repeat;
  Specialization *specializations;
  size_t specialization_count;
  Variable *variables;
  size_t variable_count;
  Launch *launches;
  size_t launch_count;
} Request;

Request parse_request(int argc, char **argv);

static inline bool has_contents(const Argument *argument) {
  return (argument->kind == ARGUMENT_BUFFER && !argument->is_null) ||
         argument->kind == ARGUMENT_IMAGE;
}

static inline bool owns_buffer(const Launch *launch, size_t index) {
  const Argument *argument = &launch->arguments[index];
  return has_contents(argument) && argument->owner == index;
}
