#include "lowering/build/users.h"

Values functions_naming(Unit *unit, Values variables) {
  Values functions = {0}, pending = {0};
  Map seen = {0};
  vec_each(variable, &variables)
    vec_push(&unit->scratch, &pending, *variable);
  while (pending.count) {
    LLVMValueRef constant = vec_pop(&pending);
    each_use(use, constant) {
      LLVMValueRef user = LLVMGetUser(use);
      if (LLVMIsAGlobalValue(user))
        unit_error(unit, user, "it cannot start with the address of local memory");
      user = LLVMIsAInstruction(user) ? function_of(user) : user;
      if (!map_entry(&unit->scratch, &seen, (uintptr_t)user)->number++)
        vec_push(&unit->scratch, LLVMIsAFunction(user) ? &functions : &pending, user);
    }
  }
  return functions;
}
