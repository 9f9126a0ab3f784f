#include "lowering/vulkan/matrices/operands.h"

#include "analysis/matrices.h"
#include "lowering/build/values.h"

// NULL past the last argument.
static LLVMTypeRef type_at(LLVMValueRef call, unsigned index) {
  return index < LLVMGetNumArgOperands(call) ? LLVMTypeOf(operand(call, index)) : NULL;
}

static bool is_constant_within(LLVMValueRef call, unsigned index, uint64_t mask) {
  return index < LLVMGetNumArgOperands(call) && LLVMIsAConstantInt(operand(call, index)) &&
         !(constant_operand(call, index) & ~mask);
}

static bool is_shaped(LLVMTypeRef type, unsigned rows, unsigned columns, unsigned use) {
  return is_matrix(type) && matrix_parameter(type, MATRIX_ROWS) == rows &&
         matrix_parameter(type, MATRIX_COLUMNS) == columns &&
         matrix_parameter(type, MATRIX_USE) == use;
}

static bool has_floats(LLVMTypeRef matrix) { return is_float(matrix_component(matrix)); }

// (pointer, [matrix,] layout, stride, [memory operands])
static bool is_access(LLVMValueRef call, bool stores) {
  enum {
    COLUMN_MAJOR = 1,
    HINTS = SpvMemoryAccessAlignedMask | SpvMemoryAccessNontemporalMask |
            SpvMemoryAccessNonPrivatePointerMask
  };
  unsigned layout = 1 + stores;
  return type_at(call, layout + 1) && is_pointer(type_at(call, 0)) &&
         (stores ? is_void(LLVMTypeOf(call)) && is_matrix(type_at(call, 1))
                 : is_matrix(LLVMTypeOf(call))) &&
         is_constant_within(call, layout, COLUMN_MAJOR) && is_integer(type_at(call, layout + 1)) &&
         (!type_at(call, layout + 2) || is_constant_within(call, layout + 2, HINTS));
}

// (M x K, K x N, M x N, [which have signs, and whether the sum saturates])
static bool is_product(LLVMValueRef call) {
  enum { INTEGER_OPERANDS = 0x1f };
  LLVMTypeRef a = type_at(call, 0), b = type_at(call, 1), result = LLVMTypeOf(call);
  if (type_at(call, 2) != result || !is_matrix(result) || !is_matrix(a) || type_at(call, 4))
    return false;
  unsigned m = matrix_parameter(a, MATRIX_ROWS), k = matrix_parameter(a, MATRIX_COLUMNS),
           n = matrix_parameter(result, MATRIX_COLUMNS);
  return is_shaped(a, m, k, MATRIX_USE_A) && is_shaped(b, k, n, MATRIX_USE_B) &&
         is_shaped(result, m, n, MATRIX_USE_ACCUMULATOR) && has_floats(a) == has_floats(result) &&
         has_floats(b) == has_floats(result) &&
         (!type_at(call, 3) || is_constant_within(call, 3, has_floats(a) ? 0 : INTEGER_OPERANDS));
}

static bool is_conversion(LLVMTypeRef from, LLVMTypeRef to) {
  return from && from != to &&
         is_shaped(from, matrix_parameter(to, MATRIX_ROWS), matrix_parameter(to, MATRIX_COLUMNS),
                   matrix_parameter(to, MATRIX_USE)) &&
         has_floats(from) && has_floats(to);
}

// The instructions that treat each component alike.
static bool is_arithmetic(LLVMValueRef call, SpvOp op) {
  LLVMTypeRef result = LLVMTypeOf(call), first = type_at(call, 0), second = type_at(call, 1);
  if (!is_matrix(result) || type_at(call, 2))
    return false;
  switch (op) {
  case SpvOpCompositeConstruct:
    return first == matrix_component(result) && !second;
  case SpvOpMatrixTimesScalar:
    return first == result && second == matrix_component(result);
  case SpvOpFConvert:
    return is_conversion(first, result) && !second;
  case SpvOpFAdd:
  case SpvOpFSub:
  case SpvOpFMul:
    return first == result && second == result && has_floats(result);
  case SpvOpIAdd:
  case SpvOpISub:
  case SpvOpIMul:
    return first == result && second == result && !has_floats(result);
  default:
    return false;
  }
}

bool has_matrix_operands(const Unit *unit, LLVMValueRef call, const Callee *callee) {
  unsigned op = callee->op;
  if (is_matrix_access(op))
    return is_access(call, op == OP_MATRIX_STORE);
  if (op == OP_MATRIX_LENGTH)
    return LLVMTypeOf(call) == unit->i32 && callee->parameter_count == 1 &&
           is_matrix(type_at(call, 0));
  if (op == OP_MATRIX_MUL_ADD)
    return is_product(call);
  return callee->rounding == NO_ROUNDING && !callee->saturates && is_arithmetic(call, callee->op);
}
