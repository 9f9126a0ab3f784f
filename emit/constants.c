// Constants. undef and poison become zero: that is one of their values, and it lets freeze be a
// copy.
#include "emit/emitter.h"
#include "utils/llvm/extras.h"

static Id number_id(Emitter *e, LLVMTypeRef type, uint64_t bits) {
  Id id = type_id(e, type);
  if (type == e->unit->i1)
    return module_intern(&e->module, bits ? SpvOpConstantTrue : SpvOpConstantFalse, id,
                         NO_OPERANDS);
  const uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
  size_t count = LLVMSizeOfTypeInBits(e->unit->layout, type) > 32 ? 2 : 1;
  return module_intern(&e->module, SpvOpConstant, id, (Operands){words, count});
}

uint64_t bits_of_number(Emitter *e, LLVMValueRef constant) {
  unsigned width = (unsigned)LLVMSizeOfTypeInBits(e->unit->layout, LLVMTypeOf(constant));
  if (LLVMIsUndef(constant) || width > 64)
    return 0;
  if (LLVMIsAConstantFP(constant)) // LLVMConstRealGetDouble would quiet a signalling NaN
    constant = LLVMConstBitCast(constant, LLVMIntTypeInContext(e->unit->llvm, width));
  return LLVMConstIntGetZExtValue(constant);
}

// OpConstantNull lists the types that have a null; images and samplers are not among them.
static Id zero_id(Emitter *e, const Pointee *type) {
  LLVMTypeRef handle = type->inner ? handle_behind(type->inner->type) : NULL;
  handle = handle ? handle : type->type;
  bool has_null = LLVMGetTypeKind(handle) != LLVMTargetExtTypeKind;
  static const char *const nullable[] = {"spirv.Event", "spirv.DeviceEvent", "spirv.ReserveId",
                                         "spirv.Queue", "spirv.CooperativeMatrixKHR"};
  for (size_t i = 0; i < COUNT_OF(nullable); i++)
    has_null |= is_handle_named(handle, nullable[i]);
  return module_intern(&e->module, has_null ? SpvOpConstantNull : SpvOpUndef, full_type_id(e, type),
                       NO_OPERANDS);
}

static Id operation_id(Emitter *e, const Pointee *type, Operands operation) {
  return module_intern(&e->module, SpvOpSpecConstantOp, full_type_id(e, type), operation);
}

static const Pointee *bytes_type(Emitter *e, LLVMValueRef constant) {
  return pointee_for(e->types, LLVMTypeOf(constant), NULL);
}

// A pointer that is computed is computed in bytes.
static const Pointee *own_type(Emitter *e, LLVMValueRef constant) {
  if (LLVMIsAFunction(constant))
    return pointer_to(e, LLVMTypeOf(constant), LLVMGlobalGetValueType(constant));
  return LLVMIsAGlobalValue(constant) ? inferred_type(e, constant) : bytes_type(e, constant);
}

static Id known_id(const Emitter *e, LLVMValueRef constant) {
  return (Id)map_get_number(&e->constants, constant);
}

static bool is_zero(LLVMValueRef constant) { return LLVMIsNull(constant) || LLVMIsUndef(constant); }

Id constant_as(Emitter *e, LLVMValueRef constant, const Pointee *type) {
  if (type->inner && is_zero(constant))
    return zero_id(e, type);
  Id id = LLVMIsAFunction(constant) ? function_pointer_id(e, constant, own_type(e, constant))
                                    : constant_id(e, constant);
  // OpSpecConstantOp: a variable is no constant, but it may be the base of an access chain.
  if (LLVMIsAGlobalVariable(constant))
    id = operation_id(e, own_type(e, constant),
                      OPERANDS(SpvOpInBoundsPtrAccessChain, id, word_id(e, 0)));
  if (!type->inner || full_type_id(e, own_type(e, constant)) == full_type_id(e, type))
    return id;
  return operation_id(e, type, OPERANDS(SpvOpBitcast, id));
}

static SpvOp expression_op(LLVMValueRef expression) {
  static const SpvOp ops[] = {
      [LLVMAdd] = SpvOpIAdd,
      [LLVMSub] = SpvOpISub,
      [LLVMMul] = SpvOpIMul, // a constant expression until LLVM 21
      [LLVMXor] = SpvOpBitwiseXor,
      [LLVMBitCast] = SpvOpBitcast,
      [LLVMTrunc] = SpvOpSConvert,
      [LLVMPtrToInt] = SpvOpConvertPtrToU,
      [LLVMIntToPtr] = SpvOpConvertUToPtr,
      [LLVMPtrToAddr] = SpvOpConvertPtrToU,
      [LLVMGetElementPtr] = SpvOpPtrAccessChain,
  };
  LLVMOpcode opcode = LLVMGetConstOpcode(expression);
  return opcode < COUNT_OF(ops) ? ops[opcode] : SpvOpNop;
}

static Id constant_cast(Emitter *e, SpvOp op, const Pointee *type, Id operand) {
  return op == SpvOpCopyObject ? operand : operation_id(e, type, OPERANDS(op, operand));
}

