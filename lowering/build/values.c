#include "lowering/build/values.h"

#include "utils/llvm/extras.h"

LLVMValueRef build_after_allocas(Unit *unit, LLVMValueRef function) {
  LLVMValueRef rest = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
  while (LLVMIsAAllocaInst(rest) && LLVMIsAConstantInt(operand(rest, 0)))
    rest = LLVMGetNextInstruction(rest);
  LLVMPositionBuilderBefore(unit->builder, rest);
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  return rest;
}

Values new_values(Unit *unit, uint64_t count) {
  return (Values){arena_array(&unit->scratch, LLVMValueRef, count), (uint32_t)count,
                  (uint32_t)count};
}

LLVMValueRef build_op(Unit *unit, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b) {
  bool is_sum = opcode == LLVMAdd || opcode == LLVMOr || opcode == LLVMXor;
  bool is_product = opcode == LLVMAnd || opcode == LLVMMul;
  bool is_shift = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
  if (LLVMIsNull(b) && (is_sum || is_product || is_shift || opcode == LLVMSub))
    return is_product ? b : a;
  if (LLVMIsNull(a) && (is_sum || is_product || is_shift))
    return is_sum ? b : a;
  return LLVMBuildBinOp(unit->builder, opcode, a, b, "");
}

LLVMValueRef build_op_by(Unit *unit, LLVMOpcode opcode, LLVMValueRef a, int64_t b) {
  return build_op(unit, opcode, a, const_integer(LLVMTypeOf(a), b));
}

LLVMValueRef build_negation(Unit *unit, LLVMValueRef value) {
  return LLVMBuildNeg(unit->builder, value, "");
}

LLVMValueRef build_icmp(Unit *unit, LLVMIntPredicate predicate, LLVMValueRef a, LLVMValueRef b) {
  if (a == b) // compare two zeros instead, which folds to a constant
    a = b = LLVMConstNull(LLVMTypeOf(a));
  return LLVMBuildICmp(unit->builder, predicate, a, b, "");
}

LLVMValueRef build_icmp_to(Unit *unit, LLVMIntPredicate predicate, LLVMValueRef a, int64_t b) {
  return build_icmp(unit, predicate, a, const_integer(LLVMTypeOf(a), b));
}

LLVMValueRef build_fcmp(Unit *unit, LLVMRealPredicate predicate, LLVMValueRef a, LLVMValueRef b) {
  return LLVMBuildFCmp(unit->builder, predicate, a, b, "");
}

LLVMValueRef build_select(Unit *unit, LLVMValueRef condition, LLVMValueRef yes, LLVMValueRef no) {
  if (yes == no || LLVMIsNull(condition))
    return no;
  return LLVMIsAConstantInt(condition) ? yes
                                       : LLVMBuildSelect(unit->builder, condition, yes, no, "");
}

LLVMValueRef build_negation_if(Unit *unit, LLVMValueRef condition, LLVMValueRef value) {
  if (LLVMIsNull(condition))
    return value;
  return build_select(unit, condition, build_negation(unit, value), value);
}

LLVMValueRef build_funnel(Unit *unit, LLVMOpcode opcode, LLVMValueRef kept, LLVMValueRef entering,
                          LLVMValueRef amount) {
  if (LLVMIsNull(amount))
    return kept;
  // `entering` moves by the rest of the width: in two steps, if that could be all of it.
  LLVMTypeRef type = LLVMTypeOf(kept);
  LLVMOpcode against = opcode == LLVMShl ? LLVMLShr : LLVMShl;
  unsigned step = !LLVMIsAConstantInt(amount);
  LLVMValueRef rest =
      build_op(unit, LLVMSub, const_integer(type, width_of(unit, type) - step), amount);
  entering = build_op(unit, against, build_op_by(unit, against, entering, step), rest);
  return build_op(unit, LLVMOr, build_op(unit, opcode, kept, amount), entering);
}

LLVMValueRef build_resize(Unit *unit, LLVMValueRef value, unsigned width, bool is_signed) {
  return LLVMBuildIntCast2(unit->builder, value, integers_like(unit, width, LLVMTypeOf(value)),
                           is_signed, "");
}

LLVMValueRef build_bit_field(Unit *unit, LLVMValueRef value, unsigned first, unsigned width) {
  return build_resize(unit, build_op_by(unit, LLVMLShr, value, first), width, false);
}

LLVMValueRef build_bits(Unit *unit, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return LLVMBuildCast(unit->builder, is_pointer(scalar_of(type)) ? LLVMPtrToInt : LLVMBitCast,
                       value, integers_like(unit, width_of(unit, type), type), "");
}

LLVMValueRef build_from_bits(Unit *unit, LLVMValueRef bits, LLVMTypeRef type) {
  return LLVMBuildCast(unit->builder, is_pointer(scalar_of(type)) ? LLVMIntToPtr : LLVMBitCast,
                       bits, type, "");
}

