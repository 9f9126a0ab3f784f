// Once every origin is known: pools the roots that escape, places the pooled ones, and numbers the
// escaped ones, whose ids must fit beside an offset in a pointer.
#include "lowering/vulkan/pointers/address.h"
#include "lowering/vulkan/pointers/image.h"

static const Origins *join_all(Roots *roots, const Origins *origins, const RootList *list) {
  vec_each(root, list)
    origins = join_origins(roots, origins, (*root)->alone);
  return origins;
}

// An escape that nothing can pick up again, as in a difference of pointers, costs nothing.
static void pool_escapes(Pointers *pointers) {
  Roots *roots = &pointers->roots;
  Kernel *everywhere = &pointers->everywhere;
  vec_each(kernel, &pointers->kernels)
    everywhere->reads_unknown |= (*kernel)->reads_unknown;
  if (!everywhere->reads_unknown)
    return;
  const Origins *device =
      pointers->unit->options->physical_storage_buffers ? roots->device->alone : NULL;
  everywhere->escaped = join_all(roots, device, &everywhere->escapes);
  vec_each(kernel, &pointers->kernels)
    if ((*kernel)->reads_unknown)
      (*kernel)->escaped = join_all(roots, everywhere->escaped, &(*kernel)->escapes);
}

static void place_in_pool(Roots *roots, Root *root, uint64_t *end) {
  enum { WORD = 4 };
  uint64_t align = root->align > WORD ? root->align : WORD;
  root->start = (*end + align - 1) / align * align;
  *end = root->start + root->size;
  Root *pool = holder_of(roots, root);
  pool->spaces |= root->spaces;
  pool->size = *end > pool->size ? *end : pool->size;
}

// Nothing recurses, so a frame can always start where the deepest of its callers' ends.
static void place_frame(Roots *roots, Instance *instance) {
  uint64_t end = instance->frame_start;
  vec_each(item, &instance->items)
    if (item->opcode == LLVMAlloca && item->origins->root->pooled)
      place_in_pool(roots, item->origins->root, &end);
  vec_each(item, &instance->items)
    if (item->callee && item->callee->frame_start < end)
      item->callee->frame_start = end;
}

// A buffer belongs to one kernel, so different kernels' buffers can have the same id.
static uint32_t number_escapes(Pointers *pointers, uint32_t first) {
  Roots *roots = &pointers->roots;
  pointers->next_id = first;
  vec_each(root, &roots->all)
    if ((*root)->kernel && (*root)->kind != ROOT_BUFFER)
      id_of(pointers, holder_of(roots, *root));
  uint32_t end = pointers->next_id;
  vec_each(each, &roots->all) {
    Root *root = *each;
    if (root->kernel && root->kind == ROOT_BUFFER)
      root->id = pointers->next_id + root->kernel->buffer_ids++;
    end = root->id >= end ? root->id + 1 : end;
  }
  return end;
}

static void check_size(Pointers *pointers, const Root *root) {
  uint64_t limit = (UINT64_C(1) << (root->id ? pointers->id_shift : 32)) - address_bias(pointers);
  if (root->size >= limit)
    unit_error(pointers->unit, root->value, "%llu bytes of memory are too many to address",
               (unsigned long long)root->size);
}

void lay_out_roots(Pointers *pointers) {
  enum { FEWEST_OFFSET_BITS = 12 };
  Roots *roots = &pointers->roots;
  pool_escapes(pointers);
  vec_each(instance, &pointers->instances)
    place_frame(roots, *instance);
  vec_each(root, &roots->all)
    if ((*root)->pooled && (*root)->kind != ROOT_STACK)
      place_in_pool(roots, *root, &(uint64_t){holder_of(roots, *root)->size});

  bool wide = pointers->unit->size_type == pointers->unit->i64;
  pointers->next_id = number_escapes(pointers, wide ? FIRST_ID_64 : 1);
  pointers->id_shift = wide ? 32 : (uint32_t)__builtin_clz((pointers->next_id - 1) | 1);
  if (pointers->id_shift < FEWEST_OFFSET_BITS)
    unit_error(pointers->unit, NULL, "too many variables have their address taken for 32 bits");
  for (uint32_t i = 0; i < roots->all.count && !pointers->unit->error; i++)
    check_size(pointers, roots->all.items[i]);
  for (uint32_t i = POOL_COUNT; i < roots->all.count && !pointers->unit->error; i++)
    if (roots->all.items[i]->image)
      finish_image(pointers, roots->all.items[i]);
}
