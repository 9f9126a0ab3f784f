// Once every origin is known: pools the roots that escape, places the pooled ones, and numbers the
// escaped ones, whose ids must fit beside an offset in a pointer.
#include "lowering/vulkan/pointers/address.h"
#include "lowering/vulkan/pointers/contents.h"

#include <sys/param.h>

static void list_escaped(Pointers *pointers, Kernel *kernel) {
  Roots *roots = &pointers->roots;
  if (kernel->reads_unknown)
    kernel->escaped = join_roots(
        roots, join_roots(roots, pointers->everywhere.escaped, &kernel->escapes), &kernel->crowd);
}

static void let_crowd_escape(Pointers *pointers, Kernel *kernel) {
  if (kernel->crowd_escapes)
    vec_each(root, &kernel->crowd)
      let_escape(pointers, kernel, (*root)->alone);
}

// An escape that nothing can pick up again, as in a difference of pointers, costs nothing.
void pool_escapes(Pointers *pointers) {
  Roots *roots = &pointers->roots;
  Kernel *everywhere = &pointers->everywhere;
  vec_each(kernel, &pointers->kernels) {
    let_crowd_escape(pointers, *kernel);
    everywhere->reads_unknown |= (*kernel)->reads_unknown;
  }
  if (!everywhere->reads_unknown)
    return;
  const Origins *device =
      pointers->unit->options->physical_storage_buffers ? roots->device->alone : NULL;
  everywhere->escaped = join_roots(roots, device, &everywhere->escapes);
  vec_each(kernel, &pointers->kernels)
    list_escaped(pointers, *kernel);
  crowd_unknown_pointers(pointers); // which may add to the crowds
  vec_each(kernel, &pointers->kernels)
    if ((*kernel)->crowd.count)
      list_escaped(pointers, *kernel);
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

// Numbers the kernel's buffers of one sort from `next`, and returns the id after them.
static uint32_t number_buffers(Pointers *pointers, Kernel *kernel, uint32_t next, bool escapes,
                               bool is_identified) {
  vec_each(each, &kernel->buffers) {
    Root *root = *each;
    if (root->escapes != escapes || root->is_identified != is_identified)
      continue;
    root->id = next++;
    if (!is_identified)
      continue;
    root->identity_id =
        ask_for_identity(pointers->unit, kernel->interface, root->record->argument->ordinal);
    tell_sharers(pointers->unit, root, vec_last(&kernel->interface->launch));
    vec_push(pointers->arena, &kernel->identified, root);
  }
  return next;
}

// Returns the highest id that must fit in a pointer: that of a root which escapes. A buffer belongs
// to one kernel, so different kernels' buffers can have the same id.
static uint32_t number_roots(Pointers *pointers, uint32_t first) {
  Roots *roots = &pointers->roots;
  pointers->next_id = first;
  vec_each(root, &roots->all)
    if ((*root)->escapes && ((*root)->kind != ROOT_BUFFER || is_heap(*root)))
      id_of(pointers, holder_of(roots, *root));
  uint32_t first_buffer = pointers->next_id, escaped_end = first_buffer;
  vec_each(kernel, &pointers->kernels) {
    uint32_t next = number_buffers(pointers, *kernel, first_buffer, true, false);
    next = number_buffers(pointers, *kernel, next, true, true);
    escaped_end = MAX(escaped_end, next);
    next = number_buffers(pointers, *kernel, next, false, true);
    pointers->next_id = MAX(pointers->next_id, next);
  }
  return escaped_end - 1;
}

static void check_size(Pointers *pointers, const Root *root) {
  if (root->size > addressable_size(pointers, root))
    unit_error(pointers->unit, root->value, "%llu bytes of memory are too many to address",
               (unsigned long long)root->size);
}

void lay_out_roots(Pointers *pointers) {
  enum { FEWEST_OFFSET_BITS = 12 };
  Roots *roots = &pointers->roots;
  vec_each(instance, &pointers->instances)
    place_frame(roots, *instance);
  vec_each(root, &roots->all)
    if ((*root)->pooled && (*root)->kind != ROOT_STACK)
      place_in_pool(roots, *root, &(uint64_t){holder_of(roots, *root)->size});

  bool wide = pointers->unit->size_type == pointers->unit->i64;
  uint32_t highest_id = number_roots(pointers, wide ? FIRST_ID_64 : 1);
  pointers->id_shift = wide ? 32 : (uint32_t)__builtin_clz(highest_id | 1);
  if (pointers->id_shift < FEWEST_OFFSET_BITS)
    unit_error(pointers->unit, NULL, "too many variables have their address taken for 32 bits");
  for (uint32_t i = 0; i < roots->all.count && !pointers->unit->error; i++)
    check_size(pointers, roots->all.items[i]);
  for (uint32_t i = POOL_COUNT; i < roots->all.count && !pointers->unit->error; i++)
    if (roots->all.items[i]->contents)
      finish_contents(pointers, roots->all.items[i]);
}
