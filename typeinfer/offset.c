#include "typeinfer/offset.h"

static bool counts_bytes(const Unit *unit, LLVMValueRef gep) {
  LLVMTypeRef source = LLVMGetGEPSourceElementType(gep);
  return LLVMGetNumOperands(gep) <= 2 &&
         (is_array(source) ? LLVMGetElementType(source) : source) == unit->i8;
}

// An optimiser writes p[4 * i] as a byte offset of i << 4. Pointer arithmetic wraps just as these
// do, so at the pointer's own width the factor may move into the scale.
static Term factored(const Unit *unit, Offset *offset, LLVMValueRef index, uint64_t scale) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(index);
  if ((opcode == LLVMShl || opcode == LLVMMul) && LLVMTypeOf(index) == unit->size_type &&
      LLVMIsAConstantInt(LLVMGetOperand(index, 1))) {
    uint64_t factor = (uint64_t)LLVMConstIntGetSExtValue(LLVMGetOperand(index, 1));
    if (opcode == LLVMShl)
      factor = factor < 64 ? UINT64_C(1) << factor : 0;
    offset->may_wrap |= !LLVMGetNSW(index);
    return (Term){LLVMGetOperand(index, 0), (int64_t)(scale * factor)};
  }
  return (Term){index, (int64_t)scale};
}

static void add_index(Unit *unit, Arena *arena, Offset *offset, LLVMValueRef index,
                      uint64_t scale) {
  if (LLVMIsAConstantInt(index) && is_integer(LLVMTypeOf(index)) &&
      LLVMGetIntTypeWidth(LLVMTypeOf(index)) <= 64)
    offset->constant =
        (int64_t)((uint64_t)offset->constant + (uint64_t)LLVMConstIntGetSExtValue(index) * scale);
  else if (offset->source)
    vec_push(arena, &offset->terms, (Term){index, (int64_t)scale});
  else
    vec_push(arena, &offset->terms, factored(unit, offset, index, scale));
}

void offset_of(Unit *unit, Arena *arena, LLVMValueRef gep, Offset *offset) {
  LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
  offset->constant = 0;
  offset->terms.count = 0;
  offset->may_wrap = false;
  offset->source = !counts_bytes(unit, gep) && is_storable(unit, type) ? type : NULL;
  offset->last_step = (Step){0};
  for (int i = 1, count = LLVMGetNumOperands(gep); i < count; i++) {
    LLVMValueRef index = LLVMGetOperand(gep, (unsigned)i);
    bool selects_field = i > 1 && is_struct(type);
    if (i > 1) {
      offset->last_step = (Step){type, selects_field ? LLVMConstIntGetZExtValue(index) : 0};
      type = member_type(type, offset->last_step.index);
    }
    if (selects_field)
      offset->constant += (int64_t)LLVMOffsetOfElement(unit->layout, offset->last_step.composite,
                                                       (unsigned)offset->last_step.index);
    else
      add_index(unit, arena, offset, index, size_of(unit, type));
  }
  offset->element = offset->source ? type : NULL;
}

bool offset_lands(Unit *unit, Arena *arena, const Offset *offset, LLVMTypeRef type,
                  LLVMTypeRef wanted, int64_t *first, Path *path) {
  int64_t stride = is_storable(unit, type) ? (int64_t)size_of(unit, type) : 0;
  if (stride <= 0)
    return false;
  vec_each(term, &offset->terms)
    if (term->scale % stride)
      return false;
  int64_t rest = offset->constant % stride;
  *first = offset->constant / stride - (rest < 0);
  return find_member(unit, arena, type, (uint64_t)(rest < 0 ? rest + stride : rest), wanted, path);
}

LLVMTypeRef view_that_lands(Unit *unit, Arena *arena, const Offset *offset, LLVMTypeRef type,
                            LLVMTypeRef wanted, int64_t *first, Path *path) {
  while (!offset_lands(unit, arena, offset, type, wanted, first, path)) {
    if ((!is_aggregate(type) && !is_vector(type)) || !is_storable(unit, type))
      return NULL;
    type = member_type(type, 0);
  }
  return type;
}
