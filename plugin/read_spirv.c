// The way back in sprig.h, from SPIR-V to LLVM IR.
#include "plugin/reader.h"
#include "plugin/result.h"

static SprigResult *read_as_asked(LLVMContextRef context, Reading reading) {
  SprigResult *result = empty_result();
  result->module = read_module(&result->arena, context, &reading);
  result->error = reading.error;
  if (result->module)
    result->constants = reading.constants;
  return result;
}

SprigResult *sprig_read_spirv(LLVMContextRef context, const char *name, const void *bytes,
                              size_t size, SprigBuiltins builtins, const uint32_t *ids,
                              const uint64_t *values, size_t count) {
  static const Spelling spellings[] = {[SPRIG_BUILTINS_SPIRV] = SPELL_FRIENDLY,
                                       [SPRIG_BUILTINS_OPENCL_1_2] = SPELL_OPENCL_1_2,
                                       [SPRIG_BUILTINS_OPENCL_2_0] = SPELL_OPENCL_2_0};
  if (!is_our_context(context))
    return result_of_error("the context was made by another LLVM than Sprig's",
                           (SourcePosition){0});
  if ((size_t)builtins >= COUNT_OF(spellings))
    return result_of_error("there is no such way to call builtins", (SourcePosition){0});
  Arena arena = {0};
  SpirvRequest request = {spellings[builtins], .fixes_constants = true};
  for (size_t i = 0; i < count; i++)
    vec_push(&arena, &request.values, (SpecConstant){ids[i], .bits = values[i]});
  SprigResult *result = read_as_asked(context, (Reading){name, bytes, size, .spirv = &request});
  arena_free(&arena);
  return result;
}

SprigResult *sprig_list_spec_constants(const char *name, const void *bytes, size_t size) {
  LLVMContextRef context = LLVMContextCreate();
  SpirvRequest request = {.fixes_constants = true, .lists_only = true};
  SprigResult *result = read_as_asked(context, (Reading){name, bytes, size, .spirv = &request});
  result->module = NULL;
  LLVMContextDispose(context); // and with it the module
  return result;
}
