// Drives the passes that remove a kind of type. Each value of such a type becomes a list of parts,
// whose types the pass chooses and later passes may split again. Blocks are visited dominators
// first, so an operand's parts exist before they are asked for; phis are completed at the end.
//
// The driver itself splits phi, and a select with one condition. Signatures are legal by
// now (signatures.c), so no part crosses a function's boundary.
#pragma once

#include "lowering/legalize/expand.h"

typedef struct Split Split;

typedef struct Splitter {
  Need need;
  // These two are asked only about types that have the need.
  Types (*part_types)(Unit *unit, LLVMTypeRef type);
  Values (*constant_parts)(Unit *unit, LLVMValueRef constant);
  // Builds what an instruction that makes or takes such a value does, and gives the parts of its
  // result: one if that is not split, and then it may be the instruction, changed in place.
  Values (*rewrite)(Split *split, LLVMValueRef instruction);
} Splitter;

struct Split {
  Unit *unit;
  const Splitter *splitter;
  Map parts; // instruction -> Values
};

PassStatus split_values(Unit *unit, LLVMValueRef function, const Splitter *splitter);

#define SPLITTING_PASS(variable, pass_name, ...)                                                   \
  static PassStatus run_##variable(Unit *unit, LLVMValueRef function) {                            \
    return split_values(unit, function, &(Splitter){__VA_ARGS__});                                 \
  }                                                                                                \
  const Pass variable = {.name = (pass_name), .on_function = run_##variable}

static inline bool is_split(const Split *split, LLVMTypeRef type) {
  return type_needs(split->unit, type) & split->splitter->need;
}

// A value that is not split is its own only part.
Values parts_of(Split *split, LLVMValueRef value);
// The same in a list that the caller may change. That of a value with one use is not copied, which
// keeps a chain of insertions linear.
Values parts_to_change(Split *split, LLVMValueRef value);

static inline LLVMValueRef only_part(Split *split, LLVMValueRef user, unsigned index) {
  return parts_of(split, operand(user, index)).items[0];
}

Values one_part(Unit *unit, LLVMValueRef value);
Types one_part_type(Unit *unit, LLVMTypeRef type);

// Inserts a copy of `instruction` that has another type and other operands.
LLVMValueRef build_like(Unit *unit, LLVMValueRef instruction, LLVMTypeRef type, Values operands);

// Loads or stores each part, where one follows the other in memory.
Values split_access(Split *split, LLVMValueRef access);
// Freezes each part.
Values split_freeze(Split *split, LLVMValueRef freeze);

// Fails for an instruction that cannot take or give a split value, such as a call of a builtin.
Values refuse_split(Split *split, LLVMValueRef instruction);

// Whether an instruction takes its integer operand `index` to have a sign.
bool reads_signed(LLVMValueRef instruction, unsigned index);

// Makes a switch test `value`, which is its condition extended with zeros.
void widen_switch(Unit *unit, LLVMValueRef instruction, LLVMValueRef value);