LLVMValueRef build_run_of_bits(Unit *unit, LLVMValueRef source, Values lanes, unsigned first,
                               unsigned width) {
  unsigned lane_width = width_of(unit, LLVMTypeOf(source));
  LLVMValueRef bits = LLVMConstNull(LLVMIntTypeInContext(unit->llvm, width));
  for (unsigned done = 0; done < width && (first + done) / lane_width < lanes.count;) {
    unsigned lane = (first + done) / lane_width, skipped = (first + done) % lane_width;
    if (!lanes.items[lane])
      lanes.items[lane] = build_lane(unit, source, lane);
    if (!LLVMIsUndef(lanes.items[lane])) { // a poison lane must not spoil its neighbours
      LLVMValueRef piece = build_bit_field(unit, lanes.items[lane], skipped, width);
      bits = build_op(unit, LLVMOr, bits, build_op_by(unit, LLVMShl, piece, done));
    }
    done += lane_width - skipped;
  }
  return bits;
}

LLVMValueRef const_low_bits(Unit *unit, LLVMTypeRef type, unsigned count) {
  if (!count)
    return LLVMConstNull(type);
  return build_op_by(unit, LLVMLShr, LLVMConstAllOnes(type), width_of(unit, type) - count);
}

LLVMValueRef const_largest(Unit *unit, LLVMTypeRef type, bool is_signed) {
  return const_low_bits(unit, type, width_of(unit, type) - is_signed);
}

LLVMValueRef const_smallest(Unit *unit, LLVMTypeRef type, bool is_signed) {
  return LLVMConstNot(const_largest(unit, type, is_signed));
}

LLVMValueRef const_real(LLVMTypeRef type, double value) {
  return llvm_const_splat(type, LLVMConstReal(scalar_of(type), value));
}

LLVMValueRef const_composite(LLVMTypeRef type, Values members) {
  if (is_vector(type))
    return LLVMConstVector(members.items, members.count);
  return is_array(type) ? LLVMConstArray2(LLVMGetElementType(type), members.items, members.count)
                        : LLVMConstNamedStruct(type, members.items, members.count);
}

LLVMValueRef const_lane_numbers(Unit *unit, LLVMTypeRef type) {
  Values lanes = new_values(unit, lanes_of(type));
  for (uint32_t i = 0; i < lanes.count; i++)
    lanes.items[i] = const_integer(scalar_of(type), i);
  return LLVMConstVector(lanes.items, lanes.count);
}

LLVMValueRef build_unary(Unit *unit, const char *name, LLVMValueRef a) {
  return build_intrinsic(unit, name, LLVMTypeOf(a), ARGUMENTS(a));
}

LLVMValueRef build_binary(Unit *unit, const char *name, LLVMValueRef a, LLVMValueRef b) {
  return build_intrinsic(unit, name, LLVMTypeOf(a), ARGUMENTS(a, b));
}

LLVMValueRef build_zero_count(Unit *unit, const char *name, LLVMValueRef value) {
  return build_binary(unit, name, value, LLVMConstNull(unit->i1));
}

const char *intrinsic_name(LLVMValueRef call) {
  return llvm_intrinsic_base_name(LLVMGetIntrinsicID(LLVMGetCalledValue(call)));
}

LLVMValueRef with_flags_of(LLVMValueRef model, LLVMValueRef value) {
  if (LLVMIsAInstruction(value) && LLVMCanValueUseFastMathFlags(model) &&
      LLVMCanValueUseFastMathFlags(value))
    LLVMSetFastMathFlags(value, LLVMGetFastMathFlags(model));
  return value;
}

LLVMValueRef build_pair(Unit *unit, LLVMValueRef first, LLVMValueRef second) {
  LLVMTypeRef members[] = {LLVMTypeOf(first), LLVMTypeOf(second)};
  LLVMValueRef pair = LLVMGetPoison(LLVMStructTypeInContext(unit->llvm, members, 2, false));
  pair = LLVMBuildInsertValue(unit->builder, pair, first, 0, "");
  return LLVMBuildInsertValue(unit->builder, pair, second, 1, "");
}

LLVMValueRef build_lane(Unit *unit, LLVMValueRef vector, unsigned lane) {
  if (!is_vector(LLVMTypeOf(vector)))
    return vector;
  return LLVMBuildExtractElement(unit->builder, vector, const_integer(unit->i32, lane), "");
}

LLVMValueRef build_with_lane(Unit *unit, LLVMValueRef vector, unsigned lane, LLVMValueRef value) {
  if (!is_vector(LLVMTypeOf(vector)))
    return value;
  return LLVMBuildInsertElement(unit->builder, vector, value, const_integer(unit->i32, lane), "");
}

LLVMValueRef build_splat(Unit *unit, LLVMValueRef value, LLVMTypeRef shape) {
  if (!is_vector(shape) || is_vector(LLVMTypeOf(value)))
    return value;
  LLVMValueRef empty = LLVMGetPoison(shaped_like(LLVMTypeOf(value), shape));
  return build_slice(unit, build_with_lane(unit, empty, 0, value), 0, 0, lanes_of(shape));
}

