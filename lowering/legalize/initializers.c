// Runs, at the top of each kernel that reaches a variable, the parts of its initialiser that SPIR-V
// cannot state: any initialiser of local memory, and an address that closes a cycle of variables,
// since a constant may not refer forward.
#include "lowering/legalize/expand.h"

#include "analysis/call_tree.h"
#include "analysis/memory_model.h"
#include "lowering/legalize/flow.h"
#include "lowering/legalize/members.h"
#include "lowering/legalize/refusals.h"

// Stands in memory for an address that no work-item has filled in yet.
enum { UNSET_ADDRESS = -0x5917 };

// The kernels and exported functions that reach `variable`, in the module's order.
static Values roots_reaching(Unit *unit, LLVMValueRef variable) {
  Values users = {0}, roots = {0};
  Map seen = {0};
  vec_push(&unit->scratch, &users, variable);
  for (uint32_t i = 0; i < users.count; i++)
    each_use(use, users.items[i]) {
      LLVMValueRef user = LLVMGetUser(use);
      user = LLVMIsAInstruction(user) ? function_of(user) : user;
      if (!map_entry(&unit->scratch, &seen, (uintptr_t)user)->number++)
        vec_push(&unit->scratch, &users, user);
    }
  each_function(function, unit->module)
    if (map_get_number(&seen, function) &&
        (is_kernel(function) || is_link_boundary(unit, function)))
      vec_push(&unit->scratch, &roots, function);
  return roots;
}

static LLVMValueRef build_builtin(Unit *unit, const char *name, int dimension) {
  return build_named_call(unit, name, unit->size_type,
                          ARGUMENTS(const_integer(unit->i32, dimension)));
}

// The work-items of a group share the work, and then wait for each other. No `source` means zeros.
static void fill_together(Unit *unit, LLVMValueRef kernel, Place local, LLVMValueRef source) {
  uint64_t size = size_of(unit, LLVMGlobalGetValueType(local.pointer));
  LLVMTypeRef cell = (size | local.alignment) % 4 ? unit->i8 : unit->i32;
  LLVMValueRef rest = build_after_allocas(unit, kernel);
  LLVMValueRef first = LLVMConstNull(unit->size_type), step = const_integer(unit->size_type, 1);
  for (int i = 0; i < 3; i++) {
    LLVMValueRef id = build_builtin(unit, "__spirv_BuiltInLocalInvocationId", i);
    first = build_op(unit, LLVMAdd, first, build_op(unit, LLVMMul, id, step));
    step = build_op(unit, LLVMMul, step, build_builtin(unit, "__spirv_BuiltInWorkgroupSize", i));
  }
  Loop loop = open_loop(unit, rest);
  LLVMValueRef index = loop_variable(unit, &loop, first);
  loop_while(unit, &loop,
             build_icmp_to(unit, LLVMIntULT, index, (int64_t)(size / size_of(unit, cell))));
  LLVMValueRef value = LLVMConstNull(cell);
  if (source)
    value = build_load(unit, cell,
                       place_at_index(unit, (Place){source, local.alignment, false}, cell, index));
  build_store(unit, value, place_at_index(unit, local, cell, index));
  loop_carry(unit, index, build_op(unit, LLVMAdd, index, step));
  close_loop(unit, &loop);
  LLVMValueRef scope = const_integer(unit->i32, SpvScopeWorkgroup);
  LLVMValueRef semantics = const_integer(unit->i32, SpvMemorySemanticsAcquireReleaseMask |
                                                        SpvMemorySemanticsWorkgroupMemoryMask);
  build_named_call(unit, "__spirv_ControlBarrier", LLVMVoidTypeInContext(unit->llvm),
                   ARGUMENTS(scope, scope, semantics));
}

static Place place_of_variable(Unit *unit, LLVMValueRef variable) {
  if (!LLVMGetAlignment(variable))
    LLVMSetAlignment(variable, LLVMPreferredAlignmentOfGlobal(unit->layout, variable));
  return (Place){variable, LLVMGetAlignment(variable), false};
}

