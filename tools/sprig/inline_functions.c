#include "tools/sprig/inline_functions.h"

#include "analysis/callee.h"
#include "plugin/reader.h"
#include "plugin/result.h"
#include "tools/sprig/diagnostics.h"
#include "tools/sprig/files.h"
#include "utils/llvm/reader.h"

#include <llvm-c/BitWriter.h>

// Reads no function's body.
static LLVMModuleRef open_module(LLVMContextRef context, const char *input, Bytes bitcode) {
  LLVMModuleRef module;
  char *error = llvm_open_bitcode(context, bitcode.start, bitcode.size, &module);
  if (error)
    fail("%s: cannot read what clang made of it: %s", input, error);
  return module;
}

static bool lacks_definition(LLVMValueRef function) {
  return LLVMIsDeclaration(function) || LLVMGetLinkage(function) == LLVMAvailableExternallyLinkage;
}

static void look_for_undefined(Unit *unit, SprigResult *result, const void *detail) {
  (void)result;
  bool *found = *(bool *const *)detail;
  each_function(function, unit->module)
    *found |= lacks_definition(function) && callee_of(unit, function)->form == FORM_FUNCTION;
}

bool leaves_functions_undefined(Command *command, const char *input, Bytes bitcode) {
  LLVMContextRef context = LLVMContextCreate();
  bool found = false, *answer = &found;
  sprig_result_destroy(result_of(open_module(context, input, bitcode), command->options,
                                 look_for_undefined, (const void *)&answer));
  LLVMContextDispose(context);
  return found;
}

// Makes internal the functions that `module` defines and `original` does not. Returns whether
// `original` declares any of them.
static bool hide_inline_functions(LLVMModuleRef module, LLVMModuleRef original) {
  bool is_needed = false;
  each_function(function, module) {
    LLVMValueRef twin = LLVMGetNamedFunction(original, name_of(function));
    if (LLVMIsDeclaration(function) || (twin && !lacks_definition(twin)))
      continue;
    is_needed |= twin != NULL;
    if (!is_kernel(function))
      LLVMSetLinkage(function, LLVMInternalLinkage);
  }
  return is_needed;
}

Bytes with_inline_functions(Command *command, const char *input, Bytes bitcode,
                            Bytes without_inline) {
  LLVMContextRef context = LLVMContextCreate();
  Reading reading = {.name = input, .bytes = without_inline.start, .size = without_inline.size};
  LLVMModuleRef module = read_module(&command->arena, context, &reading);
  if (!module)
    fail_at(reading.position, reading.error);
  if (hide_inline_functions(module, open_module(context, input, bitcode)))
    bitcode = move_to_arena(&command->arena, LLVMWriteBitcodeToMemoryBuffer(module));
  LLVMContextDispose(context);
  return bitcode;
}
