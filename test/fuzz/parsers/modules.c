// Gives the input to the launch library's readers: as a module, and its end as the buffer of
// printf. An error ends the input. Memory comes from here, not runtime/support.c, so that it is
// freed then.
#include "runtime/printf.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

enum { PRINTF_BYTES = 64 };

typedef struct Block {
  struct Block *older;
  void *memory;
} Block;

static Bytes input;
static jmp_buf on_failure;
static Block *blocks;

void fail(const char *format, ...) {
  (void)format;
  longjmp(on_failure, 1);
}

void warning(const char *format, ...) { (void)format; }

void *allocate(size_t count, size_t size) {
  Block *block = malloc(sizeof *block);
  *block = (Block){blocks, calloc(count ? count : 1, size)};
  blocks = block;
  return block->memory;
}

void *grow(void *array, size_t count, size_t size) {
  if (count & (count - 1))
    return array;
  void *grown = allocate(count ? 2 * count : 1, size);
  return count ? memcpy(grown, array, count * size) : grown;
}

static Bytes copy_of(const unsigned char *data, size_t size) {
  return (Bytes){memcpy(allocate(size, 1), data, size), size};
}

static void read_everything(void) {
  Module module = load_module("fuzz", copy_of(input.data, input.size));
  for (size_t i = 0; i < module.entry_point_count; i++) {
    size_t size[DIMENSIONS];
    required_group_size(&module, find_kernel(&module, module.entry_points[i].name), size);
  }
  Reflection reflection = read_reflection(&module);
  if (input.size >= PRINTF_BYTES)
    print_records(&module, &reflection,
                  copy_of(input.data + input.size - PRINTF_BYTES, PRINTF_BYTES));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  input = (Bytes){(unsigned char *)data, size};
  if (!setjmp(on_failure))
    read_everything();
  while (blocks) {
    Block *older = blocks->older;
    free(blocks->memory);
    free(blocks);
    blocks = older;
  }
  return 0;
}
