#include "runtime/launch.h"

#include <string.h>

void expect_argument_count(const Launch *launch, size_t count) {
  if (launch->argument_count != count)
    fail("%s takes %zu arguments, not %zu", launch->kernel, count, launch->argument_count);
}

const Argument *expect_argument(const Launch *launch, size_t index, ArgumentKind kind) {
  static const char *const KINDS[] = {[ARGUMENT_VALUE] = "a value",
                                      [ARGUMENT_BUFFER] = "a buffer",
                                      [ARGUMENT_LOCAL] = "local memory",
                                      [ARGUMENT_IMAGE] = "an image",
                                      [ARGUMENT_SAMPLER] = "a sampler"};
  if (index >= launch->argument_count || launch->arguments[index].kind != kind)
    fail("argument %zu of %s must be %s", index, launch->kernel, KINDS[kind]);
  return &launch->arguments[index];
}

void require_group_size(Launch *launch, const size_t size[DIMENSIONS]) {
  bool differs = launch->local[0] && memcmp(launch->local, size, sizeof launch->local) != 0;
  if (differs || !size[0] || !size[1] || !size[2])
    fail("%s requires --local=%zu,%zu,%zu", launch->kernel, size[0], size[1], size[2]);
  memcpy(launch->local, size, sizeof launch->local);
}