static bool initialize_local(Unit *unit, LLVMValueRef variable) {
  LLVMValueRef initial = LLVMGetInitializer(variable), source = NULL;
  if (LLVMIsUndef(initial))
    return false;
  Place local = place_of_variable(unit, variable);
  if (!LLVMIsNull(initial)) {
    source = LLVMAddGlobalInAddressSpace(unit->module, LLVMTypeOf(initial), "", SPACE_CONSTANT);
    LLVMSetInitializer(source, initial);
    LLVMSetGlobalConstant(source, true);
    LLVMSetLinkage(source, LLVMPrivateLinkage);
    LLVMSetAlignment(source, (unsigned)local.alignment);
  }
  LLVMSetInitializer(variable, LLVMGetUndef(LLVMTypeOf(initial)));
  LLVMSetGlobalConstant(variable, false);
  Values roots = roots_reaching(unit, variable);
  vec_each(root, &roots)
    if (is_kernel(*root))
      fill_together(unit, *root, local, source);
  return true;
}

typedef struct Cycles {
  Unit *unit;
  Map defined; // the variables that an initialiser may refer to by now
  LLVMValueRef variable;
  Values roots; // those that reach it, once they are needed
} Cycles;

static bool refers_forward(const Cycles *cycles, LLVMValueRef address) {
  while (LLVMIsAConstantExpr(address))
    address = operand(address, 0);
  return LLVMIsAGlobalVariable(address) && !map_get_number(&cycles->defined, address);
}

// Every work-item tries, and the first one succeeds. A plain store would undo the program's own.
static LLVMValueRef set_later(Cycles *cycles, LLVMValueRef address, uint64_t offset) {
  Unit *unit = cycles->unit;
  Place place = place_at_offset(unit, place_of_variable(unit, cycles->variable), offset);
  if (place.alignment < size_of(unit, unit->size_type))
    return address;
  LLVMValueRef unset = const_integer(unit->size_type, UNSET_ADDRESS);
  if (!cycles->roots.count)
    cycles->roots = roots_reaching(unit, cycles->variable);
  vec_each(root, &cycles->roots) {
    build_after_allocas(unit, *root);
    LLVMBuildAtomicCmpXchgSyncScope(unit->builder, place.pointer, unset, build_bits(unit, address),
                                    LLVMAtomicOrderingMonotonic, LLVMAtomicOrderingMonotonic,
                                    sync_scope_id(unit, SpvScopeDevice));
  }
  LLVMSetGlobalConstant(cycles->variable, false);
  return build_from_bits(unit, unset, LLVMTypeOf(address));
}

// NOLINTNEXTLINE(misc-no-recursion): its type nests at most MOST_NESTING deep.
static LLVMValueRef without_cycles(Cycles *cycles, LLVMValueRef constant, uint64_t offset) {
  Unit *unit = cycles->unit;
  LLVMTypeRef type = LLVMTypeOf(constant);
  if (is_pointer(type) || type == unit->size_type)
    return refers_forward(cycles, constant) ? set_later(cycles, constant, offset) : constant;
  if (!LLVMIsAConstantArray(constant) && !LLVMIsAConstantStruct(constant))
    return constant;
  Values members = new_values(unit, member_count(type));
  for (unsigned i = 0; i < members.count; i++)
    members.items[i] =
        without_cycles(cycles, operand(constant, i), offset + member_offset(unit, type, i));
  return const_composite(type, members);
}

static bool break_cycles(Cycles *cycles, LLVMValueRef variable) {
  LLVMValueRef initial = LLVMGetInitializer(variable);
  if (space_of(variable) != SPACE_GLOBAL ||
      !(LLVMIsAGlobalVariable(initial) || is_computed_constant(initial)) ||
      !check_type(cycles->unit, variable, LLVMTypeOf(initial)))
    return false;
  cycles->variable = variable;
  cycles->roots = (Values){0};
  LLVMSetInitializer(variable, without_cycles(cycles, initial, 0));
  return LLVMGetInitializer(variable) != initial;
}

static PassStatus run_initializers(Unit *unit) {
  Cycles cycles = {.unit = unit};
  bool changed = false;
  vec_each(variable, &call_tree_of(unit)->variables) {
    if (LLVMGetInitializer(*variable))
      changed |= space_of(*variable) == SPACE_LOCAL ? initialize_local(unit, *variable)
                                                    : break_cycles(&cycles, *variable);
    map_put_number(&unit->scratch, &cycles.defined, *variable, true);
  }
  return changed_if(changed);
}

const Pass initializers_pass = {.name = "initializers", .on_module = run_initializers};
