// Loads, stores, copies and casts between address spaces.
#include "emit/emitter.h"

static uint32_t access_mask(Emitter *e, LLVMValueRef access, bool is_volatile) {
  uint32_t mask = SpvMemoryAccessAlignedMask | (is_volatile ? SpvMemoryAccessVolatileMask : 0);
  if (e->nontemporal_kind && LLVMGetMetadata(access, e->nontemporal_kind))
    mask |= SpvMemoryAccessNontemporalMask;
  return mask;
}

// The full type of what an access to a pointer of `type` finds at `address`: that of the pointer
// which is there, if one is, and otherwise `fallback`.
static const Pointee *held_pointer(Emitter *e, LLVMValueRef address, const Pointee *fallback) {
  const Pointee *contents = emitted_type(e, address)->inner;
  bool found =
      find_member(e->unit, &e->unit->scratch, contents->type, 0, fallback->type, &e->body.path);
  return found ? type_along(e, contents, &e->body.path) : fallback;
}

static Id address_of(Emitter *e, LLVMValueRef address, const Pointee *contents) {
  return pointer_as(e, address, pointee_for(e->types, LLVMTypeOf(address), contents));
}

// Operand `index` of a load or a store of `type`, which is no pointer.
static Id accessed_pointer(Emitter *e, LLVMValueRef access, unsigned index, LLVMTypeRef type) {
  LLVMValueRef address = LLVMGetOperand(access, index);
  Id id = pointer_at(e, address, type);
  return e->has_cache_hints
             ? with_cache_hints(e, access, index, id, pointer_to(e, LLVMTypeOf(address), type))
             : id;
}

// Nothing else can see private memory or change constant memory, so any access to them is atomic.
static bool needs_atomic(LLVMValueRef access, LLVMValueRef address) {
  return LLVMGetOrdering(access) != LLVMAtomicOrderingNotAtomic &&
         space_of(address) != SPACE_FUNCTION && space_of(address) != SPACE_CONSTANT;
}

void emit_load(Emitter *e, LLVMValueRef load, SpvOp op) {
  LLVMValueRef address = LLVMGetOperand(load, 0);
  if (needs_atomic(load, address)) {
    emit_atomic_load(e, load, SpvOpAtomicLoad);
    return;
  }
  LLVMTypeRef type = LLVMTypeOf(load);
  uint32_t mask = access_mask(e, load, LLVMGetVolatile(load)), alignment = LLVMGetAlignment(load);
  if (is_pointer(type)) {
    const Pointee *held = held_pointer(e, address, inferred_type(e, load));
    define_typed(e, load,
                 emit_value(e, op, full_type_id(e, held),
                            OPERANDS(address_of(e, address, held), mask, alignment)),
                 held);
  } else {
    define_value(e, load,
                 emit_value(e, op, type_id(e, type),
                            OPERANDS(accessed_pointer(e, load, 0, type), mask, alignment)));
  }
}

static void require_writable(Emitter *e, LLVMValueRef address) {
  if (space_of(address) == SPACE_CONSTANT || space_of(address) == SPACE_INPUT)
    refuse(e, "address space %u cannot be written", space_of(address));
}

void emit_store(Emitter *e, LLVMValueRef store, SpvOp op) {
  LLVMValueRef value = LLVMGetOperand(store, 0), address = LLVMGetOperand(store, 1);
  require_writable(e, address);
  if (needs_atomic(store, address)) {
    emit_atomic_store(e, store, SpvOpAtomicStore);
    return;
  }
  LLVMTypeRef type = LLVMTypeOf(value);
  uint32_t mask = access_mask(e, store, LLVMGetVolatile(store)),
           alignment = LLVMGetAlignment(store);
  if (is_pointer(type)) {
    const Pointee *held = held_pointer(e, address, inferred_type(e, value));
    emit_statement(
        e, op, OPERANDS(address_of(e, address, held), value_as(e, value, held), mask, alignment));
  } else {
    emit_statement(
        e, op, OPERANDS(accessed_pointer(e, store, 1, type), value_id(e, value), mask, alignment));
  }
}

static uint32_t argument_alignment(LLVMValueRef call, unsigned index) {
  LLVMAttributeRef alignment = attribute_of(call, index + 1, "align");
  uint64_t bytes = alignment ? LLVMGetEnumAttributeValue(alignment) : 1;
  return bytes > UINT32_MAX ? 1U << 31 : (uint32_t)bytes;
}

// Before SPIR-V 1.4 one alignment stands for both pointers.
void emit_memory_copy(Emitter *e, LLVMValueRef call, SpvOp op) {
  require_writable(e, LLVMGetOperand(call, 0));
  uint32_t target = argument_alignment(call, 0), source = argument_alignment(call, 1);
  emit_statement(e, op,
                 OPERANDS(operand_id(e, call, 0), operand_id(e, call, 1), operand_id(e, call, 2),
                          access_mask(e, call, !LLVMIsNull(LLVMGetOperand(call, 3))),
                          target < source ? target : source));
}

static bool is_in_generic(SpvStorageClass storage) {
  return storage == SpvStorageClassFunction || storage == SpvStorageClassWorkgroup ||
         storage == SpvStorageClassCrossWorkgroup || storage == SpvStorageClassGeneric;
}

// LLVM folds a cast to the generic space and one from it into one cast, even between two named
// spaces. That is right in code that tests a pointer's space first, so it becomes two again.
Id cast_space(Emitter *e, Id pointer, LLVMTypeRef from, const Pointee *to, CastWriter *cast) {
  SpvStorageClass source = storage_class(e, from), target = storage_class(e, to->type);
  if (source == target)
    return cast(e, SpvOpCopyObject, to, pointer);
  if (!is_in_generic(source) || !is_in_generic(target))
    return refuse(e,
                  "address spaces %u and %u are disjoint, so a pointer cannot be cast between them",
                  LLVMGetPointerAddressSpace(from), LLVMGetPointerAddressSpace(to->type));
  LLVMTypeRef generic = LLVMPointerTypeInContext(e->unit->llvm, SPACE_GENERIC);
  if (source != SpvStorageClassGeneric)
    pointer = cast(e, SpvOpPtrCastToGeneric, pointee_for(e->types, generic, to->inner), pointer);
  return target == SpvStorageClassGeneric ? pointer : cast(e, SpvOpGenericCastToPtr, to, pointer);
}

static Id emit_cast(Emitter *e, SpvOp op, const Pointee *type, Id operand) {
  return emit_value(e, op, full_type_id(e, type), OPERANDS(operand));
}

// The cast keeps the pointee type.
void emit_space_cast(Emitter *e, LLVMValueRef cast, SpvOp op) {
  (void)op;
  LLVMValueRef operand = LLVMGetOperand(cast, 0);
  if (!is_pointer(LLVMTypeOf(cast))) {
    refuse(e, "SPIR-V has no vectors of pointers");
    return;
  }
  const Pointee *type = pointee_for(e->types, LLVMTypeOf(cast), emitted_type(e, operand)->inner);
  define_typed(e, cast, cast_space(e, value_id(e, operand), LLVMTypeOf(operand), type, emit_cast),
               type);
}
