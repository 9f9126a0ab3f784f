// Arithmetic, comparisons and casts, and the choice of a reader for every other instruction.
#include "import/spirv/calls.h"

enum { OP_ARITHMETIC_FENCE = 6145 }; // older SPIRV-Headers lack it

// What an instruction takes and gives. All but the casts take two operands.
typedef enum __attribute__((packed)) Shape {
  NO_SHAPE,
  ON_INTEGERS,
  ON_FLOATS,
  SHIFT,
  INTEGER_TEST,
  FLOAT_TEST,
  RESIZE,
  FLOAT_TO_INTEGER,
  INTEGER_TO_FLOAT,
} Shape;

static const struct {
  Shape shape;
  uint8_t code; // LLVM's opcode or predicate
} operations[] = {
    [SpvOpIAdd] = {ON_INTEGERS, LLVMAdd},
    [SpvOpISub] = {ON_INTEGERS, LLVMSub},
    [SpvOpIMul] = {ON_INTEGERS, LLVMMul},
    [SpvOpUDiv] = {ON_INTEGERS, LLVMUDiv},
    [SpvOpSDiv] = {ON_INTEGERS, LLVMSDiv},
    [SpvOpUMod] = {ON_INTEGERS, LLVMURem},
    [SpvOpSRem] = {ON_INTEGERS, LLVMSRem},
    [SpvOpBitwiseAnd] = {ON_INTEGERS, LLVMAnd},
    [SpvOpBitwiseOr] = {ON_INTEGERS, LLVMOr},
    [SpvOpBitwiseXor] = {ON_INTEGERS, LLVMXor},
    [SpvOpLogicalAnd] = {ON_INTEGERS, LLVMAnd},
    [SpvOpLogicalOr] = {ON_INTEGERS, LLVMOr},
    [SpvOpFAdd] = {ON_FLOATS, LLVMFAdd},
    [SpvOpFSub] = {ON_FLOATS, LLVMFSub},
    [SpvOpFMul] = {ON_FLOATS, LLVMFMul},
    [SpvOpFDiv] = {ON_FLOATS, LLVMFDiv},
    [SpvOpFRem] = {ON_FLOATS, LLVMFRem},
    [SpvOpShiftLeftLogical] = {SHIFT, LLVMShl},
    [SpvOpShiftRightLogical] = {SHIFT, LLVMLShr},
    [SpvOpShiftRightArithmetic] = {SHIFT, LLVMAShr},
    [SpvOpLogicalEqual] = {INTEGER_TEST, LLVMIntEQ},
    [SpvOpLogicalNotEqual] = {INTEGER_TEST, LLVMIntNE},
    [SpvOpIEqual] = {INTEGER_TEST, LLVMIntEQ},
    [SpvOpINotEqual] = {INTEGER_TEST, LLVMIntNE},
    [SpvOpUGreaterThan] = {INTEGER_TEST, LLVMIntUGT},
    [SpvOpSGreaterThan] = {INTEGER_TEST, LLVMIntSGT},
    [SpvOpUGreaterThanEqual] = {INTEGER_TEST, LLVMIntUGE},
    [SpvOpSGreaterThanEqual] = {INTEGER_TEST, LLVMIntSGE},
    [SpvOpULessThan] = {INTEGER_TEST, LLVMIntULT},
    [SpvOpSLessThan] = {INTEGER_TEST, LLVMIntSLT},
    [SpvOpULessThanEqual] = {INTEGER_TEST, LLVMIntULE},
    [SpvOpSLessThanEqual] = {INTEGER_TEST, LLVMIntSLE},
    [SpvOpPtrEqual] = {INTEGER_TEST, LLVMIntEQ},
    [SpvOpPtrNotEqual] = {INTEGER_TEST, LLVMIntNE},
    [SpvOpFOrdEqual] = {FLOAT_TEST, LLVMRealOEQ},
    [SpvOpFUnordEqual] = {FLOAT_TEST, LLVMRealUEQ},
    [SpvOpFOrdNotEqual] = {FLOAT_TEST, LLVMRealONE},
    [SpvOpFUnordNotEqual] = {FLOAT_TEST, LLVMRealUNE},
    [SpvOpFOrdLessThan] = {FLOAT_TEST, LLVMRealOLT},
    [SpvOpFUnordLessThan] = {FLOAT_TEST, LLVMRealULT},
    [SpvOpFOrdGreaterThan] = {FLOAT_TEST, LLVMRealOGT},
    [SpvOpFUnordGreaterThan] = {FLOAT_TEST, LLVMRealUGT},
    [SpvOpFOrdLessThanEqual] = {FLOAT_TEST, LLVMRealOLE},
    [SpvOpFUnordLessThanEqual] = {FLOAT_TEST, LLVMRealULE},
    [SpvOpFOrdGreaterThanEqual] = {FLOAT_TEST, LLVMRealOGE},
    [SpvOpFUnordGreaterThanEqual] = {FLOAT_TEST, LLVMRealUGE},
    [SpvOpLessOrGreater] = {FLOAT_TEST, LLVMRealONE},
    [SpvOpOrdered] = {FLOAT_TEST, LLVMRealORD},
    [SpvOpUnordered] = {FLOAT_TEST, LLVMRealUNO},
    [SpvOpUConvert] = {RESIZE, LLVMZExt},
    [SpvOpSConvert] = {RESIZE, LLVMSExt},
    [SpvOpFConvert] = {RESIZE, LLVMFPExt},
    [SpvOpConvertFToU] = {FLOAT_TO_INTEGER, LLVMFPToUI},
    [SpvOpConvertFToS] = {FLOAT_TO_INTEGER, LLVMFPToSI},
    [SpvOpConvertUToF] = {INTEGER_TO_FLOAT, LLVMUIToFP},
    [SpvOpConvertSToF] = {INTEGER_TO_FLOAT, LLVMSIToFP},
};

