// Refuses, by name, what has no meaning on a device. Later passes never meet any of it.
#include "lowering/legalize/expand.h"

#include "lowering/legalize/refusals.h"

static LLVMTypeRef refused_member(Unit *unit, LLVMTypeRef type) {
  uint64_t count = is_struct(type) ? member_count(type) : is_array(type) || is_vector(type);
  for (uint64_t i = 0; i < count; i++)
    if (type_needs(unit, member_type(type, i)) & NEED_REFUSAL)
      return member_type(type, i);
  return NULL;
}

static const char *why_refused(Unit *unit, LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
  case LLVMIntegerTypeKind:
    return arena_printf(&unit->scratch, "integers may have %d bits", MOST_INTEGER_BITS);
  case LLVMVectorTypeKind:
    return arena_printf(&unit->scratch, "vectors may have %d lanes", MOST_LANES);
  case LLVMScalableVectorTypeKind:
    return "SPIR-V has no scalable vectors";
  case LLVMPointerTypeKind:
    return "the data layout must give pointers of all address spaces one size";
  case LLVMStructTypeKind:
  case LLVMArrayTypeKind:
    return arena_printf(&unit->scratch,
                        "SPIR-V's aggregates may nest %d deep, and its structs have %d members",
                        MOST_NESTING, MOST_MEMBERS);
  default:
    return "SPIR-V has no such type";
  }
}

bool check_type(Unit *unit, LLVMValueRef where, LLVMTypeRef type) {
  if (!(type_needs(unit, type) & NEED_REFUSAL))
    return true;
  for (LLVMTypeRef member; (member = refused_member(unit, type));)
    type = member;
  return unit_error(unit, where, "the type %.80s is not supported: %s",
                    type_text(&unit->scratch, type), why_refused(unit, type));
}

static const char *refused_construct(LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMIndirectBr:
    return "indirectbr";
  case LLVMCallBr:
    return "callbr";
  case LLVMInvoke:
    return "exception handling (invoke)";
  case LLVMResume:
  case LLVMLandingPad:
  case LLVMCleanupRet:
  case LLVMCatchRet:
  case LLVMCatchPad:
  case LLVMCleanupPad:
  case LLVMCatchSwitch:
    return "exception handling";
  default:
    break;
  }
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
    LLVMValueRef value = operand(instruction, (unsigned)i);
    if (LLVMIsABlockAddress(value))
      return "blockaddress, which serves indirectbr,";
    if (LLVMIsAGlobalIFunc(value))
      return "ifunc";
    if (LLVMIsAConstantPtrAuth(value))
      return "ptrauth";
  }
  return NULL;
}

static LLVMValueRef refuse(Unit *unit, LLVMValueRef instruction) {
  const char *construct = refused_construct(instruction);
  if (construct)
    unit_error(unit, instruction, "%s is not supported: it has no meaning on a device", construct);
  if (LLVMIsACallInst(instruction) && intrinsic_of(instruction) == INTRINSIC_UNKNOWN)
    refuse_intrinsic(unit, instruction, "it has no meaning on a device");
  check_type(unit, instruction, LLVMTypeOf(instruction));
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    check_type(unit, instruction, LLVMTypeOf(operand(instruction, (unsigned)i)));
  if (LLVMIsAAllocaInst(instruction))
    check_type(unit, instruction, LLVMGetAllocatedType(instruction));
  return NULL;
}

EXPANSION_PASS(refusals_pass, "refusals", NEED_REFUSAL, refuse);
