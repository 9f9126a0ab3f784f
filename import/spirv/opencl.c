// Core instructions as the functions of OpenCL C that they stand for.
#include "analysis/builtin_operands.h"
#include "import/spirv/calls.h"

static LLVMValueRef call_conversion(Importer *r) {
  SpvOp op = r->at.op;
  bool to_unsigned = op == SpvOpConvertFToU || op == SpvOpUConvert || op == SpvOpSatConvertSToU;
  const char *type = opencl_type_name(r->unit, type_of_result(r), to_unsigned);
  Argument source = argument_at(r, 0);
  source.is_unsigned = op == SpvOpConvertUToF || op == SpvOpUConvert || op == SpvOpSatConvertUToS;
  if (!type || !opencl_type_name(r->unit, LLVMTypeOf(source.value), false))
    return NULL;
  const char *suffix = op >= SpvOpSatConvertSToU ? "_sat" : conversion_suffix(r);
  return call_with(
      r, (Call){text(r, "convert_%s%s", type, suffix), type_of_result(r), .effects = IS_PURE},
      WITH(source));
}

// The names of cl_khr_integer_dot_product say the signs, or else the types do.
static LLVMValueRef call_integer_dot(Importer *r) {
  static const char *const packed[] = {"ss_int", "uu_uint", "su_int"};
  unsigned signs = (r->at.op - SpvOpSDot) % COUNT_OF(packed);
  bool accumulates = r->at.op >= SpvOpSDotAccSat;
  Call call = {accumulates ? "dot_acc_sat" : "dot", type_of_result(r), .effects = IS_PURE};
  LLVMTypeRef factor = LLVMTypeOf(value_at(r, 0));
  bool is_packed = factor == r->unit->i32;
  if (call.result != r->unit->i32 || (!is_packed && factor != LLVMVectorType(r->unit->i8, 4)))
    return NULL;
  if (is_packed)
    call.name = text(r, "%s_4x8packed_%s", call.name, packed[signs]);
  for (unsigned i = 0; i < 2U + accumulates; i++) {
    Argument argument = argument_at(r, i);
    argument.is_unsigned = i < 2 ? is_packed || packed[signs][i] == 'u' : *packed[signs] == 'u';
    pass_argument(r, &call, argument);
  }
  return build_call(r, &call);
}

// What a recipe takes from the operands, to put it in the name.
typedef struct Prefix {
  uint64_t scope;
  SpvGroupOperation operation;
  unsigned length;
} Prefix;

static bool takes_prefix(Importer *r, const Builtin *row, Prefix *prefix) {
  *prefix = (Prefix){0};
  if (row->recipe & ADDS_SCOPE) {
    if (!is_known_number(r, word_at(r, prefix->length++), &prefix->scope))
      return false;
    const char *name = row->name + strspn(row->name, "_");
    bool is_sub_groups = starts_with(r->at.entry->name, "GroupNonUniform");
    bool has_two_names = starts_with(name, "group_");
    if (row->scope ? prefix->scope != row->scope
                   : !(prefix->scope == SpvScopeWorkgroup && !is_sub_groups) &&
                         !(prefix->scope == SpvScopeSubgroup && has_two_names))
      return false;
  }
  if (!(row->recipe & ADDS_GROUP_OPERATION))
    return true;
  prefix->operation = word_at(r, prefix->length++);
  return row->group_operation || r->at.op == SpvOpGroupNonUniformBallotBitCount
             ? prefix->operation == row->group_operation
             : prefix->operation <= SpvGroupOperationExclusiveScan;
}