static bool has_integers(LLVMTypeRef type) { return is_integer(scalar_of(type)); }
static bool has_pointers(LLVMTypeRef type) { return is_pointer(scalar_of(type)); }
static bool has_floats(LLVMTypeRef type) {
  return is_float(scalar_of(type)) || LLVMGetTypeKind(scalar_of(type)) == LLVMBFloatTypeKind;
}

static bool have_same_lanes(LLVMTypeRef a, LLVMTypeRef b) {
  return is_vector(a) == is_vector(b) && lanes_of(a) == lanes_of(b);
}

static LLVMValueRef build_cast(Importer *r, Shape shape, LLVMOpcode opcode, LLVMTypeRef to) {
  LLVMValueRef value = value_at(r, 0);
  LLVMTypeRef from = LLVMTypeOf(value);
  bool from_floats = shape == FLOAT_TO_INTEGER || opcode == LLVMFPExt;
  bool to_floats = shape == INTEGER_TO_FLOAT || opcode == LLVMFPExt;
  expect(r, (from_floats ? has_floats : has_integers)(from) &&
                (to_floats ? has_floats : has_integers)(to) && have_same_lanes(from, to));
  if (shape != RESIZE)
    return LLVMBuildCast(r->builder, opcode, value, to, "");
  if (!to_floats)
    return LLVMBuildIntCast2(r->builder, value, to, opcode == LLVMSExt, "");
  if (from != to && width_of(r->unit, from) == width_of(r->unit, to)) // half and bfloat
    value = LLVMBuildFPExt(r->builder, value, floats_like(r->unit, from), "");
  return LLVMBuildFPCast(r->builder, value, to, "");
}

// Before SPIR-V 1.4 pointers are compared as integers, which a shader's pointers are not.
static LLVMValueRef pointer_behind(Importer *r, LLVMValueRef value) {
  return LLVMIsAPtrToIntInst(value) && LLVMTypeOf(value) == r->unit->size_type ? operand(value, 0)
                                                                               : NULL;
}

static LLVMValueRef build_integer_test(Importer *r, LLVMIntPredicate predicate, LLVMValueRef a,
                                       LLVMValueRef b) {
  LLVMValueRef first = pointer_behind(r, a), second = first ? pointer_behind(r, b) : NULL;
  if (first && LLVMIsAConstantInt(b) && LLVMIsNull(b))
    second = LLVMConstNull(LLVMTypeOf(first));
  bool are_pointers = second && LLVMTypeOf(first) == LLVMTypeOf(second);
  return LLVMBuildICmp(r->builder, predicate, are_pointers ? first : a, are_pointers ? second : b,
                       "");
}

