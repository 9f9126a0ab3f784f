#include "emit/explain.h"

static SpvCapability capability_of(const Emitter *e, LLVMTypeRef type) {
  if (is_pointer(type))
    return LLVMGetPointerAddressSpace(type) == SPACE_GENERIC ? SpvCapabilityGenericPointer
                                                             : SpvCapabilityMax;
  if (is_handle_named(type, "spirv.Image"))
    return SpvCapabilityImageBasic;
  if (LLVMGetTypeKind(type) == LLVMHalfTypeKind)
    return module_has_capability(&e->module, SpvCapabilityFloat16) ? SpvCapabilityFloat16
                                                                   : SpvCapabilityFloat16Buffer;
  if (LLVMGetTypeKind(type) == LLVMDoubleTypeKind)
    return SpvCapabilityFloat64;
  if (is_integer_of(type, 16))
    return SpvCapabilityInt16;
  if (type == e->unit->i8 || type == e->unit->i64)
    return type == e->unit->i8 ? SpvCapabilityInt8 : SpvCapabilityInt64;
  return lanes_of(type) > 4 ? SpvCapabilityVector16 : SpvCapabilityMax;
}

static void note_type(Emitter *e, Map *seen, LLVMTypeRef type) {
  if (type == e->unit->i32 || map_entry(&e->unit->scratch, seen, (uintptr_t)type)->number++)
    return;
  while (is_array(type))
    type = LLVMGetElementType(type);
  const SpvCapability both[] = {capability_of(e, type), capability_of(e, scalar_of(type))};
  for (size_t i = 0; i < COUNT_OF(both); i++)
    if (module_has_capability(&e->module, both[i]))
      require_capability(&e->module, both[i]);
}

void note_type_capabilities(Emitter *e, LLVMValueRef function) {
  Map seen = {0};
  e->module.where = function;
  for (unsigned i = 0, count = LLVMCountParams(function); i < count; i++)
    note_type(e, &seen, LLVMTypeOf(LLVMGetParam(function, i)));
  each_block(block, function)
    each_instruction(instruction, block) {
      e->module.where = instruction;
      note_type(
          e, &seen,
          LLVMTypeOf(LLVMIsAStoreInst(instruction) ? LLVMGetOperand(instruction, 0) : instruction));
    }
}

static const char *pointee_text(Arena *arena, const Pointee *type) {
  const char *stars = "";
  for (; type->inner; type = type->inner)
    stars = arena_printf(arena, "%s*", stars);
  return arena_printf(arena, "%s%s", type_text(arena, type->type), stars);
}

void note_pointer_cast(Emitter *e, const Pointee *from, const Pointee *to) {
  Arena *scratch = &e->unit->scratch;
  LLVMValueRef where = e->module.where;
  const char *user = LLVMIsAFunction(where) ? "a phi" : construct_text(scratch, where);
  add_note(
      e->unit, NOTE_POINTER, NULL, where,
      arena_printf(scratch, "%s to %s", pointee_text(scratch, from), pointee_text(scratch, to)),
      arena_printf(scratch, "for %s", user));
}
