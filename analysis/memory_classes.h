// Which pointers may lead to the same memory, after Steensgaard, "Points-to analysis in almost
// linear time": pointers that meet anywhere are one class. Each argument of a kernel starts in a
// class of its own.
#pragma once

#include "unit/unit.h"

typedef struct MemoryClass {
  uint32_t parent;   // in a union-find forest
  uint32_t contents; // the class of the pointers that are stored there, or 0
} MemoryClass;

typedef struct MemoryClasses {
  Arena *arena;
  Map numbers; // value -> index in classes
  Vec(MemoryClass) classes;
} MemoryClasses;

// Whether a value of this type can lead to memory: a pointer, an image, or an aggregate.
bool leads_to_memory(LLVMTypeRef type);

MemoryClasses find_memory_classes(Arena *arena, const Values *functions);

// Classes have numbers above 0.
uint32_t class_of(MemoryClasses *memory, LLVMValueRef pointer);
uint32_t contents_of(MemoryClasses *memory, uint32_t class);
