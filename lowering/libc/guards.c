// One work-item initialises a function's static variable, and the others must wait for it. Those
// that run in lockstep with it cannot wait in a loop of their own, since it would never get its
// turn. So the initialisation moves into the loop:
//
//   if (acquire(g)) { initialise; release(g); }
//
//   again: s = try(g);  if (s < 0) goto again;  if (s) { initialise; release(g); goto again; }
#include "analysis/dominators.h"
#include "lowering/build/calls.h"
#include "lowering/build/flow.h"
#include "lowering/build/values.h"
#include "lowering/libc/library.h"
#include "utils/llvm/extras.h"

static bool is_guard_call(LLVMValueRef instruction, LLVMValueRef function) {
  return LLVMIsACallInst(instruction) && LLVMGetCalledValue(instruction) == function &&
         LLVMGetNumArgOperands(instruction) == 1 && is_pointer(LLVMTypeOf(operand(instruction, 0)));
}

static LLVMValueRef build_guard_call(Unit *unit, const char *name, LLVMTypeRef result,
                                     LLVMValueRef old) {
  LLVMValueRef guard = LLVMBuildPointerCast(
      unit->builder, operand(old, 0), LLVMPointerTypeInContext(unit->llvm, SPACE_GENERIC), "");
  return build_libc_call(unit, name, result, ARGUMENTS(guard));
}

// Returns the loop's header.
static LLVMBasicBlockRef lower_acquire(Unit *unit, LLVMValueRef call) {
  build_before(unit, call);
  Loop loop = open_loop(unit, call);
  LLVMValueRef state = build_guard_call(unit, "try_guard", unit->i32, call);
  LLVMBuildCondBr(unit->builder, build_icmp_to(unit, LLVMIntSLT, state, 0), loop.header,
                  LLVMGetInstructionParent(call));
  build_before(unit, call);
  replace_instruction(call, LLVMBuildIntCast2(unit->builder, state, LLVMTypeOf(call), false, ""));
  return loop.header;
}

static void lower_release(Unit *unit, LLVMValueRef call, LLVMBasicBlockRef header) {
  build_before(unit, call);
  open_gap(unit, call);
  build_guard_call(unit, "release_guard", LLVMVoidTypeInContext(unit->llvm), call);
  LLVMBuildBr(unit->builder, header);
}

typedef struct Release {
  LLVMValueRef call, acquire;
} Release;

// In reverse postorder a release follows its own acquire, with no other of that guard between.
static void lower_in(Unit *unit, LLVMValueRef function, LLVMValueRef acquire,
                     LLVMValueRef release) {
  const Cfg *cfg = cfg_of(unit, function);
  const Dominators *tree = dominators_of(unit, function);
  Values acquires = {0};
  Vec(Release) releases = {0};
  Map latest = {0}, headers = {0};
  for (uint32_t block = 0; block < cfg->count; block++)
    each_instruction(call, cfg->blocks[block]) {
      if (is_guard_call(call, acquire) && is_integer(LLVMTypeOf(call))) {
        vec_push(&unit->scratch, &acquires, call);
        map_put(&unit->scratch, &latest, llvm_strip_casts(operand(call, 0)), call);
      } else if (is_guard_call(call, release)) {
        LLVMValueRef own = map_get(&latest, llvm_strip_casts(operand(call, 0)));
        if (!own || !dominates(tree, cfg_number(cfg, LLVMGetInstructionParent(own)), block)) {
          unit_error(unit, call, "this guard is released where it may not have been acquired");
          return;
        }
        vec_push(&unit->scratch, &releases, (Release){call, own});
      }
    }
  vec_each(call, &acquires)
    map_put(&unit->scratch, &headers, *call, lower_acquire(unit, *call));
  vec_each(each, &releases)
    lower_release(unit, each->call, map_get(&headers, each->acquire));
  analysis_invalidate(unit, function, ASPECT_NONE);
  delete_unreachable_blocks(unit, function);
}

void lower_guards(Unit *unit) {
  LLVMValueRef acquire = LLVMGetNamedFunction(unit->module, "__cxa_guard_acquire");
  LLVMValueRef release = LLVMGetNamedFunction(unit->module, "__cxa_guard_release");
  if (!acquire || !LLVMIsDeclaration(acquire))
    return;
  Map users = {0};
  Values calls = calls_of(unit, acquire);
  vec_each(call, &calls)
    map_put_number(&unit->scratch, &users, function_of(*call), true);
  each_function(function, unit->module)
    if (map_get_number(&users, function))
      lower_in(unit, function, acquire, release);
}
