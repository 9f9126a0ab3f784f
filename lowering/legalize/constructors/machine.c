// How running a constructor fails, and the limit on its work.
#include "lowering/legalize/constructors/constructors.h"

enum { MOST_WORK = 1 << 24 };

LLVMValueRef give_up(Machine *machine, const char *what) {
  unit_error(machine->unit, machine->at,
             "a constructor in llvm.global_ctors must run during translation, and this one %s",
             what);
  return NULL;
}

bool spend(Machine *machine, uint64_t work) {
  if (work > MOST_WORK - machine->work)
    give_up(machine, "takes more than 16 million steps");
  else
    machine->work += work;
  return !machine->unit->error;
}
