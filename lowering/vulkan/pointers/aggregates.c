#include "lowering/vulkan/pointers/aggregates.h"

#include "lowering/build/members.h"

static LLVMTypeRef known_lowering(const Pointers *pointers, LLVMTypeRef type) {
  if (is_aggregate(type))
    return map_get(&pointers->lowered_types, type);
  return is_pointer(type) ? pointers->unit->size_type : type;
}

// Returns NULL after adding to `pending` the members that must be lowered first.
static LLVMTypeRef try_lowering(Pointers *pointers, LLVMTypeRef type, Types *pending) {
  unsigned count = is_struct(type) ? LLVMCountStructElementTypes(type) : 1;
  LLVMTypeRef *members = arena_array(pointers->arena, LLVMTypeRef, count);
  uint32_t waiting = pending->count;
  bool same = true;
  for (unsigned i = 0; i < count; i++) {
    members[i] = known_lowering(pointers, member_type(type, i));
    same &= members[i] == member_type(type, i);
    if (!members[i])
      vec_push(pointers->arena, pending, member_type(type, i));
  }
  if (pending->count != waiting)
    return NULL;
  if (same)
    return type;
  if (is_array(type))
    return LLVMArrayType2(members[0], member_count(type));
  return LLVMStructTypeInContext(pointers->unit->llvm, members, count, LLVMIsPackedStruct(type));
}

LLVMTypeRef lowered_type(Pointers *pointers, LLVMTypeRef type) {
  LLVMTypeRef lowered = known_lowering(pointers, type);
  if (lowered)
    return lowered;
  Types pending = {0};
  vec_push(pointers->arena, &pending, type);
  while (pending.count) {
    LLVMTypeRef next = vec_last(&pending);
    lowered = known_lowering(pointers, next);
    lowered = lowered ? lowered : try_lowering(pointers, next, &pending);
    if (lowered)
      map_put(pointers->arena, &pointers->lowered_types, vec_pop(&pending), lowered);
  }
  return lowered;
}

typedef struct Frame {
  Leaf aggregate;
  unsigned next;
  LLVMValueRef result;
} Frame;

static Leaf next_member(const Unit *unit, const Frame *frame) {
  Leaf whole = frame->aggregate;
  Leaf member = {member_type(whole.type, frame->next),
                 whole.offset + member_offset(unit, whole.type, frame->next), NULL};
  if (whole.value)
    member.value = LLVMBuildExtractValue(unit->builder, whole.value, frame->next, "");
  return member;
}

static void add_result(Pointers *pointers, Frame *frame, LLVMValueRef member) {
  if (member && !frame->result)
    frame->result = LLVMGetPoison(lowered_type(pointers, frame->aggregate.type));
  if (member)
    frame->result =
        LLVMBuildInsertValue(pointers->unit->builder, frame->result, member, frame->next, "");
  frame->next++;
}

LLVMValueRef visit_leaves(Pointers *pointers, Leaf whole, VisitLeaf *visit, void *context) {
  if (!is_aggregate(whole.type))
    return visit(context, whole);
  Vec(Frame) frames = {0};
  vec_push(pointers->arena, &frames, (Frame){.aggregate = whole});
  for (;;) {
    Frame *frame = &vec_last(&frames);
    if (frame->next == member_count(frame->aggregate.type)) {
      if (!--frames.count)
        return frame->result;
      add_result(pointers, frame - 1, frame->result);
      continue;
    }
    Leaf member = next_member(pointers->unit, frame);
    if (is_aggregate(member.type))
      vec_push(pointers->arena, &frames, (Frame){.aggregate = member});
    else
      add_result(pointers, frame, visit(context, member));
  }
}

// In legal IR, the only pointers inside a constant operand are null or undefined.
static LLVMValueRef lower_constant_leaf(void *context, Leaf leaf) {
  const Pointers *pointers = context;
  return is_pointer(leaf.type) ? LLVMConstNull(pointers->unit->size_type) : leaf.value;
}

LLVMValueRef lowered_aggregate(Pointers *pointers, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (!LLVMIsAConstant(value) || !holds_pointers(pointers, type))
    return value;
  if (LLVMIsNull(value) || LLVMIsUndef(value))
    return LLVMConstNull(lowered_type(pointers, type));
  return visit_leaves(pointers, (Leaf){type, 0, value}, lower_constant_leaf, pointers);
}
