// Which function, and which SPIR-V opcode, each LLVM instruction goes to.
#include "emit/emitter.h"

static const struct {
  InstructionEmitter *emit;
  SpvOp op;
} emitters[] = {
    [LLVMAdd] = {emit_integer_arithmetic, SpvOpIAdd},
    [LLVMSub] = {emit_integer_arithmetic, SpvOpISub},
    [LLVMMul] = {emit_integer_arithmetic, SpvOpIMul},
    [LLVMUDiv] = {emit_integer_arithmetic, SpvOpUDiv},
    [LLVMSDiv] = {emit_integer_arithmetic, SpvOpSDiv},
    [LLVMURem] = {emit_integer_arithmetic, SpvOpUMod},
    [LLVMSRem] = {emit_integer_arithmetic, SpvOpSRem},
    [LLVMShl] = {emit_integer_arithmetic, SpvOpShiftLeftLogical},
    [LLVMLShr] = {emit_integer_arithmetic, SpvOpShiftRightLogical},
    [LLVMAShr] = {emit_integer_arithmetic, SpvOpShiftRightArithmetic},
    [LLVMAnd] = {emit_integer_arithmetic, SpvOpBitwiseAnd},
    [LLVMOr] = {emit_integer_arithmetic, SpvOpBitwiseOr},
    [LLVMXor] = {emit_integer_arithmetic, SpvOpBitwiseXor},
    [LLVMFNeg] = {emit_float_arithmetic, SpvOpFNegate},
    [LLVMFAdd] = {emit_float_arithmetic, SpvOpFAdd},
    [LLVMFSub] = {emit_float_arithmetic, SpvOpFSub},
    [LLVMFMul] = {emit_float_arithmetic, SpvOpFMul},
    [LLVMFDiv] = {emit_float_arithmetic, SpvOpFDiv},
    [LLVMFRem] = {emit_float_arithmetic, SpvOpFRem},
    [LLVMICmp] = {emit_integer_compare, SpvOpNop},
    [LLVMFCmp] = {emit_float_compare, SpvOpNop},
    [LLVMSelect] = {emit_select, SpvOpSelect},
    [LLVMFreeze] = {emit_copy, SpvOpNop},

    [LLVMTrunc] = {emit_conversion, SpvOpUConvert},
    [LLVMZExt] = {emit_conversion, SpvOpUConvert},
    [LLVMSExt] = {emit_conversion, SpvOpSConvert},
    [LLVMFPToUI] = {emit_conversion, SpvOpConvertFToU},
    [LLVMFPToSI] = {emit_conversion, SpvOpConvertFToS},
    [LLVMUIToFP] = {emit_conversion, SpvOpConvertUToF},
    [LLVMSIToFP] = {emit_conversion, SpvOpConvertSToF},
    [LLVMFPTrunc] = {emit_conversion, SpvOpFConvert},
    [LLVMFPExt] = {emit_conversion, SpvOpFConvert},
    [LLVMPtrToInt] = {emit_conversion, SpvOpConvertPtrToU},
    [LLVMPtrToAddr] = {emit_conversion, SpvOpConvertPtrToU},
    [LLVMIntToPtr] = {emit_conversion, SpvOpConvertUToPtr},
    [LLVMBitCast] = {emit_conversion, SpvOpBitcast},
    [LLVMAddrSpaceCast] = {emit_space_cast, SpvOpNop},

    [LLVMExtractElement] = {emit_extract_lane, SpvOpVectorExtractDynamic},
    [LLVMInsertElement] = {emit_insert_lane, SpvOpVectorInsertDynamic},
    [LLVMShuffleVector] = {emit_shuffle, SpvOpVectorShuffle},
    [LLVMExtractValue] = {emit_extract_member, SpvOpCompositeExtract},
    [LLVMInsertValue] = {emit_insert_member, SpvOpCompositeInsert},

    [LLVMLoad] = {emit_load, SpvOpLoad},
    [LLVMStore] = {emit_store, SpvOpStore},
    [LLVMGetElementPtr] = {emit_gep, SpvOpPtrAccessChain},
    [LLVMAtomicRMW] = {emit_atomic_update, SpvOpNop},
    [LLVMAtomicCmpXchg] = {emit_atomic_compare, SpvOpAtomicCompareExchange},
    [LLVMFence] = {emit_fence, SpvOpMemoryBarrier},

    [LLVMPHI] = {emit_phi, SpvOpPhi},
    [LLVMBr] = {emit_branch, SpvOpBranch},
    [LLVMSwitch] = {emit_switch, SpvOpSwitch},
    [LLVMRet] = {emit_return, SpvOpReturn},
    [LLVMUnreachable] = {emit_unreachable, SpvOpUnreachable},
    [LLVMCall] = {emit_call, SpvOpFunctionCall},
};

void emit_instruction(Emitter *e, LLVMValueRef instruction, LLVMOpcode opcode) {
  e->module.where = instruction;
  if (e->api->instruction && e->api->instruction(e, instruction, opcode))
    return;
  if (opcode < COUNT_OF(emitters) && emitters[opcode].emit)
    emitters[opcode].emit(e, instruction, emitters[opcode].op);
  else
    refuse(e, "SPIR-V has no counterpart of this instruction");
  if (e->decorations_kind && !is_void(LLVMTypeOf(instruction)) &&
      LLVMGetMetadata(instruction, e->decorations_kind) && !e->unit->error)
    add_listed_decorations(e, instruction, value_id(e, instruction));
}
