// Clang makes a constant of `int *buffers[] = {a, b}` even where a and b are shared arrays. In
// SPIR-V only a running kernel has their addresses, so each function that reads such a constant
// builds its own copy.
#include "import/foreign/processors.h"
#include "lowering/build/values.h"
#include "utils/llvm/extras.h"

// Clang's own constants stand for local variables, so no address in one outlives its function.
static bool is_temporary(LLVMValueRef variable) {
  return LLVMIsGlobalConstant(variable) && starts_with(name_of(variable), "__const.");
}

// Those whose initialisers lead to shared memory.
static Values find_tables(Unit *unit) {
  Values pending = {0}, tables = {0};
  Map seen = {0};
  each_global(variable, unit->module)
    if (space_of(variable) == SPACE_LOCAL)
      vec_push(&unit->scratch, &pending, variable);
  while (pending.count) {
    LLVMValueRef constant = vec_pop(&pending);
    each_use(use, constant) {
      LLVMValueRef user = LLVMGetUser(use);
      if (!LLVMIsAConstant(user) || map_entry(&unit->scratch, &seen, (uintptr_t)user)->number++)
        continue;
      if (!LLVMIsAGlobalValue(user))
        vec_push(&unit->scratch, &pending, user);
      else if (LLVMIsAGlobalVariable(user) && is_temporary(user))
        vec_push(&unit->scratch, &tables, user);
    }
  }
  return tables;
}

typedef Vec(LLVMUseRef) Uses;

// The operands of instructions that are addresses in the table, and could as well be generic.
static Uses find_readers(Unit *unit, LLVMValueRef table) {
  Values addresses = {0};
  Uses readers = {0};
  vec_push(&unit->scratch, &addresses, table);
  while (addresses.count) {
    LLVMValueRef address = vec_pop(&addresses);
    each_use(use, address) {
      LLVMValueRef user = LLVMGetUser(use);
      if (LLVMIsAConstantExpr(user) && is_pointer(LLVMTypeOf(user)))
        vec_push(&unit->scratch, &addresses, user);
      else if (LLVMIsALoadInst(user) || LLVMIsAMemIntrinsic(user) ||
               (LLVMIsAInstruction(user) && space_of(address) == SPACE_GENERIC))
        vec_push(&unit->scratch, &readers, use);
    }
  }
  return readers;
}

// Gives the copy's generic address.
static LLVMValueRef add_copy(Unit *unit, LLVMValueRef function, LLVMValueRef table) {
  LLVMValueRef copy = add_alloca(unit, function, LLVMGlobalGetValueType(table));
  if (LLVMGetAlignment(table) > LLVMGetAlignment(copy))
    LLVMSetAlignment(copy, LLVMGetAlignment(table));
  build_after_allocas(unit, function);
  LLVMBuildStore(unit->builder, LLVMGetInitializer(table), copy);
  return LLVMBuildAddrSpaceCast(unit->builder, copy, type_of_letter(unit, 'p'), "");
}

static void copy_table(Unit *unit, LLVMValueRef table) {
  Uses readers = find_readers(unit, table);
  Map copies = {0}; // by function
  vec_each(use, &readers) {
    LLVMValueRef reader = LLVMGetUser(*use), function = function_of(reader);
    int64_t offset;
    if (llvm_base_and_offset(unit->module, LLVMGetUsedValue(*use), &offset) != table)
      continue;
    if (!map_get(&copies, function))
      map_put(&unit->scratch, &copies, function, add_copy(unit, function, table));
    LLVMValueRef copy = map_get(&copies, function);
    build_before(unit, LLVMGetNextInstruction(copy));
    llvm_set_use(*use, offset ? llvm_build_gep(unit->builder, unit->i8, copy,
                                               ARGUMENTS(const_integer(unit->size_type, offset)))
                              : copy);
    if (LLVMIsAMemIntrinsic(reader))
      llvm_redeclare_intrinsic(reader);
  }
  llvm_erase_if_unused(table);
}

void copy_shared_tables(Unit *unit) {
  Values tables = find_tables(unit);
  vec_each(table, &tables)
    copy_table(unit, *table);
}