// Where several rows have one instruction, its types choose among them.
static bool suits_types(Importer *r, const Builtin *row) {
  static const char *const casts[] = {"__to_private", "__to_global", "", "__to_local"};
  switch (r->at.op) {
  case SpvOpGenericCastToPtrExplicit: {
    expect(r, is_pointer(type_of_result(r)));
    unsigned space = LLVMGetPointerAddressSpace(type_of_result(r));
    return space < COUNT_OF(casts) && strcmp(row->name, casts[space]) == 0;
  }
  case SpvOpReadClockKHR:
    return is_vector(type_of_result(r)) == (row->signature.result == INT2);
  case SpvOpGetNumPipePackets:
  case SpvOpGetMaxPipePackets: {
    SpirvInstruction pipe = type_of_value(r, word_at(r, 0))->definition;
    expect(r, pipe.op == SpvOpTypePipe);
    return (pipe.operands[0] == SpvAccessQualifierWriteOnly) == (strstr(row->name, "_wo") != NULL);
  }
  default:
    return row->form != FORM_BLOCK && !(row->recipe & ADDS_UNIT_STRIDE);
  }
}

// The table has work_group_reduce_add as group_add; see import/opencl/dialect.c.
static const char *group_name(Importer *r, const Builtin *row, Prefix prefix) {
  static const char *const operations[] = {"reduce_", "scan_inclusive_", "scan_exclusive_",
                                           "reduce_"};
  int underscores = (int)strspn(row->name, "_");
  const char *stem = row->name + underscores, *rest = stem + strlen("group_");
  if (!starts_with(stem, "group_"))
    return row->name;
  rest += starts_with(rest, "non_uniform_") ? strlen("non_uniform_") : 0;
  rest += starts_with(rest, "clustered_") ? strlen("clustered_") : 0;
  bool names_operation =
      row->recipe & ADDS_GROUP_OPERATION && r->at.op != SpvOpGroupNonUniformBallotBitCount;
  return text(r, "%.*s%s_%.*s%s%s", underscores, row->name,
              prefix.scope == SpvScopeSubgroup ? "sub" : "work", (int)(rest - stem), stem,
              names_operation ? operations[prefix.operation] : "", rest);
}

// As in intel_sub_group_block_read_us4.
static const char *block_name(Importer *r, const Call *call) {
  LLVMTypeRef data =
      is_void(call->result) ? LLVMTypeOf(vec_last(&call->arguments).value) : call->result;
  const char *scalar = opencl_type_name(r->unit, scalar_of(data), true);
  expect(r, scalar);
  const char *name =
      is_integer_of(scalar_of(data), 32) ? call->name : text(r, "%s_%.2s", call->name, scalar);
  return is_vector(data) ? text(r, "%s%u", name, lanes_of(data)) : name;
}

static void add_local_id(Importer *r, Call *call, unsigned index, uint64_t scope) {
  LLVMValueRef id = value_at(r, index);
  LLVMTypeRef type = LLVMTypeOf(id);
  expect(r, is_integer(scalar_of(type)));
  unsigned width = scope == SpvScopeSubgroup ? 32 : width_of(r->unit, r->unit->size_type);
  for (unsigned i = 0; i < lanes_of(type); i++)
    pass_argument(
        r, call,
        (Argument){.value = build_resize(r->unit, is_vector(type) ? build_lane(r->unit, id, i) : id,
                                         width, false)});
}

// OpenCL C has integers where SPIR-V has bools.
static LLVMValueRef from_bools(Importer *r, const Builtin *row, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  expect(r, scalar_of(type) == r->unit->i1);
  bool is_sign = row->form == FORM_SIGN_TEST;
  return build_resize(r->unit, value, is_sign ? 8 : 32, is_sign);
}

static void add_operands(Importer *r, const Builtin *row, Prefix prefix, Call *call) {
  unsigned end = r->at.count - (row->recipe & (ADDS_STORAGE_CLASS | PACKS_LOCAL_ID) ? 1 : 0);
  for (unsigned i = prefix.length; i < end; i++) {
    Argument argument = argument_at(r, i);
    TypeRule rule = parameter_rule(&row->signature, i - prefix.length);
    if (i == prefix.length && (row->recipe & TAKES_BOOL || row->form == FORM_SIGN_TEST))
      argument.value = from_bools(r, row, argument.value);
    else if (rule == INTEGER || rule == INT)
      argument.value = build_resize(r->unit, integer_at(r, i), 32, false);
    else if (rule == SIZE_T)
      argument.value =
          build_resize(r->unit, integer_at(r, i), width_of(r->unit, r->unit->size_type), false);
    pass_argument(r, call, argument);
  }
  if (row->recipe & PACKS_LOCAL_ID)
    add_local_id(r, call, end, prefix.scope);
}

