// No driver runs llvm.global_ctors, and no work-item can wait for another group's to do so. So the
// constructors run here, and what they leave in the variables becomes the initialisers.
//
// LLVM's Evaluator, which GlobalOpt uses for this, gives up at a loop or a memcpy. This one takes
// the meaning of each operation from LLVM's folder, and adds memory and control flow.
#pragma once

#include "lowering/legalize/passes.h"

// Every value is an LLVM constant, and a pointer is a variable's address with an offset.
typedef struct Machine {
  Unit *unit;
  LLVMValueRef at;    // the instruction being run
  uint64_t work;      // instructions run and bytes touched
  Map objects;        // variable -> its contents
  Values written;     // the variables stored to, in order
  Values temporaries; // the variables that stand for allocas
} Machine;

// machine.c

// Refuses the module, since a constructor does `what`. Returns NULL.
LLVMValueRef give_up(Machine *machine, const char *what);
// Counts work, and gives up when there has been too much. Returns whether to go on.
bool spend(Machine *machine, uint64_t work);

// evaluate.c

void run_constructor(Machine *machine, LLVMValueRef function);

// memory.c

LLVMValueRef add_temporary(Machine *machine, LLVMTypeRef type, AddressSpace space);
LLVMValueRef read_memory(Machine *machine, LLVMValueRef pointer, LLVMTypeRef type);
void write_memory(Machine *machine, LLVMValueRef pointer, LLVMValueRef value);
void copy_memory(Machine *machine, LLVMValueRef to, LLVMValueRef from, uint64_t size);
void fill_memory(Machine *machine, LLVMValueRef to, LLVMValueRef byte, uint64_t size);
// Writes the initialisers, unless the module has been refused, and deletes the temporaries.
void commit_memory(Machine *machine);
