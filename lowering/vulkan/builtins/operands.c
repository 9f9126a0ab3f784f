#include "lowering/vulkan/builtins/operands.h"

static const struct {
  SpvOp first, last;
  const char *signature;
} signatures[] = {
    {SpvOpConvertFToU, SpvOpConvertFToS, "I:O"},
    {SpvOpConvertSToF, SpvOpConvertUToF, "R:J"},
    {SpvOpUConvert, SpvOpSConvert, "I:J"},
    {SpvOpFConvert, SpvOpFConvert, "R:O"},
    {SpvOpSatConvertSToU, SpvOpSatConvertUToS, "I:J"},
    {SpvOpAny, SpvOpAll, "b:L"},
    {SpvOpIsNan, SpvOpUnordered, "L:R|~"},
    {SpvOpFOrdEqual, SpvOpFUnordGreaterThanEqual, "L:R|~"},
    {SpvOpBitFieldInsert, SpvOpBitFieldInsert, "I:==ii"},
    {SpvOpBitFieldSExtract, SpvOpBitReverse, "I:=|ii"},
    {SpvOpBitCount, SpvOpBitCount, "I:J"},
    {SpvOpControlBarrier, SpvOpMemoryBarrier, "v:ii|i"},
    {SpvOpAtomicLoad, SpvOpAtomicLoad, "s:Pii"},
    {SpvOpAtomicStore, SpvOpAtomicStore, "v:Piis"},
    {SpvOpAtomicExchange, SpvOpAtomicExchange, "s:Pii="},
    {SpvOpAtomicCompareExchange, SpvOpAtomicCompareExchangeWeak, "i:Piii=="},
    {SpvOpAtomicIIncrement, SpvOpAtomicXor, "i:Pii|="},
    {SpvOpAtomicFlagTestAndSet, SpvOpAtomicFlagTestAndSet, "b:Pii"},
    {SpvOpAtomicFlagClear, SpvOpAtomicFlagClear, "v:Pii"},
    {SpvOpAtomicFMinEXT, SpvOpAtomicFMaxEXT, "R:Pii="},
    {SpvOpAtomicFAddEXT, SpvOpAtomicFAddEXT, "R:Pii="},
};

bool has_instruction_types(const Unit *unit, LLVMValueRef call, const Callee *callee) {
  Declared declared = {LLVMGetCalledFunctionType(call), callee->parameters, true, true};
  for (size_t row = 0; row < COUNT_OF(signatures); row++)
    if (callee->op >= signatures[row].first && callee->op <= signatures[row].last)
      return fits_signature(unit, &declared, signatures[row].signature, 0);
  return true;
}
