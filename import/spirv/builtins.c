// Instructions that become calls. OpenCL C's names come from its table, read backwards, and the
// SPIR-V-friendly ones from the grammar.
#include "import/opencl/builtins.h"
#include "import/spirv/calls.h"

static void add_match(Importer *r, Meaning meaning, uint32_t value, Match match) {
  MapValue *first = map_entry(&r->unit->arena, &r->rows, (uint64_t)meaning << 32 | value);
  match.next = first->pointer;
  first->pointer = arena_copy(&r->unit->arena, &match, sizeof match);
}

// Backwards, so that each list is in the order of the table.
static void index_rows(Importer *r) {
  for (size_t i = opencl_builtins.count; i--;) {
    const Builtin *row = &opencl_builtins.rows[i];
    if (row->form == FORM_WORK_ITEM)
      add_match(r, MEANS_VARIABLE, row->variable, (Match){.row = row});
    for (int each = CLASS_OTHER; each--;) {
      if (!(row->classes >> each & 1))
        continue;
      if (row->form == FORM_EXTENDED || row->form == FORM_VECTOR_MEMORY)
        add_match(r, MEANS_EXTENDED, row->extended[each], (Match){row, .number_class = each});
      else if (row->op[each])
        add_match(r, MEANS_OP, row->op[each], (Match){row, .number_class = each});
    }
  }
}

const Match *rows_for(Importer *r, Meaning meaning, uint32_t value) {
  if (!r->rows.count)
    index_rows(r);
  return map_find(&r->rows, (uint64_t)meaning << 32 | value).pointer;
}

static bool takes_unsigned(const Match *match, unsigned parameter) {
  const Builtin *row = match->row;
  SpvOp op = row->op[match->number_class];
  switch (parameter_rule(&row->signature, parameter)) {
  case SIZE_T:
  case INT4:
  case LIKE_PREVIOUS:
  case INTEGERS_LIKE_RESULT:
    return true;
  case INTEGER: // the distance of a rotation has a sign
    return op != SpvOpGroupNonUniformRotateKHR || parameter != 1;
  case INT:
    return op != SpvOpGroupWaitEvents && op != SpvOpSetUserEventStatus &&
           op != SpvOpCaptureEventProfilingInfo;
  case TRUTH:
  case INT2:
  case INT_PER_LANE_OR_ONE:
  case POINTER_TO_INTS:
    return false;
  default: // the low half of upsample has no sign, nor has a block of Intel's
    return match->number_class == CLASS_UNSIGNED || moves_block(op) ||
           (parameter && parameter_rule(&row->signature, 0) == HALF_WIDTH_OF_RESULT);
  }
}

static bool only_reads(const Match *match, unsigned parameter) {
  const char *name = match->row->name;
  return starts_with(name, "vload") || starts_with(name, "prefetch") ||
         strstr(name, "block_read") || (starts_with(name, "async_") && parameter == 1);
}

void apply_signature(const Match *match, Call *call) {
  for (unsigned i = 0; i < call->arguments.count; i++) {
    Argument *argument = &call->arguments.items[i];
    argument->is_unsigned = takes_unsigned(match, i);
    if (is_pointer(LLVMTypeOf(argument->value)) && only_reads(match, i))
      argument->qualifiers = IS_CONST;
  }
}

static const char *rounding_suffix(Importer *r, uint32_t mode) {
  static const char *const suffixes[] = {"_rte", "_rtz", "_rtp", "_rtn"};
  if (mode >= COUNT_OF(suffixes))
    reject(r, "there is no rounding mode %u", mode);
  return suffixes[mode];
}

const char *conversion_suffix(Importer *r) {
  if (!r->at.result || !r->entries[r->at.result].decorations)
    return "";
  const Decoration *rounding = decoration_of(r, r->at.result, SpvDecorationFPRoundingMode);
  return text(r, "%s%s",
              decoration_of(r, r->at.result, SpvDecorationSaturatedConversion) ? "_sat" : "",
              rounding ? rounding_suffix(r, rounding->operands[0]) : "");
}

// As "_Ruint4", for a name whose parameters do not settle its result.
static const char *result_suffix(Importer *r, LLVMTypeRef result, bool is_unsigned) {
  const char *name = opencl_type_name(r->unit, result, is_unsigned);
  return name ? text(r, "_R%s", name) : "";
}

