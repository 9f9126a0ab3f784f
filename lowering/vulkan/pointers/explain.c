#include "lowering/vulkan/pointers/explain.h"

static bool is_pool(const Pointers *pointers, const Root *root) {
  return root->kind < POOL_COUNT && root == pointers->roots.pools[root->kind];
}

static const char *root_text(const Pointers *pointers, const Root *root) {
  Arena *arena = pointers->arena;
  static const char *const kinds[] = {
      [ROOT_STACK] = "private variable", [ROOT_TABLE] = "constant table",
      [ROOT_VARIABLE] = "variable",      [ROOT_PRIVATE] = "private variable",
      [ROOT_LOCAL] = "local array",      [ROOT_BUFFER] = "buffer",
      [ROOT_BLOCK] = "argument",         [ROOT_DEVICE] = "device address"};
  if (is_pool(pointers, root))
    return arena_printf(arena, "%ss pooled", kinds[root->kind]);
  return root->name && *root->name && is_memory(root)
             ? arena_printf(arena, "%s '%s'", kinds[root->kind], root->name)
             : arena_printf(arena, "a %s", kinds[root->kind]);
}

void explain_storage(Pointers *pointers, const Access *access, const Usage *before) {
  Unit *unit = pointers->unit;
  Arena *arena = pointers->arena;
  const Root *root = access->location.root;
  if (is_pool(pointers, root) && !before->count)
    add_note(unit, NOTE_POINTER, NULL, access->instruction, root_text(pointers, root),
             root->kind == ROOT_VARIABLE ? "they share one buffer"
                                         : "one pointer may lead to several of them");
  bool has_one_type = root->kind <= ROOT_LOCAL; // a buffer has a view for each
  if (!has_one_type || root->usage.scalar || (before->count && !before->scalar))
    return;
  LLVMTypeRef scalar = scalar_of(accessed_type(unit, access->instruction));
  const char *reason =
      before->count && before->scalar != scalar
          ? arena_printf(arena, "accessed as %s and as %s", type_text(arena, before->scalar),
                         type_text(arena, scalar))
          : arena_printf(arena, "an access to %s is aligned to only %u", type_text(arena, scalar),
                         access->align);
  add_note(unit, NOTE_POINTER, NULL, access->instruction,
           arena_printf(arena, "%s as integers", root_text(pointers, root)), reason);
}

void explain_branch(Pointers *pointers, LLVMValueRef access, const RootList *targets) {
  Arena *arena = pointers->arena;
  const char *more =
      targets->count > 2 ? arena_printf(arena, " or %u more", targets->count - 2) : "";
  add_note(pointers->unit, NOTE_POINTER, NULL, access,
           arena_printf(arena, "%s behind a branch", construct_text(arena, access)),
           arena_printf(arena, "its pointer may lead to %s or %s%s",
                        root_text(pointers, targets->items[0]),
                        root_text(pointers, targets->items[1]), more));
}
