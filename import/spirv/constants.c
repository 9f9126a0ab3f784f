// Constants and the module's variables.
//
// Each is built like an instruction, in a function that is thrown away afterwards. LLVM's builder
// folds most of them. One that it leaves an instruction is built again in each function that uses
// it.
#include "import/spirv/calls.h"

LLVMValueRef number_from(Importer *r, LLVMTypeRef type, const uint32_t *words, unsigned count) {
  bool is_real = is_float(type) || LLVMGetTypeKind(type) == LLVMBFloatTypeKind;
  expect(r, is_real || is_integer(type));
  unsigned width = width_of(r->unit, type);
  expect(r, count >= (width + 31) / 32);
  uint64_t *parts = arena_array(&r->unit->scratch, uint64_t, count);
  memcpy(parts, words, count * sizeof *words);
  LLVMValueRef bits = LLVMConstIntOfArbitraryPrecision(LLVMIntTypeInContext(r->unit->llvm, width),
                                                       (count + 1) / 2, parts);
  return is_real ? LLVMConstBitCast(bits, type) : bits;
}

static LLVMValueRef read_scalar(Importer *r) {
  SpvOp op = r->at.op;
  if (op == SpvOpConstant || op == SpvOpSpecConstant)
    return number_from(r, type_of_result(r), r->at.operands, r->at.count);
  return LLVMConstInt(r->unit->i1, op == SpvOpConstantTrue || op == SpvOpSpecConstantTrue, false);
}

static void list_constant(Importer *r, uint32_t id, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  unsigned width = width_of(r->unit, type);
  expect(r, width <= 64);
  if (map_entry(&r->unit->arena, &r->listed_constants, id + UINT64_C(1))->number++)
    return;
  const char *name = arena_printf(r->outcome_arena, "%c%u", is_integer(type) ? 'i' : 'f', width);
  vec_push(r->outcome_arena, &r->outcome->constants,
           (SpecConstant){id, (width + 7) / 8, name,
                          LLVMConstIntGetZExtValue(build_bits(r->unit, value))});
}

static LLVMValueRef read_spec_constant(Importer *r) {
  LLVMValueRef value = read_scalar(r);
  const Decoration *decoration = decoration_of(r, r->at.result, SpvDecorationSpecId);
  if (!decoration)
    return value;
  uint32_t id = decoration->operands[0];
  list_constant(r, id, value);
  if (!r->request->fixes_constants)
    return call_with(r, (Call){"__spirv_SpecConstant", LLVMTypeOf(value), .effects = IS_PURE},
                     WITH(int_argument(r, id), {.value = value}));
  const SpecConstant *given = map_find(&r->spec_values, id + UINT64_C(1)).pointer;
  if (!given)
    return value;
  uint64_t bits = LLVMTypeOf(value) == r->unit->i1 ? given->bits != 0 : given->bits;
  return number_from(r, type_of_result(r), (uint32_t[]){(uint32_t)bits, (uint32_t)(bits >> 32)}, 2);
}

// SPIR-V, "OpSpecConstantOp": no instruction that it allows touches memory or calls.
static void read_constant_operation(Importer *r) {
  SpvOp op = word_at(r, 0);
  const GrammarEntry *entry = grammar_by_value(&grammar_instructions, op);
  bool is_chain = entry && strstr(entry->name, "AccessChain");
  if (!entry || !entry->has_type ||
      !(is_chain || (op >= SpvOpVectorExtractDynamic && op <= SpvOpCopyObject) ||
        (op >= SpvOpConvertFToU && op <= SpvOpBitCount) ||
        (op >= SpvOpPtrEqual && op <= SpvOpPtrDiff) || op == SpvOpPtrCastToCrossWorkgroupINTEL ||
        op == SpvOpCrossWorkgroupCastToPtrINTEL))
    reject(r, "a constant cannot have the operation %u", op);
  r->at.op = op;
  r->at.entry = entry;
  r->at.operands++;
  r->at.count--;
  read_operation(r);
}

static LLVMValueRef read_function_pointer(Importer *r) {
  expect(r, is_pointer(type_of_result(r)));
  return LLVMConstPointerCast(function_named(r, word_at(r, 0)), type_of_result(r));
}

