// The builder functions that expansions share. Everything here works at any width, and on scalars
// and vectors alike, so an expansion is written once and later passes legalise its types.
#pragma once

#include "analysis/intrinsics.h"
#include "lowering/build/edit.h"

static inline LLVMValueRef operand(LLVMValueRef user, unsigned index) {
  return LLVMGetOperand(user, index);
}

static inline uint64_t constant_operand(LLVMValueRef user, unsigned index) {
  return LLVMConstIntGetZExtValue(LLVMGetOperand(user, index));
}

// The bits in one lane.
static inline unsigned width_of(const Unit *unit, LLVMTypeRef type) {
  return (unsigned)LLVMSizeOfTypeInBits(unit->layout, scalar_of(type));
}

// Integers of `width` bits, as many as `shape` has lanes.
static inline LLVMTypeRef integers_like(const Unit *unit, unsigned width, LLVMTypeRef shape) {
  return shaped_like(LLVMIntTypeInContext(unit->llvm, width), shape);
}

static inline LLVMTypeRef floats_like(const Unit *unit, LLVMTypeRef shape) {
  return shaped_like(LLVMFloatTypeInContext(unit->llvm), shape);
}

// Positions the builder after the fixed-size allocas that open a function, with no source location,
// and returns the instruction that follows.
LLVMValueRef build_after_allocas(Unit *unit, LLVMValueRef function);

Values new_values(Unit *unit, uint64_t count);

// A binary operation. If a zero operand fixes the result, no instruction is built.
LLVMValueRef build_op(Unit *unit, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef build_op_by(Unit *unit, LLVMOpcode opcode, LLVMValueRef a, int64_t b);
LLVMValueRef build_negation(Unit *unit, LLVMValueRef value);
LLVMValueRef build_icmp(Unit *unit, LLVMIntPredicate predicate, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef build_icmp_to(Unit *unit, LLVMIntPredicate predicate, LLVMValueRef a, int64_t b);
LLVMValueRef build_fcmp(Unit *unit, LLVMRealPredicate predicate, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef build_select(Unit *unit, LLVMValueRef condition, LLVMValueRef yes, LLVMValueRef no);
// -value where `condition` holds, and value elsewhere.
LLVMValueRef build_negation_if(Unit *unit, LLVMValueRef condition, LLVMValueRef value);

// Shifts `kept` by less than its width with `opcode` (shl or lshr), and fills the gap from the
// other end of `entering`.
LLVMValueRef build_funnel(Unit *unit, LLVMOpcode opcode, LLVMValueRef kept, LLVMValueRef entering,
                          LLVMValueRef amount);

// Truncates or extends each lane to `width` bits.
LLVMValueRef build_resize(Unit *unit, LLVMValueRef value, unsigned width, bool is_signed);
// The `width` bits of each lane from bit `first` up.
LLVMValueRef build_bit_field(Unit *unit, LLVMValueRef value, unsigned first, unsigned width);
// Each lane's bits as an integer; and back, as `type`. Lanes may be pointers.
LLVMValueRef build_bits(Unit *unit, LLVMValueRef value);
LLVMValueRef build_from_bits(Unit *unit, LLVMValueRef bits, LLVMTypeRef type);

// The `width` bits from bit `first` up of the integer lanes of `source`, laid end to end and
// followed by zeros. `lanes` starts empty, and keeps the lanes that have been extracted.
LLVMValueRef build_run_of_bits(Unit *unit, LLVMValueRef source, Values lanes, unsigned first,
                               unsigned width);

// The constant of `type` with its low `count` bits set.
LLVMValueRef const_low_bits(Unit *unit, LLVMTypeRef type, unsigned count);
LLVMValueRef const_largest(Unit *unit, LLVMTypeRef type, bool is_signed);
LLVMValueRef const_smallest(Unit *unit, LLVMTypeRef type, bool is_signed);
LLVMValueRef const_real(LLVMTypeRef type, double value);
// A struct, an array or a vector.
LLVMValueRef const_composite(LLVMTypeRef type, Values members);
// The vector <0, 1, 2, ...>.
LLVMValueRef const_lane_numbers(Unit *unit, LLVMTypeRef type);

// Calls an intrinsic whose result has the type of its first argument.
LLVMValueRef build_unary(Unit *unit, const char *name, LLVMValueRef a);
LLVMValueRef build_binary(Unit *unit, const char *name, LLVMValueRef a, LLVMValueRef b);
// llvm.ctlz or llvm.cttz, defined at zero.
LLVMValueRef build_zero_count(Unit *unit, const char *name, LLVMValueRef value);
// The name of the intrinsic that `call` calls, without the suffixes of its overload.
const char *intrinsic_name(LLVMValueRef call);
// Gives `value` the fast-math flags of `model`, if both can have them.
LLVMValueRef with_flags_of(LLVMValueRef model, LLVMValueRef value);

LLVMValueRef build_pair(Unit *unit, LLVMValueRef first, LLVMValueRef second);
LLVMValueRef build_lane(Unit *unit, LLVMValueRef vector, unsigned lane);
LLVMValueRef build_with_lane(Unit *unit, LLVMValueRef vector, unsigned lane, LLVMValueRef value);
// A scalar in each lane of `shape`. A vector stays as it is.
LLVMValueRef build_splat(Unit *unit, LLVMValueRef value, LLVMTypeRef shape);
// Lane i of the result is lane mask[i] of `a` followed by `b`, which may be NULL; -1 is poison.
LLVMValueRef build_shuffle(Unit *unit, LLVMValueRef a, LLVMValueRef b, const int *mask,
                           unsigned count);
// A vector of the lanes first, first + step, and so on.
LLVMValueRef build_slice(Unit *unit, LLVMValueRef vector, int first, int step, unsigned count);
// `vector`, with the lanes of `part` in place of its own from lane `first` on.
LLVMValueRef build_with_slice(Unit *unit, LLVMValueRef vector, unsigned first, LLVMValueRef part);

// An address, and what is known about accesses to it.
typedef struct Place {
  LLVMValueRef pointer;
  uint64_t alignment;
  bool is_volatile;
} Place;

// What a load or a store reaches.
Place place_of_access(LLVMValueRef access);
// What a call's pointer argument reaches, with the alignment that its attribute gives.
Place place_of_argument(LLVMValueRef call, unsigned index, uint64_t default_alignment);
Place place_of_variable(Unit *unit, LLVMValueRef variable);
Place place_at_offset(Unit *unit, Place place, uint64_t offset);
// Element `index` of an array of `type` that starts at `place`.
Place place_at_index(Unit *unit, Place place, LLVMTypeRef type, LLVMValueRef index);
LLVMValueRef build_load(Unit *unit, LLVMTypeRef type, Place place);
LLVMValueRef build_store(Unit *unit, LLVMValueRef value, Place place);

// The fields of an IEEE 754 number.
typedef struct FloatFormat {
  unsigned width, fraction_bits;
  int64_t bias;
  int64_t sign, infinity, fraction; // as bit patterns
} FloatFormat;

FloatFormat float_format(const Unit *unit, LLVMTypeRef type);
