// Calls a function of any name with any signature. The input is a byte for the options, one for
// the result's type, one for the number of parameters and one for each of their types, then the
// name.
#include "support.h"

enum { MOST_PARAMETERS = 7, GLOBAL_POINTER = 15 };

// The calls go before the return. Each type has a value here that no optimiser could know.
static const char module_text[] =
    "target triple = \"spirv64\"\n"
    "define spir_kernel void @k(i8, i16, i32, i64, half, float, double, <2 x i32>, <4 x i32>,\n"
    "    <4 x i8>, <3 x i64>, <2 x float>, <4 x float>, <8 x half>, <16 x double>,\n"
    "    ptr addrspace(1) %global, ptr addrspace(2), ptr addrspace(3),\n"
    "    target(\"spirv.Image\", void, 1, 0, 0, 0, 0, 0, 0),\n"
    "    target(\"spirv.Image\", void, 2, 0, 0, 0, 0, 0, 1), target(\"spirv.Sampler\"), i32 %x) {\n"
    "  %private = alloca [16 x double]\n"
    "  %generic = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)\n"
    "  %truth = icmp eq i32 %x, 0\n"
    "  %odd = trunc i32 %x to i24\n"
    "  ret void\n"
    "}\n";

static Values available_values(Arena *arena, LLVMValueRef kernel) {
  Values values = {0};
  for (LLVMValueRef each = LLVMGetFirstParam(kernel); each; each = LLVMGetNextParam(each))
    vec_push(arena, &values, each);
  each_instruction(instruction, LLVMGetEntryBasicBlock(kernel))
    vec_push(arena, &values, instruction); // the return stands for void
  for (unsigned number = 0; number < 4; number++)
    vec_push(arena, &values, LLVMConstInt(LLVMTypeOf(LLVMGetLastParam(kernel)), number, false));
  return values;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Choices choices = {data, data + size};
  Arena arena = {0};
  SprigOptions *options = choose_options(&choices);
  LLVMModuleRef module = parse(module_text);
  LLVMValueRef kernel = LLVMGetFirstFunction(module), arguments[MOST_PARAMETERS];
  Values values = available_values(&arena, kernel);
  LLVMTypeRef result = LLVMTypeOf(values.items[choose(&choices, values.count)]);
  LLVMTypeRef parameters[MOST_PARAMETERS];
  unsigned count = 0;
  for (unsigned left = choose(&choices, MOST_PARAMETERS + 1); left; left--) {
    arguments[count] = values.items[choose(&choices, values.count)];
    parameters[count] = LLVMTypeOf(arguments[count]);
    count += !is_void(parameters[count]);
  }
  const char *name =
      arena_text(&arena, (const char *)choices.next, (size_t)(choices.end - choices.next));
  // The verifier would reject an intrinsic with an arbitrary signature.
  LLVMTypeRef type = LLVMFunctionType(result, parameters, count, false);
  LLVMValueRef callee = LLVMAddFunction(module, starts_with(name, "llvm.") ? "f" : name, type);

  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  LLVMPositionBuilderBefore(builder, LLVMGetLastInstruction(LLVMGetEntryBasicBlock(kernel)));
  LLVMValueRef call = LLVMBuildCall2(builder, type, callee, arguments, count, "");
  if (is_integer(scalar_of(result)) || is_float(scalar_of(result)))
    LLVMBuildStore(builder, call, values.items[GLOBAL_POINTER]);
  LLVMDisposeBuilder(builder);
  // A __spirv_ call is emitted with the operands that it has, so its module may be invalid.
  translate_and_check(module, options, !strstr(name, "__spirv_"));
  arena_free(&arena);
  return 0;
}
