// Translates any text as inline PTX. The input is a byte for the options, and then the text.
#include "support.h"

// $0 to $4 are results, and $5 to $10 inputs.
static const char module_text[] =
    "target triple = \"nvptx64\"\n"
    "define ptx_kernel void @k(ptr %out, i16 %s, i32 %i, i64 %l, float %f, double %d) {\n"
    "  %results = call {i16, i32, i64, float, double} asm \"\", \"=h,=r,=l,=f,=d,h,r,l,f,d,l\"\n"
    "      (i16 %s, i32 %i, i64 %l, float %f, double %d, ptr %out)\n"
    "  store {i16, i32, i64, float, double} %results, ptr %out\n"
    "  ret void\n"
    "}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Choices choices = {data, data + size};
  SprigOptions *options = choose_options(&choices);
  LLVMModuleRef module = parse(module_text);
  LLVMValueRef call = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(LLVMGetFirstFunction(module)));
  size_t length;
  const char *constraints = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &length);
  LLVMValueRef assembly =
      LLVMGetInlineAsm(LLVMGetCalledFunctionType(call), (const char *)choices.next,
                       (size_t)(choices.end - choices.next), constraints, length, true, false,
                       LLVMInlineAsmDialectATT, false);
  LLVMSetOperand(call, LLVMGetNumArgOperands(call), assembly);
  translate_and_check(module, options, true);
  return 0;
}