// The table has vstore_half4_rte as vstore_halfn_r. A literal at the end gives the lanes of a load,
// or the rounding of a store.
static const char *vector_memory_name(Importer *r, const Builtin *row, Call *call) {
  char *stem = text(r, "%s", row->name);
  uint64_t literal = 0;
  if (call->arguments.count > required_parameters(&row->signature))
    literal = LLVMConstIntGetZExtValue(vec_pop(&call->arguments).value);
  const char *rounding = cut_suffix(stem, "_r") ? rounding_suffix(r, (uint32_t)literal) : "";
  LLVMTypeRef data =
      is_void(call->result) ? LLVMTypeOf(call->arguments.items->value) : call->result;
  return cut_suffix(stem, "n") && is_vector(data)
             ? text(r, "%s%u%s", stem, lanes_of(data), rounding)
             : text(r, "%s%s", stem, rounding);
}

// An untyped pointer leaves the pointee to the signature.
static void find_pointee(Importer *r, const Call *call, Argument *argument, TypeRule rule) {
  LLVMTypeRef data =
      is_void(call->result) ? LLVMTypeOf(call->arguments.items->value) : call->result;
  if (rule == POINTER_TO_RESULT)
    argument->pointee = data;
  else if (rule == POINTER_TO_INTS)
    argument->pointee = shaped_like(r->unit->i32, data);
  else if (rule == POINTER_TO_ELEMENT)
    argument->pointee = scalar_of(data);
  else if (rule == POINTER_TO_HALF)
    argument->pointee = LLVMHalfTypeInContext(r->unit->llvm);
}

LLVMValueRef call_extended(Importer *r, ExtendedOp op, LLVMTypeRef result, Argument *arguments,
                           unsigned count) {
  const Match *match = rows_for(r, MEANS_EXTENDED, op);
  const GrammarEntry *entry = grammar_by_value(&grammar_opencl, op);
  if (!match || !entry)
    reject(r, "OpenCL.std has no instruction %u", op);
  const Builtin *row = match->row;
  Call call = {row->name, result, .effects = is_void(result) ? HAS_EFFECTS : IS_PURE,
               .is_variadic = op == OpenCLstd_Printf, .arguments = {arguments, count, count}};
  apply_signature(match, &call);
  for (unsigned i = 0; i < count; i++)
    if (is_pointer(LLVMTypeOf(arguments[i].value))) {
      call.effects = HAS_EFFECTS;
      find_pointee(r, &call, &arguments[i], parameter_rule(&row->signature, i));
    }
  if (r->request->spelling == SPELL_FRIENDLY)
    call.name = text(r, "__spirv_ocl_%s%s", entry->name,
                     starts_with(entry->name, "vload") ? result_suffix(r, result, false) : "");
  else if (row->form == FORM_VECTOR_MEMORY)
    call.name = vector_memory_name(r, row, &call);
  else
    call.is_plain = call.is_variadic;
  return build_call(r, &call);
}

LLVMValueRef read_extended(Importer *r) {
  enum { SET, NUMBER_IN_SET, FIRST };
  const char *set = spirv_string(spirv_definition(&r->module, word_at(r, SET)), 0);
  const GrammarEntry *entry = grammar_by_value(&grammar_opencl, word_at(r, NUMBER_IN_SET));
  if (strcmp(set, "OpenCL.std") != 0 || !entry)
    reject(r, "instruction %u of the set '%.80s' is not supported", word_at(r, NUMBER_IN_SET), set);
  unsigned count = r->at.count - FIRST;
  Argument *arguments = arena_array(&r->unit->scratch, Argument, count);
  for (unsigned i = 0; i < count; i++) {
    const GrammarOperand *operand = operand_for_value(entry, i);
    expect(r, operand);
    arguments[i] =
        is_id_operand(operand) ? argument_at(r, FIRST + i) : int_argument(r, word_at(r, FIRST + i));
  }
  return call_extended(r, entry->value, type_of_result(r), arguments, count);
}

LLVMValueRef call_work_item(Importer *r, SpvBuiltIn variable, LLVMTypeRef type, LLVMValueRef lane) {
  const GrammarEntry *entry = grammar_by_value(&grammar_builtins, variable);
  if (!entry)
    reject(r, "the builtin variable %u is not in the grammar that Sprig was built with", variable);
  const Match *match =
      r->request->spelling == SPELL_FRIENDLY ? NULL : rows_for(r, MEANS_VARIABLE, variable);
  Call call = {match ? match->row->name : text(r, "__spirv_BuiltIn%s", entry->name), type,
               .effects = IS_PURE};
  if (lane)
    pass_argument(r, &call, (Argument){lane, .is_unsigned = match});
  return build_call(r, &call);
}