static LLVMValueRef build_from_table(Importer *r, Shape shape, unsigned code, LLVMTypeRef result) {
  if (shape >= RESIZE)
    return build_cast(r, shape, code, result);
  LLVMValueRef a = value_at(r, 0), b = value_at(r, 1);
  LLVMTypeRef type = LLVMTypeOf(a);
  if (shape == SHIFT && LLVMTypeOf(b) != type) {
    expect(r, has_integers(type) && has_integers(LLVMTypeOf(b)) &&
                  have_same_lanes(type, LLVMTypeOf(b)));
    b = build_resize(r->unit, b, width_of(r->unit, type), false);
  }
  expect(r, LLVMTypeOf(b) == type &&
                (shape == ON_FLOATS || shape == FLOAT_TEST
                     ? has_floats(type)
                     : has_integers(type) || (shape == INTEGER_TEST && has_pointers(type))));
  if (shape == INTEGER_TEST)
    return build_integer_test(r, code, a, b);
  return shape == FLOAT_TEST ? LLVMBuildFCmp(r->builder, code, a, b, "")
                             : LLVMBuildBinOp(r->builder, code, a, b, "");
}

static LLVMFastMathFlags fast_math_flags(uint32_t mode) {
  // The last two are those of SPV_KHR_float_controls2.
  static const uint32_t flags[][2] = {
      {SpvFPFastMathModeNotNaNMask, LLVMFastMathNoNaNs},
      {SpvFPFastMathModeNotInfMask, LLVMFastMathNoInfs},
      {SpvFPFastMathModeNSZMask, LLVMFastMathNoSignedZeros},
      {SpvFPFastMathModeAllowRecipMask, LLVMFastMathAllowReciprocal},
      {SpvFPFastMathModeFastMask, LLVMFastMathAll},
      {1 << 16, LLVMFastMathAllowContract},
      {1 << 17, LLVMFastMathAllowReassoc},
  };
  LLVMFastMathFlags all = 0;
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    all |= mode & flags[i][0] ? flags[i][1] : 0;
  return all;
}

// What the decorations of the current instruction let LLVM assume.
static LLVMValueRef with_flags(Importer *r, LLVMValueRef value) {
  uint32_t id = r->at.result;
  if (!(r->entries[id].decorations || r->may_contract) || !LLVMIsAInstruction(value))
    return value;
  if (LLVMCanValueUseFastMathFlags(value)) {
    LLVMFastMathFlags flags =
        fast_math_flags(decoration_number(r, id, SpvDecorationFPFastMathMode, 0));
    if (r->may_contract && LLVMIsABinaryOperator(value) &&
        !decoration_of(r, id, SpvDecorationNoContraction))
      flags |= LLVMFastMathAllowContract;
    LLVMSetFastMathFlags(value, flags);
  } else if (r->at.op == SpvOpIAdd || r->at.op == SpvOpISub || r->at.op == SpvOpIMul ||
             r->at.op == SpvOpShiftLeftLogical) {
    LLVMSetNSW(value, decoration_of(r, id, SpvDecorationNoSignedWrap) != NULL);
    LLVMSetNUW(value, decoration_of(r, id, SpvDecorationNoUnsignedWrap) != NULL);
  }
  return value;
}

static LLVMValueRef integers_at(Importer *r, unsigned index) {
  LLVMValueRef value = value_at(r, index);
  expect(r, has_integers(LLVMTypeOf(value)));
  return value;
}

static LLVMValueRef floats_at(Importer *r, unsigned index) {
  LLVMValueRef value = value_at(r, index);
  expect(r, has_floats(LLVMTypeOf(value)));
  return value;
}

// Unlike a remainder, these have the sign of the divisor.
static LLVMValueRef build_modulo(Importer *r) {
  Unit *unit = r->unit;
  bool is_real = r->at.op == SpvOpFMod;
  LLVMValueRef a = is_real ? floats_at(r, 0) : integers_at(r, 0);
  LLVMValueRef b = typed_value_at(r, 1, LLVMTypeOf(a)), zero = LLVMConstNull(LLVMTypeOf(a));
  LLVMValueRef rest = LLVMBuildBinOp(r->builder, is_real ? LLVMFRem : LLVMSRem, a, b, "");
  LLVMValueRef signs = build_op(unit, LLVMXor, build_bits(unit, rest), build_bits(unit, b));
  LLVMValueRef is_off = build_op(unit, LLVMAnd, build_icmp_to(unit, LLVMIntSLT, signs, 0),
                                 is_real ? build_fcmp(unit, LLVMRealONE, rest, zero)
                                         : build_icmp(unit, LLVMIntNE, rest, zero));
  LLVMValueRef moved = LLVMBuildBinOp(r->builder, is_real ? LLVMFAdd : LLVMAdd, rest, b, "");
  LLVMValueRef modulo = build_select(unit, is_off, moved, rest);
  return is_real ? build_binary(unit, "llvm.copysign", modulo, b) : modulo;
}

