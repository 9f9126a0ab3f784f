// Where the device lacks 8- or 16-bit integers, declares them illegal, so that a second round of
// legalisation widens them as it does an i24. Until the pointers pass has put memory in words they
// must stay, since a load or a store needs a type of its exact size.
#include "lowering/vulkan/passes.h"

static PassStatus outlaw_small_integers(Unit *unit) {
  for (unsigned width = 8; width <= 16; width *= 2)
    if (!target_has_width(&unit->target, width))
      unit->records.widened |= width;
  unit->type_facts = (Map){0};
  return PASS_CHANGED;
}

const Pass small_integers_pass = {.name = "small-integers",
                                  .keeps = ASPECT_BLOCKS | ASPECT_SYMBOLS,
                                  .on_module = outlaw_small_integers};
