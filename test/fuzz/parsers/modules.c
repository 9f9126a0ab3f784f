// Gives the input to the launch library's readers: as a module, and its end as the buffer of
// printf.
#include "runtime/names.h"
#include "runtime/printf.h"

enum { PRINTF_BYTES = 64 };

typedef struct {
  Code code;
  Reflection reflection;
  Text printed;
} Reading;

static Error read_everything(Reading *reading, const uint8_t *data, size_t size) {
  const Code *code = &reading->code;
  TRY(read_code(&reading->code, "fuzz", (Bytes){data, size}));
  for (size_t i = 0; i < code->entry_point_count; i++)
    find_required_size(code, &code->entry_points[i], (size_t[DIMENSIONS]){0});
  sprig_error_destroy(find_entry_point(code, "k", &(size_t){0}));
  TRY(read_reflection(code, &reading->reflection));
  if (size < PRINTF_BYTES)
    return NULL;
  return print_records(code, &reading->reflection,
                       (Bytes){data + size - PRINTF_BYTES, PRINTF_BYTES}, &reading->printed,
                       &reading->printed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Reading reading = {0};
  sprig_error_destroy(read_everything(&reading, data, size));
  free_code(&reading.code);
  free(reading.reflection.facts);
  free(reading.printed.data);
  return 0;
}