static Id expression_id(Emitter *e, LLVMValueRef expression) {
  LLVMValueRef first = LLVMGetOperand(expression, 0);
  if (LLVMGetConstOpcode(expression) == LLVMAddrSpaceCast)
    return cast_space(e, constant_as(e, first, bytes_type(e, first)), LLVMTypeOf(first),
                      bytes_type(e, expression), constant_cast);
  SpvOp op = expression_op(expression);
  Offset offset = {0};
  if (op == SpvOpPtrAccessChain)
    offset_of(e->unit, &e->unit->scratch, expression, &offset);
  if (op == SpvOpNop || offset.terms.count)
    return refuse(e, "SPIR-V has no constant for %s", value_text(&e->unit->scratch, expression));
  const Pointee *type = bytes_type(e, expression);
  Id operand = constant_as(e, first, bytes_type(e, first));
  if (op == SpvOpPtrAccessChain)
    return operation_id(e, type,
                        OPERANDS(op, operand, integer_id(e, e->unit->size_type, offset.constant)));
  if (LLVMGetNumOperands(expression) == 1)
    return operation_id(e, type, OPERANDS(op, operand));
  return operation_id(e, type,
                      OPERANDS(op, operand, constant_id(e, LLVMGetOperand(expression, 1))));
}

static Id composite_id(Emitter *e, LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  Id composite = type_id(e, type);
  uint64_t count = member_count(type);
  if (count >= LONGEST_INSTRUCTION)
    return refuse(
        e, "a constant of %llu members passes SPIR-V's limit of 65,535 words in an instruction",
        (unsigned long long)count);
  Id *members = arena_array(&e->unit->scratch, Id, count);
  bool is_computed = false;
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef member = LLVMGetAggregateElement(constant, i);
    members[i] = is_pointer(LLVMTypeOf(member)) ? constant_as(e, member, part_full_type(e, type, i))
                                                : constant_id(e, member);
    is_computed |= LLVMIsAFunction(member) || map_get_number(&e->computed, member);
  }
  if (is_computed)
    map_put_number(&e->module.arena, &e->computed, constant, true);
  return module_intern(&e->module,
                       is_computed ? SpvOpSpecConstantComposite : SpvOpConstantComposite, composite,
                       (Operands){members, count});
}

static Id define_constant(Emitter *e, LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  if (LLVMIsAFunction(constant))
    return function_id(e, constant);
  if (LLVMIsAGlobalValue(constant)) // a variable follows all that its initialiser needs, if it can
    return refuse(e,
                  "the address of '%s' is needed in its own initialiser, which SPIR-V cannot say",
                  name_of(constant));
  if (LLVMIsAConstantExpr(constant)) {
    map_put_number(&e->module.arena, &e->computed, constant, true);
    return expression_id(e, constant);
  }
  if (is_integer(type) || is_float(type))
    return number_id(e, type, bits_of_number(e, constant));
  if (is_zero(constant))
    return zero_id(e, bytes_type(e, constant));
  if (is_vector(type) || is_aggregate(type))
    return composite_id(e, constant);
  return refuse(e, "SPIR-V has no constant for %s", value_text(&e->unit->scratch, constant));
}

// Whether a constant contains others that may contain more.
static bool is_nested(LLVMValueRef constant) {
  return !LLVMIsAGlobalValue(constant) && !LLVMIsABlockAddress(constant) && LLVMIsAUser(constant) &&
         LLVMGetNumOperands(constant) > 0;
}

// Inner ones first, so that define_constant recurses one level at most.
static void define_nested(Emitter *e, LLVMValueRef root) {
  typedef struct {
    LLVMValueRef constant;
    int next;
  } Visit;
  Vec(Visit) stack = {0};
  vec_push(&e->unit->scratch, &stack, (Visit){root, 0});
  while (stack.count && !e->unit->error) {
    Visit *top = &vec_last(&stack);
    if (top->next < LLVMGetNumOperands(top->constant)) {
      LLVMValueRef operand = LLVMGetOperand(top->constant, (unsigned)top->next++);
      if (is_nested(operand) && !known_id(e, operand))
        vec_push(&e->unit->scratch, &stack, (Visit){operand, 0});
      continue;
    }
    LLVMValueRef constant = vec_pop(&stack).constant;
    map_put_number(&e->module.arena, &e->constants, constant, define_constant(e, constant));
  }
}

Id constant_id(Emitter *e, LLVMValueRef constant) {
  Id id = known_id(e, constant);
  if (id || e->unit->error)
    return id;
  if (is_nested(constant))
    define_nested(e, constant);
  else
    map_put_number(&e->module.arena, &e->constants, constant, define_constant(e, constant));
  return known_id(e, constant);
}

Id integer_id(Emitter *e, LLVMTypeRef type, int64_t value) {
  return constant_id(e,
                     llvm_const_splat(type, LLVMConstInt(scalar_of(type), (uint64_t)value, true)));
}

Id spec_constant_id(Emitter *e, uint32_t number, LLVMTypeRef type, uint64_t bits) {
  const uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
  Operands operands = {words, LLVMSizeOfTypeInBits(e->unit->layout, type) > 32 ? 2 : 1};
  SpvOp op = SpvOpSpecConstant;
  if (type == e->unit->i1) {
    op = bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
    operands = NO_OPERANDS;
  }
  bool is_new;
  Id id = module_intern_variant(&e->module, op, type_id(e, type), operands, number, &is_new);
  if (is_new)
    module_decorate(&e->module, id, SpvDecorationSpecId, OPERANDS(number));
  return id;
}
