// How large a buffer may be. Offsets and indices have 32 bits, so a larger one would wrap round.
#include "lowering/vulkan/pointers/address.h"

#include <sys/param.h>

uint32_t addressable_size(const Pointers *pointers, const Root *root) {
  bool shares_bits = root->kind == ROOT_BUFFER ? root->escapes : root->id;
  return (uint32_t)((UINT64_C(1) << (shares_bits ? pointers->id_shift : 32)) - 1 -
                    address_bias(pointers));
}

// An access chain's index is signed (SPIR-V, "OpAccessChain").
static uint32_t size_limit(const Pointers *pointers, const Root *root, uint64_t element_size) {
  return (uint32_t)MIN(addressable_size(pointers, root), element_size << 31);
}

void check_reach(Pointers *pointers, const Access *access, uint32_t element_size) {
  Unit *unit = pointers->unit;
  Location location = access->location;
  if (location.root->kind != ROOT_BUFFER || location.offset.index)
    return;
  // A little before the start is out of bounds whatever the size, so that code can never run.
  uint64_t offset = (uint64_t)location.offset.constant + address_bias(pointers);
  offset = unit->size_type == unit->i32 ? (uint32_t)offset : offset;
  uint64_t limit = size_limit(pointers, location.root, element_size);
  if (offset >= limit + address_bias(pointers))
    unit_error(unit, access->instruction,
               "byte %llu of '%s' is past the %llu that Vulkan can index; use "
               "--physical-storage-buffers",
               (unsigned long long)(offset - address_bias(pointers)), location.root->name,
               (unsigned long long)limit);
}

void report_limits(Pointers *pointers) {
  Unit *unit = pointers->unit;
  vec_each(each, &pointers->roots.all) {
    const Root *root = *each;
    if (!root->owner)
      continue;
    uint32_t limit = addressable_size(pointers, root);
    vec_each(view, &root->views)
      limit = MIN(limit, size_limit(pointers, root, size_of(unit, view->element)));
    add_buffer_need(unit, root, (Resource){RESOURCE_BUFFER_LIMIT, .size = limit});
  }
}
