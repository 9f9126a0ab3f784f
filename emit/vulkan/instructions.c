// The instructions that mean something else, or do not exist, in a shader.
#include "analysis/intrinsics.h"
#include "analysis/magnitudes.h"
#include "analysis/precision.h"
#include "emit/builtins/builtins.h"
#include "emit/vulkan/float_operations.h"
#include "emit/vulkan/fma.h"
#include "emit/vulkan/memory_model.h"
#include "emit/vulkan/vulkan.h"
#include "utils/llvm/extras.h"

#include <math.h>
#include <spirv/unified1/GLSL.std.450.h>

Id shader_pointer(Emitter *e, LLVMValueRef pointer, LLVMTypeRef type) {
  Id id = (Id)map_get_number(&e->body.ids, pointer);
  if (id)
    return id;
  if (LLVMIsAGlobalVariable(pointer))
    return constant_id(e, pointer);
  if (!LLVMIsAIntToPtrInst(pointer))
    return refuse(e, "internal error: a pointer has not been lowered");
  // Only the access knows what a device address points at.
  return emit_value(e, SpvOpConvertUToPtr, shader_pointer_type(e, SPACE_GLOBAL, type),
                    OPERANDS(operand_id(e, pointer, 0)));
}

static void emit_access_chain(Emitter *e, LLVMValueRef gep) {
  LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
  Indices *operands = start_operands(e, OPERANDS(shader_pointer(e, LLVMGetOperand(gep, 0), type)));
  for (unsigned i = 2, count = (unsigned)LLVMGetNumOperands(gep); i < count; i++) {
    LLVMValueRef index = LLVMGetOperand(gep, i);
    vec_push(&e->unit->scratch, operands, value_id(e, index));
    type = member_type(type, is_struct(type) ? LLVMConstIntGetZExtValue(index) : 0);
  }
  define_value(e, gep,
               emit_value(e, SpvOpAccessChain, shader_pointer_type(e, space_of(gep), type),
                          operands_in(operands)));
}

// A volatile access meets other work-items' without a barrier, as it does on Coherent memory.
static uint32_t sharing_mask(const Emitter *e, LLVMValueRef access, AddressSpace space) {
  if (!has_vulkan_model(e) ||
      (space != SPACE_STORAGE_BUFFER && space != SPACE_LOCAL && space != SPACE_GLOBAL))
    return 0;
  uint32_t at_once = LLVMIsALoadInst(access) ? SpvMemoryAccessMakePointerVisibleMask
                                             : SpvMemoryAccessMakePointerAvailableMask;
  return SpvMemoryAccessNonPrivatePointerMask | (LLVMGetVolatile(access) ? at_once : 0);
}

// VUID-StandaloneSpirv-PhysicalStorageBuffer64-04708: a device address needs Aligned.
static Operands with_access_mask(Emitter *e, Operands first, LLVMValueRef access,
                                 LLVMValueRef pointer) {
  AddressSpace space = space_of(pointer);
  uint32_t mask = (LLVMGetVolatile(access) ? SpvMemoryAccessVolatileMask : 0) |
                  (space == SPACE_GLOBAL ? SpvMemoryAccessAlignedMask : 0) |
                  sharing_mask(e, access, space);
  Id scope = 0;
  if (mask & (SpvMemoryAccessMakePointerVisibleMask | SpvMemoryAccessMakePointerAvailableMask))
    scope = word_id(e, space == SPACE_LOCAL ? SpvScopeWorkgroup : SpvScopeQueueFamily);
  Indices *operands = start_operands(e, first);
  if (mask)
    vec_push(&e->unit->scratch, operands, mask);
  if (mask & SpvMemoryAccessAlignedMask)
    vec_push(&e->unit->scratch, operands, LLVMGetAlignment(access));
  if (scope)
    vec_push(&e->unit->scratch, operands, scope);
  return operands_in(operands);
}

static void emit_plain_load(Emitter *e, LLVMValueRef load) {
  LLVMValueRef pointer = LLVMGetOperand(load, 0);
  Id address = shader_pointer(e, pointer, LLVMTypeOf(load));
  define_value(e, load,
               emit_value(e, SpvOpLoad, type_id(e, LLVMTypeOf(load)),
                          with_access_mask(e, OPERANDS(address), load, pointer)));
}

