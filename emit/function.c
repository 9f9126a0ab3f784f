// A function: its signature, its variables, then its blocks.
#include "analysis/cfg.h"
#include "analysis/needs.h"
#include "analysis/regions.h"
#include "emit/debug/debug.h"
#include "emit/emitter.h"
#include "emit/explain.h"

Id function_id(Emitter *e, LLVMValueRef function) {
  MapValue *id = map_entry(&e->module.arena, &e->constants, (uintptr_t)function);
  if (!id->number)
    id->number = module_new_id(&e->module);
  return (Id)id->number;
}

Id signature_id(Emitter *e, LLVMValueRef function) {
  unsigned count = LLVMCountParams(function);
  if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))
    return refuse(e, "SPIR-V has no variadic functions");
  if (count > e->unit->target.max_parameters)
    return refuse(
        e, "%u parameters pass the limit of %u; if the driver takes more, give --max-parameters",
        count, e->unit->target.max_parameters);
  Id *parts = arena_array(&e->unit->scratch, Id, 1 + count);
  parts[0] = full_type_id(e, result_type(e, function));
  for (unsigned i = 0; i < count; i++)
    parts[1 + i] = full_type_id(e, inferred_type(e, LLVMGetParam(function, i)));
  return module_intern(&e->module, SpvOpTypeFunction, 0, (Operands){parts, 1 + count});
}

static void emit_signature(Emitter *e, LLVMValueRef function) {
  Id id = function_id(e, function);
  module_write(&e->module, &e->body.words, SpvOpFunction, full_type_id(e, result_type(e, function)),
               id, OPERANDS(function_control(e, function), signature_id(e, function)));
  module_name(&e->module, id, name_of(function));
  decorate_linkage(e, function, id);
  if (e->api->decorate_parameter)
    e->api->decorate_parameter(e, function, LLVMAttributeReturnIndex, id);
  for (unsigned i = 0, count = LLVMCountParams(function); i < count; i++) {
    LLVMValueRef parameter = LLVMGetParam(function, i);
    const Pointee *type = inferred_type(e, parameter);
    Id parameter_id = emit_value(e, SpvOpFunctionParameter, full_type_id(e, type), NO_OPERANDS);
    define_typed(e, parameter, parameter_id, type);
    if (e->api->decorate_parameter)
      e->api->decorate_parameter(e, function, i + 1, parameter_id);
  }
}

// A specialization constant may give an array its length.
static Id emit_specialized_array(Emitter *e, LLVMValueRef alloca) {
  LLVMValueRef count = LLVMGetOperand(alloca, 0);
  emit_instruction(e, count, LLVMCall); // which writes nothing into the body
  Id element = full_type_id(e, pointee_of(e->types, alloca));
  Id array = module_intern(&e->module, SpvOpTypeArray, 0, OPERANDS(element, value_id(e, count)));
  Id pointer =
      module_intern(&e->module, SpvOpTypePointer, 0, OPERANDS(SpvStorageClassFunction, array));
  Id variable = emit_value(e, SpvOpVariable, pointer, OPERANDS(SpvStorageClassFunction));
  decorate_alignment(e, variable, LLVMGetAlignment(alloca));
  return variable;
}

static void emit_alloca(Emitter *e, LLVMValueRef alloca) {
  e->module.where = alloca;
  LLVMValueRef count = LLVMGetOperand(alloca, 0);
  if (space_of(alloca) != SPACE_FUNCTION || !LLVMIsAConstantInt(count) ||
      LLVMConstIntGetZExtValue(count) != 1)
    refuse(e, "SPIR-V has no alloca of several elements or outside address space 0");
  e->api->function_variable(e, alloca);
}

