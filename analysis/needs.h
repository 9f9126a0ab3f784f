// What a function holds that its target cannot say. One scan finds it, so that a legalisation pass
// with nothing to do costs a test of one bit.
#pragma once

#include "analysis/cache.h"

// Each is met by the pass of that name in lowering/legalize.
typedef enum Need {
  // Of types, and so of every instruction that makes or takes a value of one.
  NEED_REFUSAL = 1 << 0,
  NEED_AGGREGATES = 1 << 1,
  NEED_BFLOAT = 1 << 2,
  NEED_VECTORS = 1 << 3,
  NEED_WIDE_INTEGERS = 1 << 4,
  NEED_ODD_INTEGERS = 1 << 5,
  ILLEGAL_TYPE = (1 << 6) - 1,
  // Of a type that memory cannot hold, which an illegal type never can; and of an alloca of it.
  NEED_STORAGE = 1 << 6,

  NEED_AGGREGATE_ACCESSES = 1 << 7,
  NEED_ALLOCAS = 1 << 8,
  NEED_ATOMICS = 1 << 9,
  NEED_BITCASTS = 1 << 10,
  NEED_BIT_INTRINSICS = 1 << 11,
  NEED_BOOLEANS = 1 << 12,
  NEED_CONSTANT_EXPRESSIONS = 1 << 13,
  NEED_CONVERSIONS = 1 << 14,
  NEED_DIVISION = 1 << 15,
  NEED_FLAT_POINTERS = 1 << 16,
  NEED_FLOAT_INTRINSICS = 1 << 17,
  NEED_HINTS = 1 << 18,
  NEED_INDIRECT_CALLS = 1 << 19,
  NEED_INTEGER_INTRINSICS = 1 << 20,
  NEED_LANE_INTRINSICS = 1 << 21,
  NEED_MASKED_INTRINSICS = 1 << 22,
  NEED_MATRIX_INTRINSICS = 1 << 23,
  NEED_MEMORY_INTRINSICS = 1 << 24,
  NEED_MISMATCHED_CALLS = 1 << 25,
  NEED_PLAIN_OPERATIONS = 1 << 26,
  NEED_REDUCTIONS = 1 << 27,
  NEED_VARIADICS = 1 << 28,
  NEED_LONG_SWITCHES = 1 << 29,
  NEED_UNALIGNED_ACCESSES = 1 << 30,
} Need;

// Legalisation unrolls a value into its parts, and recurses over an illegal type. A type beyond
// these limits needs refusal. The last two are SPIR-V's own ("Universal Limits").
enum { MOST_INTEGER_BITS = 16384, MOST_LANES = 4096, MOST_NESTING = 255, MOST_MEMBERS = 16383 };
enum { MOST_CASES = 16383 }; // in an OpSwitch, likewise

typedef struct Needy {
  LLVMValueRef instruction;
  unsigned needs;
} Needy;
typedef Vec(Needy) Needies;

typedef struct Needs {
  unsigned all;
  Needies instructions; // those that need anything, in the order that they are listed
} Needs;

extern const Analysis needs_analysis;

static inline const Needs *needs_of(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &needs_analysis, function);
}

// For a pass that knows the list after its edits, and so saves the next pass a scan.
void update_needs(Unit *unit, LLVMValueRef function, const Needies *instructions);

unsigned instruction_needs(Unit *unit, LLVMValueRef instruction);
unsigned type_needs(Unit *unit, LLVMTypeRef type);

// What OpenCL wants of an access to a storable type.
unsigned natural_alignment(const Unit *unit, LLVMTypeRef type);

// Whether a specialization constant gives an alloca its count, which emission can express.
bool has_specialized_length(Unit *unit, LLVMValueRef alloca);

// OpenCL runtimes turn a conversion of vectors into a call of a builtin, and PoCL has none for
// half.
bool converts_vector_of_halves(const Unit *unit, LLVMValueRef cast);

// Whether an atomic access has its order only as a read-modify-write that always writes.
bool must_also_write(const Unit *unit, LLVMValueRef atomic);

// Whether a constant is an expression, or an aggregate or vector with an address inside.
bool is_computed_constant(LLVMValueRef value);

// On Vulkan a pointer of space 0 may still lead to a global, as flat-pointers does not run there.
static inline bool is_private_pointer(const Unit *unit, LLVMValueRef pointer) {
  return space_of(pointer) == SPACE_FUNCTION && unit->target.physical;
}
