// Roots are the pieces of memory that a pointer can lead to, and origins are sets of them.
#pragma once

#include "unit/unit.h"

typedef enum RootKind {
  // Roots of these kinds move to their kind's pool when one pointer may lead to several of them.
  ROOT_STACK,    // an alloca
  ROOT_TABLE,    // a constant global
  ROOT_VARIABLE, // a program-scope variable; always pooled
  POOL_COUNT,
  // An access that may lead to several of these branches on the root's id.
  ROOT_PRIVATE = POOL_COUNT, // a global of each work-item
  ROOT_LOCAL,
  ROOT_BUFFER,
  ROOT_BLOCK, // a kernel's scalars, read at constant offsets
  // These stand for no variable, and there is one of each.
  ROOT_DEVICE,  // any device address
  ROOT_NULL,    //
  ROOT_UNKNOWN, // the pointer was an integer or in memory: any root that escapes
} RootKind;

// What the accesses to a root have in common.
typedef struct Usage {
  uint32_t count;
  LLVMTypeRef type, scalar; // NULL unless every access has this one, and is aligned for it
  uint32_t narrowest, widest, atomic; // sizes of the aligned pieces, and of the widest atomic
  LLVMTypeRef vector;                 // the widest that an access is aligned for
  uint64_t load_strides; // a bit for each power of two by which the offset of a load varies
  bool written, coherent;
  bool watched;   // an access is volatile or atomic, and so expects changes from outside
  bool elsewhere; // an alloca that another function accesses
} Usage;

typedef struct View {
  LLVMTypeRef element;
  LLVMValueRef variable;
} View;

// Another kernel's argument, for which a root stands too (families.c).
typedef struct Sharer {
  KernelInterface *kernel;
  Resource *argument;
} Sharer;

typedef struct Root {
  RootKind kind;
  uint32_t number;    // its place in Roots.all
  LLVMValueRef value; // the alloca or global, until it is rewritten; NULL for a pool
  const char *name;
  const struct Origins *alone;
  struct Instance *frame; // an alloca's function
  bool escapes;
  unsigned spaces; // see space_bits
  uint64_t size;
  uint32_t align;
  struct Contents *contents; // the initial contents, unless they are undefined

  const ShaderVariable *record; // of a buffer, a block or a local argument; its views start from it
  Vec(Sharer) sharers;

  // Of a buffer argument.
  struct Kernel *owner;
  bool is_identified;   // the code can tell whether it is null, or the same as another
  uint32_t identity_id; // the specialization constant that then says which it is
  bool stands_in;       // an access to another argument may go through its variables

  bool pooled;
  uint64_t start; // in the pool
  uint32_t id;    // its own, for the upper half of its addresses; 0 until it needs one

  uint32_t listed_in; // the last list of targets that had it, by Roots.lists

  Usage usage;
  AddressSpace space;  // of its variables
  LLVMTypeRef element; // of its one variable; NULL if it has a view for each type
  Vec(View) views;
} Root;
typedef Vec(Root *) RootList;

// A list in ascending order of number. Equal sets are one object, and NULL is the empty set.
typedef struct Origins {
  Root *root;
  const struct Origins *rest;
  uint32_t number; // non-zero
} Origins;
#define each_origin(o, origins) for (const Origins *o = (origins); o; o = o->rest)

typedef struct Roots {
  Unit *unit;
  RootList all;
  Map of_argument; // Resource -> Root
  Map of_value;    // global -> Root
  Root *pools[POOL_COUNT];
  Root *device, *null, *unknown;
  Map sets;            // (first root, rest) -> Origins
  const Origins *many; // as `unknown` alone, but the roots are too many to list (crowds.c)
  // The set that is being built: the roots that have a pool, and the numbers of the others.
  RootList poolable;
  Indices merged;
  uint32_t lists;  // of targets, so far
  bool spaces_mix; // a cast leaves the address space that a root is in, so spaces prove nothing
} Roots;

// Adds a root for each global of the module.
void roots_open(Roots *roots, Unit *unit);
Root *root_of_alloca(Roots *roots, LLVMValueRef alloca, struct Instance *frame);

// The root whose variable holds this one.
static inline Root *holder_of(const Roots *roots, Root *root) {
  return root->pooled ? roots->pools[root->kind] : root;
}

static inline bool is_heap(const Root *root) { return root->record && root->record->is_heap; }
bool has_heap(const Roots *roots);

static inline bool is_memory(const Root *root) { return root->kind < ROOT_DEVICE; }

// The union. Roots that meet here and can share a pool are moved to it.
const Origins *join_origins(Roots *roots, const Origins *a, const Origins *b);
const Origins *join_roots(Roots *roots, const Origins *origins, const RootList *more);
// The same set, with the pool in place of each root that is in it or (`all`) could be.
const Origins *with_pools(Roots *roots, const Origins *origins, bool all);
bool has_origin(const Origins *origins, RootKind kind);

// The root that a pointer must lead to, or NULL. Such a pointer is only an offset.
Root *only_root(Roots *roots, const Origins *origins);

// A mask in which the address spaces that overlap have a bit in common.
unsigned space_bits(AddressSpace space);
void note_space_cast(Roots *roots, LLVMValueRef cast);