static void emit_plain_store(Emitter *e, LLVMValueRef store) {
  LLVMValueRef value = LLVMGetOperand(store, 0);
  LLVMValueRef pointer = LLVMGetOperand(store, 1);
  Id address = shader_pointer(e, pointer, LLVMTypeOf(value));
  emit_statement(e, SpvOpStore,
                 with_access_mask(e, OPERANDS(address, value_id(e, value)), store, pointer));
}

static Id emit_shift(Emitter *e, SpvOp op, LLVMTypeRef type, Id value, int bits) {
  LLVMValueRef count = llvm_const_splat(type, LLVMConstInt(scalar_of(type), (unsigned)bits, false));
  return emit_value(e, op, type_id(e, type), OPERANDS(value, constant_id(e, count)));
}

// Mesa divides by a power of two with a multiplication, which is slow on a GPU. A shift rounds
// towards zero too, once a negative dividend has gained all but one of the divisor.
static Id emit_signed_quotient(Emitter *e, LLVMValueRef instruction) {
  LLVMTypeRef type = LLVMTypeOf(instruction);
  Id dividend = operand_id(e, instruction, 0);
  double divisor = number_in_every_lane(LLVMGetOperand(instruction, 1));
  int width = (int)LLVMGetIntTypeWidth(scalar_of(type)), bits;
  if (!(fabs(divisor) >= 2 && fabs(divisor) <= INT32_MAX) || frexp(fabs(divisor), &bits) != 0.5)
    return emit_value(e, SpvOpSDiv, type_id(e, type),
                      OPERANDS(dividend, operand_id(e, instruction, 1)));
  bits--;
  Id signs =
      bits == 1 ? dividend : emit_shift(e, SpvOpShiftRightArithmetic, type, dividend, width - 1);
  Id gain = emit_shift(e, SpvOpShiftRightLogical, type, signs, width - bits);
  Id sum = emit_value(e, SpvOpIAdd, type_id(e, type), OPERANDS(dividend, gain));
  Id quotient = emit_shift(e, SpvOpShiftRightArithmetic, type, sum, bits);
  return divisor > 0 ? quotient : emit_value(e, SpvOpSNegate, type_id(e, type), OPERANDS(quotient));
}

// OpSRem is undefined for negative operands (Vulkan, "Precision and Operation of SPIR-V
// Instructions"), and OpSDiv is not. A driver divides magnitudes, so the remainder of those is
// less work, unless it knows the divisor.
static Id emit_signed_remainder(Emitter *e, LLVMValueRef instruction) {
  LLVMTypeRef integers = LLVMTypeOf(instruction);
  Id type = type_id(e, integers);
  Id dividend = operand_id(e, instruction, 0);
  Id divisor = operand_id(e, instruction, 1);
  if (LLVMIsConstant(LLVMGetOperand(instruction, 1))) {
    Id whole =
        emit_value(e, SpvOpIMul, type, OPERANDS(emit_signed_quotient(e, instruction), divisor));
    return emit_value(e, SpvOpISub, type, OPERANDS(dividend, whole));
  }
  Id top = emit_extended(e, GLSLstd450SAbs, type, OPERANDS(dividend));
  Id bottom = emit_extended(e, GLSLstd450SAbs, type, OPERANDS(divisor));
  Id size = emit_value(e, SpvOpUMod, type, OPERANDS(top, bottom));
  Id sign = emit_shift(e, SpvOpShiftRightArithmetic, integers, dividend,
                       (int)LLVMGetIntTypeWidth(scalar_of(integers)) - 1);
  Id flipped = emit_value(e, SpvOpBitwiseXor, type, OPERANDS(size, sign));
  return emit_value(e, SpvOpISub, type, OPERANDS(flipped, sign));
}

// OpOrdered and OpUnordered need the Kernel capability.
static bool emit_order_test(Emitter *e, LLVMValueRef compare) {
  LLVMRealPredicate predicate = LLVMGetFCmpPredicate(compare);
  if (predicate != LLVMRealORD && predicate != LLVMRealUNO)
    return false;
  Id type = type_id(e, LLVMTypeOf(compare));
  Id left = emit_value(e, SpvOpIsNan, type, OPERANDS(operand_id(e, compare, 0)));
  Id right = emit_value(e, SpvOpIsNan, type, OPERANDS(operand_id(e, compare, 1)));
  Id either = emit_value(e, SpvOpLogicalOr, type, OPERANDS(left, right));
  define_value(e, compare,
               predicate == LLVMRealUNO ? either
                                        : emit_value(e, SpvOpLogicalNot, type, OPERANDS(either)));
  return true;
}