// The entry block starts with all the variables (SPIR-V, "Logical Layout of a Module").
static void emit_variables(Emitter *e, LLVMBasicBlockRef entry) {
  typedef struct {
    LLVMValueRef alloca;
    Id variable;
  } Array;
  Vec(Array) arrays = {0};
  each_instruction(alloca, entry) {
    if (LLVMIsAAllocaInst(alloca) && has_specialized_length(e->unit, alloca))
      vec_push(&e->unit->scratch, &arrays, (Array){alloca, emit_specialized_array(e, alloca)});
    else if (LLVMIsAAllocaInst(alloca))
      emit_alloca(e, alloca);
  }
  vec_each(array, &arrays) { // such an alloca is the address of its first element
    const Pointee *type = inferred_type(e, array->alloca);
    Id first = emit_value(e, SpvOpInBoundsAccessChain, full_type_id(e, type),
                          OPERANDS(array->variable, word_id(e, 0)));
    define_typed(e, array->alloca, first, type);
  }
  e->body.start = e->body.words.count;
}

// Phis come first in a block, so the casts of all of them go after the last.
static void place_phi_casts(Emitter *e, LLVMBasicBlockRef block) {
  for (LLVMValueRef phi = LLVMGetFirstInstruction(block); LLVMIsAPHINode(phi);
       phi = LLVMGetNextInstruction(phi)) {
    Pointer *pointer = map_get(&e->body.pointers, phi);
    if (pointer)
      pointer->defined_at = e->body.words.count;
  }
}

static void emit_block(Emitter *e, const Region *region, bool is_entry) {
  module_write(&e->module, &e->body.words, SpvOpLabel, 0, label_id(e, region->block), NO_OPERANDS);
  if (is_entry)
    emit_variables(e, region->block);
  e->body.region = region;
  bool after_phi = false;
  each_instruction(instruction, region->block) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (after_phi && opcode != LLVMPHI)
      place_phi_casts(e, region->block);
    after_phi = opcode == LLVMPHI;
    if (e->unit->error)
      return;
    if (e->debug && !after_phi)
      debug_instruction(e, instruction);
    if (opcode != LLVMAlloca || !is_entry)
      (e->has_spec_constants ? emit_constant_if_possible : emit_instruction)(e, instruction,
                                                                             opcode);
  }
}

// A block must follow those that dominate it, which reverse postorder ensures.
static Regions blocks_in_order(Emitter *e, LLVMValueRef function) {
  if (e->unit->target.structured)
    return *regions_of(e->unit, function);
  const Cfg *cfg = cfg_of(e->unit, function);
  Regions blocks = {arena_array(&e->unit->scratch, Region, cfg->count), cfg->count, cfg->count};
  for (uint32_t i = 0; i < cfg->count; i++)
    blocks.items[i].block = cfg->blocks[i];
  mark_hinted_loops(e, function, &blocks);
  return blocks;
}

static void emit_blocks(Emitter *e, LLVMValueRef function) {
  Regions blocks = blocks_in_order(e, function);
  vec_each(region, &blocks)
    map_put_number(&e->unit->scratch, &e->body.ids, region->block, module_new_id(&e->module));
  vec_each(region, &blocks)
    emit_block(e, region, region == blocks.items);
  e->module.where = function;
  vec_each(incoming, &e->body.incoming)
    if (!e->unit->error)
      e->body.words.items[incoming->at] = value_as(e, incoming->value, incoming->type);
}

void emit_function(Emitter *e, LLVMValueRef function) {
  Body *body = &e->body;
  *body = (Body){.function = function,
                 .summary = arena_new(&e->module.arena, Summary),
                 .keeps_wrap_flags = may_keep_wrap_flags(e, function),
                 .words = {.items = body->words.items, .capacity = body->words.capacity},
                 .inserted = {.items = body->inserted.items, .capacity = body->inserted.capacity}};
  map_put(&e->module.arena, &e->summaries, function, body->summary);
  e->module.where = function;
  emit_signature(e, function);
  if (!LLVMIsDeclaration(function))
    emit_blocks(e, function);
  if (e->unit->options->report)
    note_type_capabilities(e, function);
  emit_statement(e, SpvOpFunctionEnd, NO_OPERANDS);
  finish_body(e, LLVMIsDeclaration(function) ? SECTION_DECLARATIONS : SECTION_FUNCTIONS);
  arena_reset(&e->unit->scratch);
}
