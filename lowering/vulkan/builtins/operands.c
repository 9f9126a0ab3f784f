#include "lowering/vulkan/builtins/operands.h"

#include "analysis/signature.h"

static const struct {
  SpvOp first, last;
  Signature signature;
} signatures[] = {
    {SpvOpConvertFToU, SpvOpConvertFToS, RETURNS(INTEGERS), TAKES(REAL_PER_LANE)},
    {SpvOpConvertSToF, SpvOpConvertUToF, RETURNS(REALS), TAKES(INTEGER_PER_LANE)},
    {SpvOpUConvert, SpvOpSConvert, RETURNS(INTEGERS), TAKES(INTEGER_PER_LANE)},
    {SpvOpFConvert, SpvOpFConvert, RETURNS(REALS), TAKES(REAL_PER_LANE)},
    {SpvOpSatConvertSToU, SpvOpSatConvertUToS, RETURNS(INTEGERS), TAKES(INTEGER_PER_LANE)},
    {SpvOpAny, SpvOpAll, RETURNS(TRUTH), TAKES(TRUTH_PER_LANE_OF_FIRST)},
    {SpvOpIsNan, SpvOpUnordered, RETURNS(TRUTH_PER_LANE_OF_FIRST), TAKES(REALS),
     MAY_TAKE(LIKE_FIRST)},
    {SpvOpFOrdEqual, SpvOpFUnordGreaterThanEqual, RETURNS(TRUTH_PER_LANE_OF_FIRST), TAKES(REALS),
     MAY_TAKE(LIKE_FIRST)},
    {SpvOpBitFieldInsert, SpvOpBitFieldInsert, RETURNS(INTEGERS),
     TAKES(LIKE_RESULT, LIKE_RESULT, INTEGER, INTEGER)},
    {SpvOpBitFieldSExtract, SpvOpBitReverse, RETURNS(INTEGERS), TAKES(LIKE_RESULT),
     MAY_TAKE(INTEGER, INTEGER)},
    {SpvOpBitCount, SpvOpBitCount, RETURNS(INTEGERS), TAKES(INTEGER_PER_LANE)},
    {SpvOpControlBarrier, SpvOpMemoryBarrier, RETURNS(VOID), TAKES(INTEGER, INTEGER),
     MAY_TAKE(INTEGER)},
    {SpvOpAtomicLoad, SpvOpAtomicLoad, RETURNS(NUMBER), TAKES(POINTER, INTEGER, INTEGER)},
    {SpvOpAtomicStore, SpvOpAtomicStore, RETURNS(VOID), TAKES(POINTER, INTEGER, INTEGER, NUMBER)},
    {SpvOpAtomicExchange, SpvOpAtomicExchange, RETURNS(NUMBER),
     TAKES(POINTER, INTEGER, INTEGER, LIKE_RESULT)},
    {SpvOpAtomicCompareExchange, SpvOpAtomicCompareExchangeWeak, RETURNS(INTEGER),
     TAKES(POINTER, INTEGER, INTEGER, INTEGER, LIKE_RESULT, LIKE_RESULT)},
    {SpvOpAtomicIIncrement, SpvOpAtomicXor, RETURNS(INTEGER), TAKES(POINTER, INTEGER, INTEGER),
     MAY_TAKE(LIKE_RESULT)},
    {SpvOpAtomicFlagTestAndSet, SpvOpAtomicFlagTestAndSet, RETURNS(TRUTH),
     TAKES(POINTER, INTEGER, INTEGER)},
    {SpvOpAtomicFlagClear, SpvOpAtomicFlagClear, RETURNS(VOID), TAKES(POINTER, INTEGER, INTEGER)},
    {SpvOpAtomicFMinEXT, SpvOpAtomicFMaxEXT, RETURNS(REALS),
     TAKES(POINTER, INTEGER, INTEGER, LIKE_RESULT)},
    {SpvOpAtomicFAddEXT, SpvOpAtomicFAddEXT, RETURNS(REALS),
     TAKES(POINTER, INTEGER, INTEGER, LIKE_RESULT)},
};

bool has_instruction_types(const Unit *unit, LLVMValueRef call, const Callee *callee) {
  Declared declared = {LLVMGetCalledFunctionType(call), callee->parameters, true, true};
  for (size_t row = 0; row < COUNT_OF(signatures); row++)
    if (callee->op >= signatures[row].first && callee->op <= signatures[row].last)
      return fits_signature(unit, &declared, &signatures[row].signature, 0);
  return true;
}