// Fma may round once or twice, as llvm.fmuladd may.
static bool emit_multiply_add(Emitter *e, LLVMValueRef call) {
  if (intrinsic_of(call) != INTRINSIC_fmuladd)
    return false;
  Id type = type_id(e, LLVMTypeOf(call));
  Operands operands =
      OPERANDS(operand_id(e, call, 0), operand_id(e, call, 1), operand_id(e, call, 2));
  Id id = use_fma_instruction(e, float_width_index(LLVMTypeOf(call)))
              ? emit_value(e, (SpvOp)OP_FMA, type, operands)
              : emit_extended(e, GLSLstd450Fma, type, operands);
  control_instruction(e, call, id, SpvOpExtInst, GLSLstd450Fma);
  define_value(e, call, id);
  return true;
}

// VUID-RuntimeSpirv-None-06275
static void require_sub_group_types(Emitter *e, LLVMValueRef call, const Callee *callee) {
  if ((callee->form != FORM_RECIPE && callee->form != FORM_INSTRUCTION) ||
      callee->op < SpvOpGroupNonUniformElect || callee->op > SpvOpGroupNonUniformQuadSwap)
    return;
  for (unsigned i = 0; i < callee->parameter_count; i++) {
    LLVMTypeRef type = scalar_of(LLVMTypeOf(LLVMGetOperand(call, i)));
    if (type == e->unit->i64 || (type != e->unit->i1 && size_of(e->unit, type) < sizeof(uint32_t)))
      require_device_feature(&e->module, FEATURE_SUB_GROUP_TYPES);
  }
}

// A barrier ends with a memory scope and semantics, which lowering has made constants.
static bool emit_barrier_in_model(Emitter *e, LLVMValueRef call, const Callee *callee) {
  bool waits = callee->op == SpvOpControlBarrier;
  if (!has_vulkan_model(e) || (!waits && callee->op != SpvOpMemoryBarrier))
    return false;
  Id scope = word_id(e, scope_in_model(e, literal_argument(e, call, waits)));
  Id semantics = word_id(e, semantics_in_model(e, literal_argument(e, call, waits + 1)));
  emit_statement(e, callee->op,
                 waits ? OPERANDS(operand_id(e, call, 0), scope, semantics)
                       : OPERANDS(scope, semantics));
  return true;
}

static bool emit_array_length(Emitter *e, LLVMValueRef call, const Callee *callee) {
  if (callee->op != SpvOpArrayLength || callee->parameter_count != 2 ||
      !LLVMIsAGlobalVariable(LLVMGetOperand(call, 0)))
    return false;
  Id buffer = constant_id(e, LLVMGetOperand(call, 0));
  define_value(e, call, emit_value(e, callee->op, type_id(e, e->unit->i32), OPERANDS(buffer, 0)));
  return true;
}

static bool emit_shader_call(Emitter *e, LLVMValueRef call) {
  const Callee *callee = callee_of_call(e->unit, call);
  require_sub_group_types(e, call, callee);
  if (callee->op >= SpvOpSDot && callee->op <= SpvOpSUDotAccSat)
    require_device_feature(&e->module, FEATURE_INTEGER_DOT);
  return emit_multiply_add(e, call) || emit_image_call(e, call) ||
         emit_barrier_in_model(e, call, callee) || emit_matrix_access(e, call, callee) ||
         emit_array_length(e, call, callee);
}

bool emit_shader_instruction(Emitter *e, LLVMValueRef instruction, LLVMOpcode opcode) {
  switch (opcode) {
  case LLVMGetElementPtr:
    emit_access_chain(e, instruction);
    return true;
  case LLVMIntToPtr: // see shader_pointer
    return true;
  case LLVMLoad:
  case LLVMStore:
    if (LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic)
      return false;
    (opcode == LLVMLoad ? emit_plain_load : emit_plain_store)(e, instruction);
    return true;
  case LLVMSDiv:
    define_value(e, instruction, emit_signed_quotient(e, instruction));
    return true;
  case LLVMSRem:
    define_value(e, instruction, emit_signed_remainder(e, instruction));
    return true;
  case LLVMCall:
    return emit_shader_call(e, instruction);
  case LLVMFCmp:
    return emit_order_test(e, instruction);
  default:
    return false;
  }
}
