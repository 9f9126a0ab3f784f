// Older CUDA and HIP rely on the threads of a warp being in lockstep, and exchange values through
// volatile shared memory with no barrier:
//
//   if (t < 32) { s[t] += s[t + 32]; s[t] += s[t + 16]; ... }
//
// No API promises lockstep, so the warp is made to meet between such accesses.
#include "import/foreign/processors.h"
#include "lowering/build/calls.h"
#include "utils/llvm/extras.h"

typedef struct Search {
  Unit *unit;
  Map found;
  Values pending;
  bool has_escaped; // an address has gone into memory, or to an unknown function
} Search;

static void add(Search *search, LLVMValueRef value) {
  if (map_get_number(&search->found, value))
    return;
  map_put_number(&search->unit->scratch, &search->found, value, true);
  vec_push(&search->unit->scratch, &search->pending, value);
}

static void escape(Search *search) {
  if (search->has_escaped)
    return;
  search->has_escaped = true;
  each_function(function, search->unit->module) {
    LLVMValueRef parameter = llvm_has_address_taken(function) ? LLVMGetFirstParam(function) : NULL;
    for (; parameter && !is_kernel(function); parameter = LLVMGetNextParam(parameter))
      add(search, parameter);
    each_block(block, function)
      each_instruction(load, block)
        if (LLVMIsALoadInst(load) &&
            (is_pointer(LLVMTypeOf(load)) || is_aggregate(LLVMTypeOf(load))))
          add(search, load);
  }
}

static void follow_into_call(Search *search, LLVMValueRef call, LLVMValueRef address) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (LLVMIsAInlineAsm(callee) || (LLVMIsAFunction(callee) && LLVMIsDeclaration(callee))) {
    if (is_pointer(LLVMTypeOf(call))) // such as llvm.ptrmask
      add(search, call);
  } else if (LLVMIsAFunction(callee)) {
    LLVMValueRef parameter = LLVMGetFirstParam(callee);
    for (unsigned i = 0; parameter && i < LLVMGetNumArgOperands(call); i++) {
      if (operand(call, i) == address)
        add(search, parameter);
      parameter = LLVMGetNextParam(parameter);
    }
  } else {
    escape(search);
  }
}

// A function among the values stands for what it returns.
static void follow(Search *search, LLVMValueRef address, LLVMValueRef user) {
  if (LLVMIsAFunction(address)) {
    if (LLVMIsACallInst(user))
      add(search, user);
  } else if (LLVMIsAReturnInst(user)) {
    add(search, function_of(user));
  } else if (LLVMIsACallInst(user)) {
    follow_into_call(search, user, address);
  } else if (LLVMIsAStoreInst(user)) {
    if (operand(user, 0) == address)
      escape(search);
  } else if (!LLVMIsALoadInst(user) && !LLVMIsAICmpInst(user) &&
             !(LLVMIsAInstruction(user) && LLVMIsAtomic(user))) {
    add(search, user);
  }
}

Map find_shared_addresses(Unit *unit) {
  Search search = {.unit = unit};
  each_global(variable, unit->module)
    if (space_of(variable) == SPACE_LOCAL)
      add(&search, variable);
  while (search.pending.count) {
    LLVMValueRef address = vec_pop(&search.pending);
    each_use(use, address)
      follow(&search, address, LLVMGetUser(use));
  }
  return search.found;
}

static bool is_exchange(const Map *addresses, LLVMValueRef at) {
  bool stores = LLVMIsAStoreInst(at);
  if (!(stores || LLVMIsALoadInst(at)) || !LLVMGetVolatile(at))
    return false;
  LLVMValueRef pointer = operand(at, stores);
  return space_of(pointer) == SPACE_LOCAL ||
         (space_of(pointer) == SPACE_GENERIC && map_get_number(addresses, pointer));
}

static bool has_exchange(const Map *addresses, LLVMValueRef function) {
  each_block(block, function)
    each_instruction(at, block)
      if (is_exchange(addresses, at))
        return true;
  return false;
}

// A warp that spins on a lock must come to meetings too, or the lock's holder would wait for it.
static bool may_take_lock(LLVMValueRef at) {
  return LLVMIsAAtomicCmpXchgInst(at) ||
         (LLVMIsAAtomicRMWInst(at) && LLVMGetAtomicRMWBinOp(at) == LLVMAtomicRMWBinOpXchg);
}

static void meet_before(Site *site, LLVMValueRef at) {
  site->call = at;
  build_before(site->unit, at);
  build_primitive(site, "warp_barrier", NULL, (Values){0});
}

// Each store has a meeting before it and after it. Loads need none between them.
void keep_in_step(Site *site, const Map *addresses, LLVMValueRef function) {
  if (!has_exchange(addresses, function))
    return;
  each_block(block, function) {
    bool has_met = false, has_loaded = false;
    each_instruction_safe(at, block) {
      if (!is_exchange(addresses, at) && !may_take_lock(at))
        continue;
      bool stores = LLVMIsAStoreInst(at);
      if (!has_met || (stores && has_loaded))
        meet_before(site, at);
      if (stores)
        meet_before(site, LLVMGetNextInstruction(at));
      has_met = true;
      has_loaded = !stores;
    }
  }
}