// A struct of the low half and then the high half, the carry or the borrow.
static LLVMValueRef build_wide(Importer *r, LLVMTypeRef pair) {
  Unit *unit = r->unit;
  LLVMValueRef a = integers_at(r, 0), b = typed_value_at(r, 1, LLVMTypeOf(a)), low, high;
  LLVMTypeRef type = LLVMTypeOf(a);
  expect(r, is_struct(pair) && member_count(pair) == 2 && member_type(pair, 0) == type &&
                member_type(pair, 1) == type);
  if (r->at.op == SpvOpIAddCarry || r->at.op == SpvOpISubBorrow) {
    bool adds = r->at.op == SpvOpIAddCarry;
    low = build_op(unit, adds ? LLVMAdd : LLVMSub, a, b);
    high = build_resize(unit, build_icmp(unit, LLVMIntULT, adds ? low : a, b), width_of(unit, type),
                        false);
  } else {
    low = build_op(unit, LLVMMul, a, b);
    high = call_extended(r, r->at.op == SpvOpSMulExtended ? OpenCLstd_SMul_hi : OpenCLstd_UMul_hi,
                         type, WITH({.value = a}, {.value = b}));
  }
  return LLVMBuildInsertValue(
      r->builder, LLVMBuildInsertValue(r->builder, LLVMGetPoison(pair), low, 0, ""), high, 1, "");
}

static LLVMValueRef build_pointer_cast(Importer *r, LLVMTypeRef to) {
  LLVMValueRef value = value_at(r, 0);
  LLVMTypeRef from = LLVMTypeOf(value);
  expect(r, (r->at.op == SpvOpConvertUToPtr ? has_integers : has_pointers)(from) &&
                (r->at.op == SpvOpConvertPtrToU ? has_integers : has_pointers)(to) &&
                have_same_lanes(from, to));
  return has_integers(from) ? LLVMBuildIntToPtr(r->builder, value, to, "")
                            : LLVMBuildPointerCast(r->builder, value, to, "");
}

static LLVMValueRef build_bitcast(Importer *r, LLVMTypeRef to) {
  LLVMValueRef value = value_at(r, 0);
  LLVMTypeRef from = LLVMTypeOf(value);
  if (from == to)
    return value;
  if (has_pointers(from) && has_pointers(to))
    return build_pointer_cast(r, to);
  expect(r, (has_integers(from) || has_floats(from) || has_pointers(from)) &&
                (has_integers(to) || has_floats(to) || has_pointers(to)) &&
                LLVMSizeOfTypeInBits(r->unit->layout, from) ==
                    LLVMSizeOfTypeInBits(r->unit->layout, to));
  if (has_pointers(from))
    value = build_bits(r->unit, value);
  if (!has_pointers(to))
    return LLVMBuildBitCast(r->builder, value, to, "");
  LLVMTypeRef addresses = shaped_like(r->unit->size_type, to);
  return LLVMBuildIntToPtr(r->builder, LLVMBuildBitCast(r->builder, value, addresses, ""), to, "");
}

static LLVMValueRef build_choice(Importer *r, LLVMTypeRef type) {
  LLVMValueRef condition = value_at(r, 0);
  LLVMTypeRef bools = LLVMTypeOf(condition);
  expect(r, bools == r->unit->i1 || bools == shaped_like(r->unit->i1, type));
  LLVMValueRef yes = typed_value_at(r, 1, type);
  return LLVMBuildSelect(r->builder, condition, yes, typed_value_at(r, 2, type), "");
}

static LLVMValueRef build_scaling(Importer *r) {
  LLVMValueRef vector = floats_at(r, 0);
  LLVMTypeRef type = LLVMTypeOf(vector);
  LLVMValueRef factors = build_splat(r->unit, typed_value_at(r, 1, scalar_of(type)), type);
  return with_flags(r, LLVMBuildFMul(r->builder, vector, factors, ""));
}

static LLVMValueRef build_bit_count(Importer *r, LLVMTypeRef type) {
  expect(r, has_integers(type));
  return build_resize(r->unit, build_unary(r->unit, "llvm.ctpop", integers_at(r, 0)),
                      width_of(r->unit, type), false);
}

