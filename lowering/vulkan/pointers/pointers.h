// The pointers pass. Vulkan has no casts of pointers, and cannot keep one in memory, merge it in a
// phi or pass a part of a variable to a function. So the pass removes pointers altogether:
//
//   survey.c      lists the instructions of a function that deal in pointers
//   round_trips.c turns arithmetic on an address as an integer back into a GEP
//   flow.c        finds the roots (roots.h) that each pointer may lead to
//   crowds.c      keeps those lists short, and shares the branches over long ones
//   families.c    lets kernels share variables, where copies of functions would be too many
//   specialize.c  copies a function for callers that pass it different roots, within a budget
//   identity.c    finds the buffers that the code tells apart, whose ids the host then supplies
//   layout.c      places pooled roots, and gives ids to those that escape
//   foreign.c     finds the pointers that may have come from the host
//   rewrite.c     turns each pointer into an offset in its one root, or else into an address
//   route.c       sends each access to its root, with a branch if there may be several
//   runs.c        lets loads that follow each other share such a branch
//   storage.c     makes each root an array of what its accesses have in common
//   unrolling.c   asks for the unrolling that lets a private array live in registers
//   bounds.c      tests each access against the size of its root, if the user asks
//   access.c      turns each access into loads and stores of that array's elements
//   aliasing.c    finds the buffers that nothing writes, and those that may be one
//
// Afterwards every access goes through one exactly typed GEP on an alloca or a global, or through
// an inttoptr of a device address.
#pragma once

#include "lowering/build/copies.h"
#include "lowering/vulkan/pointers/operations.h"
#include "lowering/vulkan/pointers/roots.h"

// index * scale + constant bytes, where index is an i32 or NULL. Keeping the parts apart shows
// alignment, and lets an element's index be the very value that the source used.
typedef struct ScaledOffset {
  LLVMValueRef index;
  int64_t scale, constant;
} ScaledOffset;

// What a pointer becomes: an offset in `root`, or an offset in the root that has `id`, or else an
// i64 address (see address.h).
typedef struct Location {
  Root *root;
  ScaledOffset offset;
  LLVMValueRef id, address;
} Location;

// An instruction or a parameter that deals in pointers.
typedef struct Item {
  LLVMValueRef value;
  LLVMOpcode opcode; // 0 for a parameter
  bool is_checked;   // it may be no address of ours, so an access through it tests its id
  LLVMTypeRef type;  // of its result, or of what a store writes, before the rewrite
  const Origins *origins;
  struct Instance *callee;
  Location location;
} Item;
typedef Vec(Item) Items;

// A kernel, or a family of them (families.c).
typedef struct Kernel {
  uint32_t number; // from 1
  bool orders_memory;
  RootList escapes;
  Map has_escaped;
  RootList crowd; // what pointers with too many origins lead to
  Map is_in_crowd;
  bool crowd_escapes, identifies_escaped;
  bool reads_unknown;     // it follows a pointer of unknown origin
  const Origins *escaped; // what such a pointer may lead to
  KernelInterface *interface;
  RootList buffers; // its arguments
  // Those whose identity the host supplies. Their own ids are consecutive.
  RootList identified;
  // Of the arguments that it accesses and that may be one buffer: how many, and if it writes any.
  uint32_t overlapping;
  bool writes_overlapping;
} Kernel;

typedef struct CallSite {
  struct Instance *caller;
  Item *item;
} CallSite;

// A function of the input.
typedef struct InputFunction {
  LLVMValueRef function;
  Items items;
  uint32_t size; // in instructions
  // These two cover its callees too.
  bool per_kernel;    // which roots it reaches depends on the kernel
  bool orders_memory; // it has a barrier, fence or ordered atomic for global memory
  // Where the pointer that it returns comes from.
  uint64_t returned_parameters; // a bit for each
  bool returns_null, returns_unknown;
  Vec(CallSite) calls;
} InputFunction;

// Loads through one pointer that share a branch to its roots.
typedef struct Run {
  LLVMValueRef base;      // the pointer, before any GEP that keeps its root
  bool is_unknown;        // its origin
  LLVMValueRef choice;    // the switch
  LLVMBasicBlockRef join; // where the arms meet
  RootList targets;
  Blocks arms; // one for each target
  uint32_t loads;
} Run;

// A function of the output: an input function, for certain origins of its parameters.
typedef struct Instance {
  const InputFunction *input;
  LLVMValueRef original; // owns the parameters that `items` describes
  LLVMValueRef function; // with pointers gone from its signature
  Kernel *kernel;        // NULL if kernels share it
  Items items;           // in reverse postorder
  Item *parameters;
  Map item_of;
  Map order_twins;      // integer -> its copy for tests of order; see identity.c
  bool called;          // by a call that has been rewritten
  uint64_t frame_start; // in the stack pool
  Map chains;           // those at the top of the function, which end with last_chain
  LLVMValueRef last_chain;
  LLVMBasicBlockRef bad_access; // where its failed checks of bounds meet
  Run run;
  // It makes accesses for other functions. With checks, its last three parameters are their file,
  // function and line.
  bool is_dispatcher;
} Instance;

// A load, store or atomic of a scalar or vector, whose pointer operand is poison for now.
typedef struct Access {
  LLVMValueRef instruction;
  Instance *instance;
  Location location; // an address only if the root is the device
  uint32_t align;
  Root *member; // the one root in a pool that it leads to, if that is known
} Access;