// A scalar relation gives an int, and one of vectors gives lanes as wide as theirs.
static LLVMTypeRef truth_type(Importer *r, const Builtin *row) {
  LLVMTypeRef first = row->form == FORM_RELATIONAL ? LLVMTypeOf(value_at(r, 0)) : r->unit->i32;
  if (r->at.op == SpvOpIsValidEvent || r->at.op == SpvOpIsValidReserveId)
    return r->unit->i1;
  return is_vector(first) ? integers_like(r->unit, width_of(r->unit, first), first) : r->unit->i32;
}

// The reverse of in_opencl_terms in emit/builtins/recipes.c.
static LLVMValueRef in_spirv_terms(Importer *r, LLVMValueRef value) {
  SpvOp op = r->at.op;
  if (op != SpvOpImageQueryFormat && op != SpvOpImageQueryOrder &&
      op != SpvOpGenericPtrMemSemantics)
    return value;
  expect(r, LLVMTypeOf(value) == r->unit->i32);
  return op == SpvOpGenericPtrMemSemantics
             ? build_op_by(r->unit, LLVMShl, value, SpvMemorySemanticsWorkgroupMemoryShift)
             : build_op_by(r->unit, LLVMSub, value, first_channel_constant(op));
}

static LLVMValueRef call_row(Importer *r, const Match *match, Prefix prefix) {
  const Builtin *row = match->row;
  bool gives_bool =
      row->recipe & GIVES_BOOL || row->form == FORM_RELATIONAL || row->form == FORM_SIGN_TEST;
  Call call = {group_name(r, row, prefix), gives_bool ? truth_type(r, row) : type_of_result(r),
               row->form == FORM_RECIPE ? IS_CONVERGENT : IS_PURE,
               .is_plain = starts_with(row->name, "__")};
  add_operands(r, row, prefix, &call);
  apply_signature(match, &call);
  if (moves_block(r->at.op))
    call.name = block_name(r, &call);
  if (r->at.op == SpvOpGroupAsyncCopy && !call.arguments.items->pointee)
    return NULL;
  if (r->at.op == SpvOpGenericPtrMemSemantics) // get_fence takes a void *
    call = (Call){"_Z9get_fencePU3AS4v", call.result, IS_PURE, true, .arguments = call.arguments};
  LLVMValueRef value = build_call(r, &call);
  return gives_bool ? LLVMBuildIsNotNull(r->builder, value, "") : in_spirv_terms(r, value);
}

// Whether the row takes as many arguments as there are operands left.
static bool has_room(Importer *r, const Builtin *row, Prefix prefix) {
  unsigned added = row->recipe & ADDS_STORAGE_CLASS ? 1 : 0;
  return r->at.count == prefix.length + required_parameters(&row->signature) + added;
}

LLVMValueRef call_opencl(Importer *r) {
  SpvOp op = r->at.op;
  if ((op >= SpvOpConvertFToU && op <= SpvOpFConvert) || op == SpvOpSatConvertSToU ||
      op == SpvOpSatConvertUToS)
    return call_conversion(r);
  if (op >= SpvOpSDot && op <= SpvOpSUDotAccSat)
    return call_integer_dot(r);
  LLVMValueRef value = call_synchronisation(r);
  value = value ? value : call_image_function(r);
  Prefix prefix;
  for (const Match *match = rows_for(r, MEANS_OP, op); match && !value; match = match->next)
    if (suits_types(r, match->row) && takes_prefix(r, match->row, &prefix) &&
        has_room(r, match->row, prefix))
      return call_row(r, match, prefix);
  return value;
}
