// Short forms of the questions that every part of Sprig asks about LLVM IR.
#pragma once

#include "utils/llvm/version.h"
#include "utils/vec.h"

#include <llvm-c/Core.h>
#include <stdbool.h>

typedef Vec(LLVMValueRef) Values;
typedef Vec(LLVMTypeRef) Types;
typedef Vec(LLVMBasicBlockRef) Blocks;

// The address spaces of SPIR, and those that LLVM's SPIR-V back end adds for shaders.
typedef enum AddressSpace {
  SPACE_FUNCTION = 0,
  SPACE_GLOBAL = 1,
  SPACE_CONSTANT = 2,
  SPACE_LOCAL = 3,
  SPACE_GENERIC = 4,
  SPACE_DEVICE = 5,
  SPACE_HOST = 6,
  SPACE_INPUT = 7,
  SPACE_CODE = 9,
  SPACE_PRIVATE = 10,
  SPACE_STORAGE_BUFFER = 11,
  SPACE_UNIFORM = 12,
  SPACE_PUSH_CONSTANT = 13,
} AddressSpace;

#define each_function(f, module)                                                                   \
  for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
#define each_global(g, module)                                                                     \
  for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g))
#define each_block(b, function)                                                                    \
  for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
#define each_instruction(i, block)                                                                 \
  for (LLVMValueRef i = LLVMGetFirstInstruction(block); i; i = LLVMGetNextInstruction(i))
// The loop may erase `i`.
#define each_instruction_safe(i, block)                                                            \
  for (LLVMValueRef i = LLVMGetFirstInstruction(block), i##_next;                                  \
       i && (i##_next = LLVMGetNextInstruction(i), true); i = i##_next)
#define each_use(u, value) for (LLVMUseRef u = LLVMGetFirstUse(value); u; u = LLVMGetNextUse(u))

static inline bool is_pointer(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMPointerTypeKind;
}

static inline bool is_vector(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMVectorTypeKind;
}

static inline bool is_integer(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMIntegerTypeKind;
}

static inline bool is_integer_of(LLVMTypeRef type, unsigned width) {
  return is_integer(type) && LLVMGetIntTypeWidth(type) == width;
}

// One of the three floating-point types that SPIR-V has.
static inline bool is_float(LLVMTypeRef type) {
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  return kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind || kind == LLVMHalfTypeKind;
}

static inline bool is_struct(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMStructTypeKind;
}

static inline bool is_array(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMArrayTypeKind; }

static inline bool is_aggregate(LLVMTypeRef type) { return is_struct(type) || is_array(type); }

static inline bool is_void(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMVoidTypeKind; }

// A vector's element type; any other type is its own.
static inline LLVMTypeRef scalar_of(LLVMTypeRef type) {
  return is_vector(type) ? LLVMGetElementType(type) : type;
}

static inline unsigned lanes_of(LLVMTypeRef type) {
  return is_vector(type) ? LLVMGetVectorSize(type) : 1;
}

// `scalar`, or a vector of it when `shape` is a vector.
static inline LLVMTypeRef shaped_like(LLVMTypeRef scalar, LLVMTypeRef shape) {
  return is_vector(shape) ? LLVMVectorType(scalar, LLVMGetVectorSize(shape)) : scalar;
}

// The members of a struct, or the elements of an array or a vector.
static inline LLVMTypeRef member_type(LLVMTypeRef type, uint64_t index) {
  return is_struct(type) ? LLVMStructGetTypeAtIndex(type, (unsigned)index)
                         : LLVMGetElementType(type);
}

static inline uint64_t member_count(LLVMTypeRef type) {
  if (is_struct(type))
    return LLVMCountStructElementTypes(type);
  return is_array(type) ? LLVMGetArrayLength2(type) : LLVMGetVectorSize(type);
}

static inline AddressSpace space_of(LLVMValueRef pointer) {
  return (AddressSpace)LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
}

static inline const char *name_of(LLVMValueRef value) {
  size_t length;
  const char *name = LLVMGetValueName2(value, &length);
  return length ? name : "";
}

static inline bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline LLVMValueRef function_of(LLVMValueRef instruction) {
  return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

// The first instruction from this one on that is no phi.
static inline LLVMValueRef after_phis(LLVMValueRef instruction) {
  while (LLVMIsAPHINode(instruction))
    instruction = LLVMGetNextInstruction(instruction);
  return instruction;
}

static inline bool is_power_of_two(unsigned number) { return number && !(number & (number - 1)); }

static inline bool is_kernel(LLVMValueRef function) {
  return LLVMGetFunctionCallConv(function) == LLVMSPIRKERNELCallConv;
}

static inline bool has_local_linkage(LLVMValueRef global) {
  LLVMLinkage linkage = LLVMGetLinkage(global);
  return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

// The attribute `name` of a function or a call, or NULL. Parameter i is at `index` i + 1.
LLVMAttributeRef attribute_of(LLVMValueRef function_or_call, LLVMAttributeIndex index,
                              const char *name);
// A string attribute of a function; "" if it has none.
const char *attribute_text(LLVMValueRef function, const char *name);

// The operands of the metadata `kind` on a function, global or instruction; none if it is absent.
Values metadata_of(Arena *arena, LLVMValueRef value, const char *kind);
Values metadata_operands(Arena *arena, LLVMValueRef node);
Values named_metadata(Arena *arena, LLVMModuleRef module, const char *name);
// A metadata string, or "" for anything else.
const char *metadata_text(Arena *arena, LLVMValueRef operand);

// The kernels that a module defines.
Values kernels_of(Arena *arena, LLVMModuleRef module);
// From !kernel_arg_name or else from the IR; "" for a parameter that has none.
Texts parameter_names(Arena *arena, LLVMValueRef kernel);

// IR as text, for messages and printers.
const char *type_text(Arena *arena, LLVMTypeRef type);
const char *value_text(Arena *arena, LLVMValueRef value);
const char *operand_text(Arena *arena, LLVMValueRef value);