// OpenCL C's bits: 0 is CLK_NORMALIZED_COORDS_TRUE, 1 to 3 are the addressing mode, and 4 and 5
// are CLK_FILTER_NEAREST and CLK_FILTER_LINEAR.
LLVMValueRef call_sampler(Importer *r) {
  uint32_t addressing = word_at(r, 0), is_normalized = word_at(r, 1), is_linear = word_at(r, 2);
  if (addressing > SpvSamplerAddressingModeRepeatMirrored || is_normalized > 1 || is_linear > 1)
    reject(r, "there is no such sampler");
  return call_with(
      r, (Call){"__translate_sampler_initializer", type_of_result(r), IS_PURE, .is_plain = true},
      WITH(int_argument(r, is_normalized | addressing << 1 | 16 << is_linear)));
}

static Argument friendly_argument(Importer *r, unsigned index) {
  const Entry *entry = entry_of(r, word_at(r, index));
  if (entry->kind == KIND_TYPE) { // a value stands for its type
    const Type *type = sized_type(r, word_at(r, index));
    return (Argument){LLVMGetPoison(type->llvm), .handle = handle_of(r, type)};
  }
  if (spirv_definition(&r->module, word_at(r, index)).op == SpvOpFunction)
    return (Argument){.value = function_named(r, word_at(r, index))};
  return argument_at(r, index);
}

// Whether the operands of an instruction with this name are unsigned, as in AtomicUMin.
static bool names_unsigned(const char *name) {
  return strstr(name, "UMin") || strstr(name, "UMax") || strstr(name, "UTo") ||
         starts_with(name, "UConvert") || starts_with(name, "UDot");
}

static const char *friendly_name(Importer *r, LLVMTypeRef result) {
  const char *name = r->at.entry->name, *suffix = "";
  if (strstr(name, "Convert") || strstr(name, "DotAcc") || strstr(name, "BlockRead") ||
      starts_with(name, "Image") || r->at.op == SpvOpReadClockKHR)
    suffix = result_suffix(
        r, result, strstr(name, "ToU") || starts_with(name, "UConvert") || has_unsigned_texels(r));
  return text(r, "__spirv_%s%s%s", name, suffix, conversion_suffix(r));
}

static LLVMValueRef call_friendly(Importer *r) {
  const GrammarEntry *entry = r->at.entry;
  if (entry->has_result && !entry->has_type)
    reject(r, "it is not supported here");
  for (unsigned i = 0; i < entry->operand_count; i++)
    if (entry->operands[i].kind == OPERAND_STRING)
      reject(r, "it is not supported");
  bool is_pure = r->at.op >= SpvOpConvertFToU && r->at.op <= SpvOpBitCount;
  Call call = {friendly_name(r, type_of_result(r)), type_of_result(r),
               .effects = is_pure || r->at.op == SpvOpSampledImage ? IS_PURE : IS_CONVERGENT};
  bool *is_id = arena_array(&r->unit->scratch, bool, r->at.count);
  spirv_find_ids(&r->module, r->at, is_id);
  bool is_unsigned = names_unsigned(entry->name) || has_unsigned_texels(r);
  for (unsigned i = 0; i < r->at.count; i++) {
    Argument argument = is_id[i] ? friendly_argument(r, i) : int_argument(r, word_at(r, i));
    // Scopes, semantics and coordinates keep their sign.
    bool is_data = r->at.op == SpvOpImageWrite
                       ? i == 2
                       : i + 1 == required_operands(entry) || argument.pointee;
    argument.is_unsigned = is_unsigned && is_data && !starts_with(entry->name, "ImageRead") &&
                           r->at.op != SpvOpImageSampleExplicitLod;
    pass_argument(r, &call, argument);
  }
  return build_call(r, &call);
}

// Sprig takes __spirv_<Op> to ask for that very instruction. By their names in OpenCL C it expands
// these where the target lacks them, or has them with other rules.
static bool prefers_opencl(Importer *r) {
  SpvOp op = r->at.op;
  if (r->request->spelling != SPELL_FRIENDLY)
    return true;
  return r->request->is_for_sprig &&
         (op == SpvOpDot || (op >= SpvOpBitFieldInsert && op <= SpvOpBitFieldUExtract) ||
          (op >= SpvOpSDot && op <= SpvOpSUDotAccSat));
}

LLVMValueRef read_as_call(Importer *r) {
  note_signless_texels(r);
  LLVMValueRef value = prefers_opencl(r) ? call_opencl(r) : NULL;
  if (value)
    return value;
  value = call_friendly(r);
  // OpenCL C's functions take the image and the sampler apart.
  return r->at.op == SpvOpSampledImage ? speculate(r, value) : value;
}
