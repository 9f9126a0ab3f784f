#include "lowering/legalize/constructors/constructors.h"

#include "lowering/build/calls.h"
#include "lowering/build/values.h"
#include "utils/llvm/extras.h"

#include <stdlib.h>

typedef struct Entry {
  uint64_t priority;
  uint32_t position;
  LLVMValueRef function;
} Entry;
typedef Vec(Entry) Entries;

static int by_priority(const void *left, const void *right) {
  const Entry *a = left, *b = right;
  if (a->priority != b->priority)
    return a->priority < b->priority ? -1 : 1;
  return a->position < b->position ? -1 : 1;
}

// Deletes a list of constructors or destructors, and returns its functions in ascending priority.
static Entries take_list(Unit *unit, LLVMValueRef list) {
  Entries entries = {0};
  LLVMValueRef items = list ? LLVMGetInitializer(list) : NULL;
  uint32_t count = items && LLVMIsAConstantArray(items) ? (uint32_t)LLVMGetNumOperands(items) : 0;
  for (uint32_t i = 0; i < count; i++) {
    LLVMValueRef priority = LLVMGetAggregateElement(operand(items, i), 0);
    LLVMValueRef function = llvm_strip_casts(LLVMGetAggregateElement(operand(items, i), 1));
    if (LLVMIsAConstantInt(priority) && !LLVMIsNull(function) && !LLVMIsUndef(function))
      vec_push(&unit->scratch, &entries, (Entry){LLVMConstIntGetZExtValue(priority), i, function});
  }
  if (entries.count)
    qsort(entries.items, entries.count, sizeof(Entry), by_priority);
  if (list)
    llvm_erase_if_unused(list);
  return entries;
}

// In C++ for OpenCL, clang makes them internal kernels. A host must not run them a second time.
static void withdraw_kernels(Entries entries) {
  vec_each(entry, &entries) {
    LLVMValueRef function = LLVMIsAFunction(entry->function);
    if (!function || !is_kernel(function) || !has_local_linkage(function))
      continue;
    llvm_remove_dead_constant_users(function);
    if (!LLVMGetFirstUse(function))
      LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
  }
}

// A program on a device never exits: its variables go with it, and no kernel runs afterwards.
static bool drop_exit_handlers(Unit *unit, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, name);
  Values calls = function && LLVMIsDeclaration(function) ? calls_of(unit, function) : (Values){0};
  vec_each(call, &calls) {
    if (!is_void(LLVMTypeOf(*call)))
      LLVMReplaceAllUsesWith(*call, LLVMConstNull(LLVMTypeOf(*call)));
    LLVMInstructionEraseFromParent(*call);
  }
  return calls.count;
}

static PassStatus run_constructors(Unit *unit) {
  LLVMValueRef first = LLVMGetNamedGlobal(unit->module, "llvm.global_ctors");
  LLVMValueRef last = LLVMGetNamedGlobal(unit->module, "llvm.global_dtors");
  bool changed = first || last;
  changed |= drop_exit_handlers(unit, "__cxa_atexit");
  changed |= drop_exit_handlers(unit, "atexit");
  Entries constructors = take_list(unit, first), destructors = take_list(unit, last);
  Machine machine = {.unit = unit};
  for (uint32_t i = 0; i < constructors.count && !unit->error; i++)
    run_constructor(&machine, constructors.items[i].function);
  commit_memory(&machine);
  withdraw_kernels(constructors);
  withdraw_kernels(destructors);
  return changed_if(changed);
}

const Pass constructors_pass = {.name = "constructors", .on_module = run_constructors};
