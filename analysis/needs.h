// What a function holds that its target cannot say. One scan finds it, so that a legalisation pass
// with nothing to do costs a test of one bit.
#pragma once

#include "analysis/cache.h"

#include <assert.h>
#include <limits.h>

// A set of needs. Each is met by the pass of that name. They are macros, since an enumerator must
// fit in an int.
typedef uint64_t Need;
#define NEED_BIT(number) ((Need)1 << (number))

// Of types, and so of every instruction that makes or takes a value of one.
#define NEED_REFUSAL NEED_BIT(0)
#define NEED_AGGREGATES NEED_BIT(1)
#define NEED_BFLOAT NEED_BIT(2)
#define NEED_VECTORS NEED_BIT(3)
#define NEED_WIDE_INTEGERS NEED_BIT(4)
#define NEED_ODD_INTEGERS NEED_BIT(5)
#define ILLEGAL_TYPE (NEED_BIT(6) - 1)
// Of a type that memory cannot hold, which an illegal type never can; and of an alloca of it.
#define NEED_STORAGE NEED_BIT(6)

#define NEED_AGGREGATE_ACCESSES NEED_BIT(7)
#define NEED_ALLOCAS NEED_BIT(8)
#define NEED_ATOMICS NEED_BIT(9)
#define NEED_BITCASTS NEED_BIT(10)
#define NEED_BIT_INTRINSICS NEED_BIT(11)
#define NEED_BOOLEANS NEED_BIT(12)
#define NEED_CONSTANT_EXPRESSIONS NEED_BIT(13)
#define NEED_CONVERSIONS NEED_BIT(14)
#define NEED_DIVISION NEED_BIT(15)
#define NEED_FLAT_POINTERS NEED_BIT(16)
#define NEED_FLOAT_INTRINSICS NEED_BIT(17)
#define NEED_HINTS NEED_BIT(18)
#define NEED_INDIRECT_CALLS NEED_BIT(19)
#define NEED_INTEGER_INTRINSICS NEED_BIT(20)
#define NEED_LANE_INTRINSICS NEED_BIT(21)
#define NEED_MASKED_INTRINSICS NEED_BIT(22)
#define NEED_MATRIX_INTRINSICS NEED_BIT(23)
#define NEED_MEMORY_INTRINSICS NEED_BIT(24)
#define NEED_MISMATCHED_CALLS NEED_BIT(25)
#define NEED_PLAIN_OPERATIONS NEED_BIT(26)
#define NEED_REDUCTIONS NEED_BIT(27)
#define NEED_VARIADICS NEED_BIT(28)
#define NEED_LONG_SWITCHES NEED_BIT(29)
#define NEED_UNALIGNED_ACCESSES NEED_BIT(30)
enum { NEED_COUNT = 31 };
static_assert(NEED_COUNT <= sizeof(Need) * CHAR_BIT, "Need has no bit left");

// Legalisation unrolls a value into its parts, and recurses over an illegal type. A type beyond
// these limits needs refusal. The last two are SPIR-V's own ("Universal Limits").
enum { MOST_INTEGER_BITS = 16384, MOST_LANES = 4096, MOST_NESTING = 255, MOST_MEMBERS = 16383 };
enum { MOST_CASES = 16383 }; // in an OpSwitch, likewise

typedef struct Needy {
  LLVMValueRef instruction;
  Need needs;
} Needy;
typedef Vec(Needy) Needies;

typedef struct Needs {
  Need all;
  Needies instructions; // those that need anything, in the order that they are listed
} Needs;

extern const Analysis needs_analysis;

static inline const Needs *needs_of(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &needs_analysis, function);
}

// For a pass that knows the list after its edits, and so saves the next pass a scan.
void update_needs(Unit *unit, LLVMValueRef function, const Needies *instructions);

Need instruction_needs(Unit *unit, LLVMValueRef instruction);
Need type_needs(Unit *unit, LLVMTypeRef type);

// What OpenCL wants of an access to a storable type.
unsigned natural_alignment(const Unit *unit, LLVMTypeRef type);

// Whether a specialization constant gives an alloca its count, which emission can express.
bool has_specialized_length(Unit *unit, LLVMValueRef alloca);

// Whether QUIRK_HALF_VECTOR_CONVERSIONS applies to this conversion.
bool converts_by_lanes(const Unit *unit, LLVMValueRef cast);

// Whether an atomic access has its order only as a read-modify-write that always writes.
bool must_also_write(const Unit *unit, LLVMValueRef atomic);

// Whether a constant is an expression, or an aggregate or vector with an address inside.
bool is_computed_constant(LLVMValueRef value);

// On Vulkan a pointer of space 0 may still lead to a global, as flat-pointers does not run there.
static inline bool is_private_pointer(const Unit *unit, LLVMValueRef pointer) {
  return space_of(pointer) == SPACE_FUNCTION && unit->target.physical;
}