LLVMValueRef build_shuffle(Unit *unit, LLVMValueRef a, LLVMValueRef b, const int *mask,
                           unsigned count) {
  Values lanes = new_values(unit, count);
  bool is_identity = count == lanes_of(LLVMTypeOf(a));
  for (unsigned i = 0; i < count; i++) {
    lanes.items[i] = mask[i] < 0 ? LLVMGetPoison(unit->i32) : const_integer(unit->i32, mask[i]);
    is_identity &= mask[i] < 0 || mask[i] == (int)i;
  }
  if (is_identity)
    return a;
  return LLVMBuildShuffleVector(unit->builder, a, b ? b : LLVMGetPoison(LLVMTypeOf(a)),
                                LLVMConstVector(lanes.items, count), "");
}

LLVMValueRef build_slice(Unit *unit, LLVMValueRef vector, int first, int step, unsigned count) {
  int *mask = arena_array(&unit->scratch, int, count);
  for (unsigned i = 0; i < count; i++)
    mask[i] = first + (int)i * step;
  return build_shuffle(unit, vector, NULL, mask, count);
}

LLVMValueRef build_with_slice(Unit *unit, LLVMValueRef vector, unsigned first, LLVMValueRef part) {
  unsigned lanes = lanes_of(LLVMTypeOf(vector)), count = lanes_of(LLVMTypeOf(part));
  if (!is_vector(LLVMTypeOf(part)))
    return build_with_lane(unit, vector, first, part);
  int *spread = arena_array(&unit->scratch, int, lanes);
  int *blend = arena_array(&unit->scratch, int, lanes);
  for (unsigned i = 0; i < lanes; i++) {
    bool is_new = i >= first && i < first + count;
    spread[i] = is_new ? (int)(i - first) : -1;
    blend[i] = (int)(is_new ? lanes + i : i);
  }
  return build_shuffle(unit, vector, build_shuffle(unit, part, NULL, spread, lanes), blend, lanes);
}

Place place_of_access(LLVMValueRef access) {
  return (Place){operand(access, LLVMIsAStoreInst(access) ? 1 : 0), LLVMGetAlignment(access),
                 LLVMGetVolatile(access)};
}

Place place_of_argument(LLVMValueRef call, unsigned index, uint64_t default_alignment) {
  LLVMAttributeRef alignment = attribute_of(call, index + 1, "align");
  return (Place){operand(call, index),
                 alignment ? LLVMGetEnumAttributeValue(alignment) : default_alignment, false};
}

Place place_of_variable(Unit *unit, LLVMValueRef variable) {
  unsigned stated = LLVMGetAlignment(variable);
  return (Place){variable, stated ? stated : LLVMPreferredAlignmentOfGlobal(unit->layout, variable),
                 false};
}

static uint64_t common_alignment(uint64_t alignment, uint64_t offset) {
  uint64_t both = alignment | offset;
  return both & -both;
}

Place place_at_offset(Unit *unit, Place place, uint64_t offset) {
  return place_at_index(unit, place, unit->i8, const_integer(unit->size_type, (int64_t)offset));
}

Place place_at_index(Unit *unit, Place place, LLVMTypeRef type, LLVMValueRef index) {
  if (LLVMIsNull(index))
    return place;
  uint64_t steps = LLVMIsAConstantInt(index) ? LLVMConstIntGetZExtValue(index) : 1;
  place.pointer = LLVMBuildGEP2(unit->builder, type, place.pointer, &index, 1, "");
  place.alignment = common_alignment(place.alignment, steps * size_of(unit, type));
  return place;
}

static LLVMValueRef reaching(Place place, LLVMValueRef access) {
  enum { MOST_ALIGNMENT = 1 << 30 }; // LLVM allows more than its C interface can say
  LLVMSetAlignment(access, (unsigned)common_alignment(place.alignment, MOST_ALIGNMENT));
  LLVMSetVolatile(access, place.is_volatile);
  return access;
}

LLVMValueRef build_load(Unit *unit, LLVMTypeRef type, Place place) {
  return reaching(place, LLVMBuildLoad2(unit->builder, type, place.pointer, ""));
}

LLVMValueRef build_store(Unit *unit, LLVMValueRef value, Place place) {
  return reaching(place, LLVMBuildStore(unit->builder, value, place.pointer));
}

FloatFormat float_format(const Unit *unit, LLVMTypeRef type) {
  static const unsigned fraction_bits[] = {[LLVMHalfTypeKind] = 10,
                                           [LLVMBFloatTypeKind] = 7,
                                           [LLVMFloatTypeKind] = 23,
                                           [LLVMDoubleTypeKind] = 52};
  unsigned width = width_of(unit, type), bits = fraction_bits[LLVMGetTypeKind(scalar_of(type))];
  int64_t bias = (INT64_C(1) << (width - bits - 2)) - 1;
  return (FloatFormat){.width = width,
                       .fraction_bits = bits,
                       .bias = bias,
                       .sign = (int64_t)(UINT64_MAX << (width - 1)),
                       .infinity = (2 * bias + 1) << bits,
                       .fraction = (INT64_C(1) << bits) - 1};
}