typedef struct Pointers {
  Unit *unit;
  Arena *arena;
  LLVMBuilderRef top_builder; // for chains.c
  Roots roots;
  Map input_of, interface_of; // by function
  Map head_of, kernel_of;     // a kernel -> the first of its family -> Kernel
  Vec(Instance *) instances;  // callers first
  Vec(Kernel *) kernels;
  Kernel everywhere; // has the tables and variables that escape, which any kernel may meet
  Map lowered_types; // aggregate -> the same with integers for pointers
  uint32_t next_id, id_shift;
  Vec(Access) accesses; // each after those that compute its location
  CallGroups dispatcher_keys;
  Map dispatchers; // key -> Instance
  bool has_matrices;
} Pointers;

// survey.c
InputFunction *survey_function(Pointers *pointers, LLVMValueRef function);
Items list_items(Pointers *pointers, LLVMValueRef function, InputFunction *summary);
// Whether a call is to_global, to_local or to_private.
bool is_space_test(Unit *unit, LLVMValueRef call);

// round_trips.c
// Returns whether it changed the function, whose items are then stale.
bool shorten_round_trips(Unit *unit, const Items *items);

// flow.c
void trace_origins(Pointers *pointers, Instance *instance);
const Origins *origins_of(Pointers *pointers, const Instance *instance, LLVMValueRef pointer);
void let_escape(Pointers *pointers, Kernel *kernel, const Origins *origins);

// crowds.c
// As join_origins, but a long list becomes Roots.many.
const Origins *join_within_limit(Pointers *pointers, Kernel *kernel, const Origins *a,
                                 const Origins *b);
// Where many roots escape, gives Roots.many to the pointers of unknown origin.
void crowd_unknown_pointers(Pointers *pointers);
bool may_dispatch(const Pointers *pointers, const Origins *origins, LLVMValueRef access);
// These build a call before the instruction, and return its result.
LLVMValueRef dispatch_access(Pointers *pointers, Kernel *kernel, LLVMValueRef access,
                             Location location, bool is_checked);
LLVMValueRef dispatch_space_test(Pointers *pointers, Kernel *kernel, LLVMValueRef call,
                                 Location location);

// families.c
// `instructions` is the size of the module.
void form_families(Pointers *pointers, uint64_t instructions);
// Adds a need about a buffer for the kernels that share it; and for its owner too.
void tell_sharers(Unit *unit, const Root *root, Resource need);
void add_buffer_need(Unit *unit, const Root *root, Resource need);

// identity.c
void find_identified_buffers(Pointers *pointers);
// Gives comparisons of the order of addresses as integers their own copy of the arithmetic.
void add_order_twins(Pointers *pointers, Instance *instance);

// foreign.c
void find_foreign_pointers(Pointers *pointers);

// specialize.c
void instantiate(Pointers *pointers, InputFunction *input);

// layout.c
// Settles what a pointer of unknown origin may lead to.
void pool_escapes(Pointers *pointers);
void lay_out_roots(Pointers *pointers);

// rewrite.c
void rewrite_signature(Pointers *pointers, Instance *instance);
void rewrite_body(Pointers *pointers, Instance *instance);

// route.c
// The roots that a pointer in `space` may lead to, with the device last.
RootList targets_of(Pointers *pointers, const Instance *instance, const Origins *origins,
                    unsigned spaces);
// Records an access that `pointer` leads to, and returns the value that stands for its result.
LLVMValueRef route_access(Pointers *pointers, Instance *instance, LLVMValueRef access,
                          LLVMValueRef pointer, Location location);
typedef struct Destination {
  const Origins *origins;
  bool writes, is_checked; // see Item
} Destination;
// The same, in the access's own function.
LLVMValueRef route_to_origins(Pointers *pointers, Instance *instance, LLVMValueRef access,
                              Location location, Destination destination);
// The address of `location` if its root is in one of these spaces, and otherwise null.
LLVMValueRef build_space_test(Pointers *pointers, const Instance *instance, const Origins *origins,
                              Location location, unsigned spaces);

// runs.c
// The run that `access` starts, without its branch. It has no base if nothing can join it.
Run start_run(LLVMValueRef access, bool is_unknown);
// Whether `access` can be made in the arms of `run`. If so, its location is now computed before
// them.
bool join_run(Unit *unit, Run *run, LLVMValueRef access, Location location,
              const RootList *targets);

// storage.c
void note_usage(Pointers *pointers, const Access *access);
void allocate_storage(Pointers *pointers);
// The variable through which `root` is an array of `element`.
LLVMValueRef view_of(Pointers *pointers, Root *root, LLVMTypeRef element);

// unrolling.c
void unroll_for_registers(Pointers *pointers);

// aliasing.c
void record_buffers(Pointers *pointers);

// limits.c
// The most bytes that `root` can have, with the address after its last one still its own.
uint32_t addressable_size(const Pointers *pointers, const Root *root);
// Refuses an access at a constant offset that no buffer can have.
void check_reach(Pointers *pointers, const Access *access, uint32_t element_size);
void report_limits(Pointers *pointers);

// chains.c
// `element` may also be a lane of the root's element.
LLVMValueRef build_chain(Pointers *pointers, Instance *instance, Location location,
                         LLVMTypeRef element);

// bounds.c
void check_bounds(Pointers *pointers);
// Ends the builder's block by reporting an access whose location is in no root.
void build_bad_pointer(Pointers *pointers, Instance *instance, LLVMValueRef access,
                       Location location);

// access.c
// The element through which an access to a buffer goes.
LLVMTypeRef choose_view(const Unit *unit, LLVMTypeRef type, uint32_t align);
void lower_access(Pointers *pointers, const Access *access);

static inline uint64_t lowest_bit(uint64_t number) { return number & -number; }

// The size of the largest aligned pieces, up to `limit`, that a value of `type` divides into.
static inline uint32_t piece_size(const Unit *unit, LLVMTypeRef type, uint32_t align,
                                  uint32_t limit) {
  return (uint32_t)lowest_bit(LLVMStoreSizeOfType(unit->layout, type) | align | limit);
}
