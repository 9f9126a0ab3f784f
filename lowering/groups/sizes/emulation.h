// Sub-groups of a size that the device lacks. A work-item's place in one is its lane.
//
//   sizes.c       chooses the kernels, and brings all that concerns sub-groups into their bodies.
//   operations.c  writes each builtin with the few operations of a Carriage, which is one of:
//   clusters.c    several sub-groups side by side in one of the device's;
//   memory.c      runs of work-items that exchange values through local memory.
//   schedule.c    lets those reach an exchange while the rest of the work-group is elsewhere.
//   pairs.c       lets the lanes of a warp exchange with lanes that are at another operation;
//   pair_search.c finds the kernels that may need that.
//   scopes.c      widens the memory scope of the barriers that are left.
#pragma once

#include "lowering/build/values.h"
#include "lowering/groups/work_group.h"

enum {
  WORD_BITS = 32,
  MASK_WORDS = 4,
  MOST_LANES = WORD_BITS * MASK_WORDS, // a ballot has no room for more
  EXCHANGE_SLOTS = 256,                // a larger work-group takes turns
};

// A bit for each lane. The words beyond the sub-group's size are constant zeros.
typedef struct Mask {
  LLVMValueRef words[MASK_WORDS];
} Mask;

typedef struct Emulation Emulation;

// These build before `rest`, and all work-items that reach it together take part. Values are
// scalars of 16, 32 or 64 bits.
typedef struct Carriage {
  // The work-item's position in the work-group, of which each run of `size` is a sub-group.
  LLVMValueRef (*position)(Emulation *e);
  LLVMValueRef (*shuffle)(Emulation *e, LLVMValueRef value, LLVMValueRef lane);
  // Combines the values of the lanes `among` that the operation covers, in their order.
  LLVMValueRef (*scan)(Emulation *e, const Combiner *combiner, SpvGroupOperation operation,
                       LLVMValueRef value, Mask among);
  Mask (*ballot)(Emulation *e, LLVMValueRef condition);
} Carriage;

extern const Carriage cluster_carriage, memory_carriage;

struct Emulation {
  Unit *unit;
  LLVMValueRef kernel;
  uint32_t size;
  // Where the device may have the size, a kernel that cannot be emulated goes on requiring it.
  bool is_optional, is_given_up;
  bool has_pairs; // see pairs.c
  const Carriage *carriage;
  LLVMValueRef rest; // the call that is being replaced
  // Computed at the start of the kernel. The last sub-group's `count` may be less than `size`.
  LLVMValueRef position, lane, count, group_size;

  // Only for memory_carriage.
  bool is_scheduled;
  Map divergent;      // the blocks that only part of a sub-group may run
  const Map *waiting; // the functions that hold a barrier
  // The variables through which a scheduled exchange gives its words, and learns who took part.
  LLVMValueRef offered[2], active[MASK_WORDS];
  // With pairs, the variables that hold the arguments of the last mark that the lane passed.
  Place kind, members;
};

// masks.c

unsigned words_in_mask(const Emulation *e);
Mask empty_mask(const Emulation *e);
Mask lanes_below(const Emulation *e, LLVMValueRef end);
Mask lanes_between(const Emulation *e, LLVMValueRef first, LLVMValueRef end);
// The lanes whose values a reduction or a scan gives to this one.
Mask lanes_covered(const Emulation *e, SpvGroupOperation operation);
Mask common_lanes(const Emulation *e, Mask a, Mask b);
void add_lane_if(const Emulation *e, Mask *mask, int64_t lane, LLVMValueRef condition);
LLVMValueRef has_lane(const Emulation *e, Mask mask, LLVMValueRef lane);
LLVMValueRef count_lanes(const Emulation *e, Mask mask);
// These give -1 for an empty mask.
LLVMValueRef lowest_lane(const Emulation *e, Mask mask);
LLVMValueRef highest_lane(const Emulation *e, Mask mask);

// operations.c

// Whether a call of this builtin may depend on the size.
bool concerns_sub_groups(LLVMValueRef call, const Callee *callee);
bool has_emulation(const Callee *callee);
void locate_work_item(Emulation *e);
// The value of e->rest, which is no barrier. NULL after a refusal.
LLVMValueRef emulate_builtin(Emulation *e, const Callee *callee);

// memory.c

// The address of an element of the EXCHANGE_SLOTS words called `name`. The index wraps round.
LLVMValueRef exchange_slot(Unit *unit, const char *name, LLVMValueRef index);
extern const char *const value_slots[2]; // for the low word and the high one

// pair_search.c

// The set of functions that may need pairs, their callers included.
Map functions_with_pairs(Unit *unit, bool has_whole_rows);

// pairs.c. The last three build parts of a meeting, with a barrier between each and the next.

bool is_members_mark(Unit *unit, LLVMValueRef instruction);
bool remove_members_marks(Unit *unit);
// Removes the kernel's marks, which with pairs become stores. The work-item has been located.
void record_members(Emulation *e);
LLVMValueRef has_members(const Emulation *e);
void publish_members(const Emulation *e);
// Whether all the members that are among the `unfinished` lanes wait for the same as this lane.
LLVMValueRef find_partners(const Emulation *e, LLVMValueRef is_my_turn, Mask unfinished);
// Whether that is so for any lane of the warp.
LLVMValueRef warp_has_partners(const Emulation *e);

// schedule.c

// Makes each sub-group barrier a point at which its lanes meet, and an exchange happens.
void schedule_sub_groups(Emulation *e);