static LLVMValueRef build_other(Importer *r, LLVMTypeRef type) {
  switch ((unsigned)r->at.op) {
  case SpvOpLoad:
  case SpvOpStore:
  case SpvOpVariable:
  case OP_UNTYPED_VARIABLE:
  case SpvOpCopyMemory:
  case SpvOpCopyMemorySized:
  case SpvOpPtrDiff:
  case SpvOpSizeOf:
  case SpvOpVariableLengthArrayINTEL:
  case SpvOpSaveMemoryINTEL:
  case SpvOpRestoreMemoryINTEL:
    return read_memory_operation(r);
  case SpvOpAccessChain:
  case SpvOpInBoundsAccessChain:
  case SpvOpPtrAccessChain:
  case SpvOpInBoundsPtrAccessChain:
  case OP_UNTYPED_CHAIN:
  case OP_UNTYPED_IN_BOUNDS_CHAIN:
  case OP_UNTYPED_POINTER_CHAIN:
  case OP_UNTYPED_IN_BOUNDS_POINTER_CHAIN:
    return read_access_chain(r);
  case SpvOpVectorExtractDynamic:
  case SpvOpVectorInsertDynamic:
  case SpvOpVectorShuffle:
  case SpvOpCompositeConstruct:
  case SpvOpCompositeExtract:
  case SpvOpCompositeInsert:
  case SpvOpCopyLogical:
    return read_composite_operation(r);
  case SpvOpFunctionCall:
  case SpvOpFunctionPointerCallINTEL:
  case SpvOpAsmCallINTEL:
    return read_call(r);
  case SpvOpExtInst:
    return with_flags(r, read_extended(r));
  case SpvOpUndef:
    return LLVMGetUndef(sized_type(r, r->at.type)->llvm);
  case SpvOpCopyObject:
  case SpvOpExpectKHR:
    return value_at(r, 0);
  case SpvOpSelect:
    return build_choice(r, type);
  case SpvOpBitcast:
    return build_bitcast(r, type);
  case SpvOpConvertPtrToU: // see pointer_behind
    return speculate(r, build_pointer_cast(r, type));
  case SpvOpConvertUToPtr:
  case SpvOpPtrCastToGeneric:
  case SpvOpGenericCastToPtr:
  case SpvOpPtrCastToCrossWorkgroupINTEL:
  case SpvOpCrossWorkgroupCastToPtrINTEL:
    return build_pointer_cast(r, type);
  case SpvOpSNegate:
    return LLVMBuildNeg(r->builder, integers_at(r, 0), "");
  case SpvOpFNegate:
    return with_flags(r, LLVMBuildFNeg(r->builder, floats_at(r, 0), ""));
  case SpvOpNot:
  case SpvOpLogicalNot:
    return LLVMBuildNot(r->builder, integers_at(r, 0), "");
  case SpvOpSMod:
  case SpvOpFMod:
    return build_modulo(r);
  case SpvOpVectorTimesScalar:
    return build_scaling(r);
  case SpvOpIAddCarry:
  case SpvOpISubBorrow:
  case SpvOpUMulExtended:
  case SpvOpSMulExtended:
    return build_wide(r, type);
  case SpvOpBitCount:
    return build_bit_count(r, type);
  case SpvOpBitReverse:
    return build_unary(r->unit, "llvm.bitreverse", integers_at(r, 0));
  case OP_ARITHMETIC_FENCE:
    return build_unary(r->unit, "llvm.arithmetic.fence", floats_at(r, 0));
  case SpvOpLifetimeStart: // these only permit
  case SpvOpLifetimeStop:
  case SpvOpAssumeTrueKHR:
    return NULL;
  default:
    if (r->at.op < SpvOpImageTexelPointer || r->at.op == SpvOpPhi ||
        (r->at.op >= SpvOpDecorate && r->at.op <= SpvOpGroupMemberDecorate))
      reject(r, "it is out of place");
    return read_as_call(r);
  }
}

void read_operation(Importer *r) {
  SpvOp op = r->at.op;
  Shape shape = op < COUNT_OF(operations) ? operations[op].shape : NO_SHAPE;
  if (!shape && read_builtin_access(r))
    return;
  LLVMTypeRef type = type_of_result(r);
  // LLVM's instructions do not round or saturate on request, or work on cooperative matrices.
  bool is_opaque = LLVMGetTypeKind(type) == LLVMTargetExtTypeKind;
  if ((shape && (is_opaque || *conversion_suffix(r))) ||
      (is_opaque && (op == SpvOpSNegate || op == SpvOpFNegate)))
    define(r, read_as_call(r));
  else if (shape)
    define(r, with_flags(r, build_from_table(r, shape, operations[op].code, type)));
  else
    define(r, build_other(r, type));
}
