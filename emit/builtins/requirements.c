// What an instruction needs of the target. The grammar says most of it; the rest depends on the
// types and values of its operands.
#include "emit/builtins/builtins.h"

static unsigned bits_in(const Emitter *e, LLVMTypeRef type) {
  return LLVMTypeIsSized(type) ? (unsigned)LLVMSizeOfTypeInBits(e->unit->layout, type) : 0;
}

void require_atomic(Emitter *e, SpvOp op, LLVMTypeRef type) {
  static const SpvCapability add[] = {SpvCapabilityAtomicFloat16AddEXT,
                                      SpvCapabilityAtomicFloat32AddEXT,
                                      SpvCapabilityAtomicFloat64AddEXT};
  static const SpvCapability min_max[] = {SpvCapabilityAtomicFloat16MinMaxEXT,
                                          SpvCapabilityAtomicFloat32MinMaxEXT,
                                          SpvCapabilityAtomicFloat64MinMaxEXT};
  unsigned bits = bits_in(e, type), size = (bits > 16) + (bits > 32);
  if (op == SpvOpAtomicFAddEXT) {
    require_extension(&e->module, "SPV_EXT_shader_atomic_float_add",
                      "an atomic floating-point add");
    require_capability(&e->module, add[size]);
  } else if (op == SpvOpAtomicFMinEXT || op == SpvOpAtomicFMaxEXT) {
    require_capability(&e->module, min_max[size]);
  } else if (bits == 64) {
    require_capability(&e->module, SpvCapabilityInt64Atomics);
  }
}

static SpvCapability dot_input(const Emitter *e, LLVMTypeRef type) {
  if (!is_vector(type))
    return SpvCapabilityDotProductInput4x8BitPacked;
  return type == LLVMVectorType(e->unit->i8, 4) ? SpvCapabilityDotProductInput4x8Bit
                                                : SpvCapabilityDotProductInputAll;
}

// SPIR-V, OpGroupAsyncCopy.
static void check_copy(Emitter *e, LLVMValueRef call, const Callee *callee) {
  bool has_local = false, has_global = false;
  for (unsigned i = 0; i < callee->parameter_count && i < callee->first_value + 2U; i++)
    if (is_pointer(argument_type(call, i))) {
      SpvStorageClass storage = storage_class(e, argument_type(call, i));
      has_local |= storage == SpvStorageClassWorkgroup;
      has_global |= storage == SpvStorageClassCrossWorkgroup;
    }
  if (!has_local || !has_global)
    refuse(e, "an asynchronous copy must be between local and global memory");
}

void require_instruction(Emitter *e, const GrammarEntry *entry, LLVMValueRef call,
                         const Callee *callee) {
  SpvOp op = (SpvOp)entry->value;
  if (starts_with(entry->name, "Atomic") && callee->parameter_count) {
    require_atomic(e, op, callee->parameters[0].pointee);
    return;
  }
  require_entry(&e->module, entry);
  if (op == SpvOpGroupAsyncCopy)
    check_copy(e, call, callee);
  if (op >= SpvOpSDot && op <= SpvOpSUDotAccSat && callee->parameter_count)
    require_capability(&e->module, dot_input(e, argument_type(call, 0)));
  bool is_arithmetic = op >= SpvOpGroupNonUniformIAdd && op <= SpvOpGroupNonUniformLogicalXor;
  // The parameters of a call that ends in a cluster's size. A rotation has a distance too.
  unsigned with_cluster = callee->first_value + (is_arithmetic ? 2 : 3);
  if ((is_arithmetic || op == SpvOpGroupNonUniformRotateKHR) &&
      callee->parameter_count == with_cluster) {
    uint32_t size = literal_argument(e, call, with_cluster - 1);
    if (!is_power_of_two(size)) // the specification's rule for every ClusterSize operand
      refuse(e, "a cluster's size must be a power of two, not %u", size);
    if (is_arithmetic)
      require_capability(&e->module, SpvCapabilityGroupNonUniformClustered);
  }
  if (op == SpvOpGroupNonUniformBroadcast &&
      !LLVMIsConstant(LLVMGetOperand(call, callee->parameter_count - 1)))
    require_version(&e->module, 5, "a broadcast from a work-item that is not a constant");
}

void require_image_operands(Emitter *e, uint32_t mask) {
  for (uint32_t bit = 1; bit && bit <= mask; bit <<= 1) {
    const GrammarEntry *entry = mask & bit ? grammar_by_value(&grammar_image_operands, bit) : NULL;
    if (entry)
      require_entry(&e->module, entry);
  }
}