static bool read_constant(Importer *r) {
  switch (r->at.op) {
  case SpvOpConstant:
  case SpvOpConstantTrue:
  case SpvOpConstantFalse:
    define(r, read_scalar(r));
    return true;
  case SpvOpSpecConstant:
  case SpvOpSpecConstantTrue:
  case SpvOpSpecConstantFalse:
    define(r, read_spec_constant(r));
    return true;
  case SpvOpConstantComposite:
  case SpvOpSpecConstantComposite:
    define(r, build_composite(r));
    return true;
  case SpvOpConstantNull:
    define(r, LLVMConstNull(sized_type(r, r->at.type)->llvm));
    return true;
  case SpvOpConstantSampler:
    define(r, call_sampler(r));
    return true;
  case SpvOpConstantFunctionPointerINTEL:
    define(r, read_function_pointer(r));
    return true;
  case SpvOpSpecConstantOp:
    read_constant_operation(r);
    return true;
  case SpvOpUndef:
    read_operation(r);
    return true;
  default:
    return false;
  }
}

static LLVMValueRef read_variable(Importer *r) {
  uint32_t id = r->at.result;
  LLVMValueRef initializer;
  LLVMTypeRef type = variable_contents(r, &initializer)->llvm;
  AddressSpace space = LLVMGetPointerAddressSpace(type_of_result(r));
  if (initializer && !LLVMIsConstant(initializer))
    reject(r, "its initial value is no constant to LLVM%s",
           r->request->fixes_constants ? ""
                                       : "; if it depends on a specialization constant, fix "
                                         "that first with llvm-spirv -r --spec-const");
  LLVMValueRef variable = LLVMAddGlobalInAddressSpace(r->unit->module, type, "", space);
  if (!name_global(r, id, variable) && !initializer)
    initializer = space == SPACE_LOCAL ? LLVMGetUndef(type) : LLVMConstNull(type);
  LLVMSetInitializer(variable, initializer);
  LLVMSetGlobalConstant(variable,
                        space == SPACE_CONSTANT || decoration_of(r, id, SpvDecorationConstant));
  LLVMSetAlignment(variable, as_alignment(decoration_number(r, id, SpvDecorationAlignment, 0)));
  // A host may find an exported variable by its name, and change it.
  bool is_open = initializer && !has_local_linkage(variable) && space != SPACE_LOCAL &&
                 !decoration_of(r, id, SpvDecorationConstant);
  LLVMSetExternallyInitialized(variable, is_open && r->request->is_for_sprig);
  describe_variable(r, id, variable);
  return variable;
}

bool read_global(Importer *r) {
  if (r->at.op == SpvOpVariable || (unsigned)r->at.op == OP_UNTYPED_VARIABLE) {
    if (!read_builtin_access(r))
      define(r, read_variable(r));
    return true;
  }
  if (!read_constant(r))
    return false;
  Entry *entry = &r->entries[r->at.result];
  if (entry->kind == KIND_VALUE && !LLVMIsConstant(entry->value))
    entry->kind = KIND_COMPUTED;
  return true;
}

// Pushes the operands of a constant that the function has not computed yet. They come earlier in
// the module, so there is no cycle.
static bool push_missing(Importer *r, SpirvInstruction constant, Indices *stack) {
  uint32_t before = stack->count;
  bool *is_id = arena_array(&r->unit->scratch, bool, constant.count);
  spirv_find_ids(&r->module, constant, is_id);
  charge(r, 8 + constant.count);
  for (uint32_t i = 0; i < constant.count; i++) {
    const Entry *part = is_id[i] ? entry_of(r, constant.operands[i]) : NULL;
    if (part && part->kind == KIND_COMPUTED && part->function != r->body.id &&
        r->module.definitions[constant.operands[i]] < r->module.definitions[constant.result])
      vec_push(&r->unit->scratch, stack, constant.operands[i]);
  }
  return stack->count > before;
}

void compute_constant(Importer *r, uint32_t id) {
  SpirvInstruction user = r->at;
  Indices stack = {0};
  vec_push(&r->unit->scratch, &stack, id);
  build_at_top(r);
  while (stack.count) {
    r->at = in_full(r, spirv_definition(&r->module, vec_last(&stack)));
    bool is_done = r->entries[r->at.result].function == r->body.id;
    if (!is_done && push_missing(r, r->at, &stack))
      continue;
    if (!is_done)
      read_constant(r);
    stack.count--;
  }
  build_in_place(r);
  r->at = user;
}
