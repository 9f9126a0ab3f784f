#include "lowering/vulkan/builtins/operands.h"

// A letter for the result, and one for each operand that the instruction may have:
//   i, f  integers, or floating-point numbers, with as many lanes as the result
//   I  integers with any lanes    s  one integer    n  one number that memory can hold
//   p  a pointer    v  void    =  the result's type    ~  the first operand's type
static const struct {
  SpvOp first, last;
  const char *letters;
} signatures[] = {
    {SpvOpConvertFToU, SpvOpConvertFToS, "if"},
    {SpvOpConvertSToF, SpvOpConvertUToF, "fi"},
    {SpvOpUConvert, SpvOpSConvert, "ii"},
    {SpvOpFConvert, SpvOpFConvert, "ff"},
    {SpvOpSatConvertSToU, SpvOpSatConvertUToS, "ii"},
    {SpvOpAny, SpvOpAll, "sI"},
    {SpvOpIsNan, SpvOpUnordered, "if~"},
    {SpvOpFOrdEqual, SpvOpFUnordGreaterThanEqual, "if~"},
    {SpvOpBitFieldInsert, SpvOpBitFieldInsert, "i==ss"},
    {SpvOpBitFieldSExtract, SpvOpBitReverse, "i=ss"},
    {SpvOpBitCount, SpvOpBitCount, "ii"},
    {SpvOpControlBarrier, SpvOpMemoryBarrier, "vsss"},
    {SpvOpAtomicLoad, SpvOpAtomicLoad, "npss"},
    {SpvOpAtomicStore, SpvOpAtomicStore, "vpssn"},
    {SpvOpAtomicExchange, SpvOpAtomicExchange, "npss="},
    {SpvOpAtomicCompareExchange, SpvOpAtomicCompareExchangeWeak, "spsss=="},
    {SpvOpAtomicIIncrement, SpvOpAtomicXor, "spss="},
    {SpvOpAtomicFlagTestAndSet, SpvOpAtomicFlagTestAndSet, "spss"},
    {SpvOpAtomicFlagClear, SpvOpAtomicFlagClear, "vpss"},
    {SpvOpAtomicFMinEXT, SpvOpAtomicFMaxEXT, "fpss="},
    {SpvOpAtomicFAddEXT, SpvOpAtomicFAddEXT, "fpss="},
};

static bool fits(LLVMValueRef call, LLVMTypeRef type, char letter) {
  LLVMTypeRef scalar = scalar_of(type);
  switch (letter) {
  case 'i':
  case 'f':
    return (letter == 'i' ? is_integer(scalar) : is_float(scalar)) &&
           type == shaped_like(scalar, LLVMTypeOf(call));
  case 'I':
    return is_integer(scalar);
  case 's':
    return is_integer(type);
  case 'n':
    return is_float(type) || (is_integer(type) && !is_integer_of(type, 1));
  case 'p':
    return is_pointer(type);
  case 'v':
    return is_void(type);
  default:
    return type == LLVMTypeOf(letter == '=' ? call : LLVMGetOperand(call, 0));
  }
}

bool has_instruction_types(LLVMValueRef call, const Callee *callee) {
  for (size_t row = 0; row < COUNT_OF(signatures); row++) {
    if (callee->op < signatures[row].first || callee->op > signatures[row].last)
      continue;
    const char *letters = signatures[row].letters;
    bool all_fit =
        callee->parameter_count < strlen(letters) && fits(call, LLVMTypeOf(call), *letters);
    for (unsigned i = 0; all_fit && i < callee->parameter_count; i++)
      all_fit = fits(call, LLVMTypeOf(LLVMGetOperand(call, i)), letters[i + 1]);
    return all_fit;
  }
  return true;
}
