#include "analysis/memory_classes.h"

enum { INTEGERS = 1 }; // the class of pointers cast to or from integers

bool leads_to_memory(LLVMTypeRef type) {
  return is_pointer(scalar_of(type)) || is_aggregate(type) ||
         LLVMGetTypeKind(type) == LLVMTargetExtTypeKind;
}

static uint32_t add_class(MemoryClasses *memory) {
  vec_push(memory->arena, &memory->classes, (MemoryClass){.parent = memory->classes.count});
  return memory->classes.count - 1;
}

static uint32_t find(const MemoryClasses *memory, uint32_t class) {
  MemoryClass *classes = memory->classes.items;
  while (classes[class].parent != class)
    class = classes[class].parent = classes[classes[class].parent].parent;
  return class;
}

// Null is in no class with anything else. A function stands for its result.
uint32_t class_of(MemoryClasses *memory, LLVMValueRef pointer) {
  while (LLVMIsAConstantExpr(pointer))
    pointer = LLVMGetOperand(pointer, 0);
  if (LLVMIsAConstant(pointer) && !LLVMIsAGlobalValue(pointer))
    return add_class(memory);
  MapValue *number = map_entry(memory->arena, &memory->numbers, (uintptr_t)pointer);
  if (!number->number)
    number->number = add_class(memory);
  return find(memory, (uint32_t)number->number);
}

uint32_t contents_of(MemoryClasses *memory, uint32_t class) {
  class = find(memory, class);
  if (!memory->classes.items[class].contents) {
    uint32_t contents = add_class(memory);
    memory->classes.items[class].contents = contents;
  }
  return find(memory, memory->classes.items[class].contents);
}

static void unite(const MemoryClasses *memory, uint32_t a, uint32_t b) {
  MemoryClass *classes = memory->classes.items;
  while (a && b && (a = find(memory, a)) != (b = find(memory, b))) {
    classes[b].parent = a;
    uint32_t kept = classes[a].contents;
    classes[a].contents = kept ? kept : classes[b].contents;
    a = kept;
    b = classes[b].contents;
  }
}

static void meet(MemoryClasses *memory, LLVMValueRef value, LLVMValueRef other) {
  if (leads_to_memory(LLVMTypeOf(value))) {
    uint32_t class = class_of(memory, value);
    unite(memory, class, class_of(memory, other));
  }
}

static uint32_t contents_at(MemoryClasses *memory, LLVMValueRef user, unsigned address) {
  return contents_of(memory, class_of(memory, LLVMGetOperand(user, address)));
}

static void keep_at(MemoryClasses *memory, LLVMValueRef value, LLVMValueRef user,
                    unsigned address) {
  if (leads_to_memory(LLVMTypeOf(value))) {
    uint32_t class = class_of(memory, value);
    unite(memory, class, contents_at(memory, user, address));
  }
}

static void meet_operands(MemoryClasses *memory, LLVMValueRef instruction, unsigned count) {
  for (unsigned i = 0; i < count && leads_to_memory(LLVMTypeOf(instruction)); i++)
    meet(memory, LLVMGetOperand(instruction, i), instruction);
}

static void add_call(MemoryClasses *memory, LLVMValueRef call) {
  LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
  unsigned count = LLVMGetNumArgOperands(call);
  if (callee && !LLVMIsDeclaration(callee)) {
    meet(memory, call, callee);
    for (unsigned i = 0; i < count && i < LLVMCountParams(callee); i++)
      meet(memory, LLVMGetOperand(call, i), LLVMGetParam(callee, i));
  } else if (LLVMIsAMemCpyInst(call) || LLVMIsAMemMoveInst(call)) {
    uint32_t target = contents_at(memory, call, 0);
    unite(memory, target, contents_at(memory, call, 1));
  } else {
    meet_operands(memory, call, count > 0); // as to_global and llvm.ptr.annotation do
  }
}

static void add_instruction(MemoryClasses *memory, LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMLoad:
    keep_at(memory, instruction, instruction, 0);
    return;
  case LLVMStore:
    keep_at(memory, LLVMGetOperand(instruction, 0), instruction, 1);
    return;
  case LLVMPtrToInt:
    unite(memory, INTEGERS, class_of(memory, LLVMGetOperand(instruction, 0)));
    return;
  case LLVMIntToPtr:
    unite(memory, INTEGERS, class_of(memory, instruction));
    return;
  case LLVMRet:
    if (LLVMGetNumOperands(instruction))
      meet(memory, LLVMGetOperand(instruction, 0), function_of(instruction));
    return;
  case LLVMCall:
    add_call(memory, instruction);
    return;
  default:
    meet_operands(memory, instruction, (unsigned)LLVMGetNumOperands(instruction));
  }
}

MemoryClasses find_memory_classes(Arena *arena, const Values *functions) {
  MemoryClasses memory = {.arena = arena};
  while (memory.classes.count <= INTEGERS)
    add_class(&memory);
  vec_each(function, functions)
    each_block(block, *function)
      each_instruction(instruction, block)
        add_instruction(&memory, instruction);
  return memory;
}
