#include "runtime/reflection.h"

#include <string.h>

enum { SET, NUMBER, FIRST_OPERAND }; // of an OpExtInst

typedef struct {
  const Module *module;
  const uint32_t *next, *end;
} Operands;

static uint32_t take_id(Operands *operands) {
  if (operands->next == operands->end)
    fail("%s is malformed: an instruction lacks an operand", operands->module->name);
  return *operands->next++;
}

static uint32_t take_number(Operands *operands) {
  return constant_of(operands->module, take_id(operands));
}

static const char *take_text(Operands *operands) {
  return spirv_string(definition_of(operands->module, take_id(operands), SpvOpString), 0);
}

static Operands operands_of(const Module *module, SpirvInstruction instruction) {
  return (Operands){module, instruction.operands + FIRST_OPERAND,
                    instruction.operands + instruction.count};
}

static void read_field(Fact *fact, ResourceField field, Operands *operands) {
  uint32_t *const members[FIELD_SIZES + 1] = {
      [FIELD_ORDINAL] = &fact->ordinal,   [FIELD_SET] = &fact->set,
      [FIELD_BINDING] = &fact->binding,   [FIELD_OFFSET] = &fact->offset,
      [FIELD_SIZE] = &fact->size,         [FIELD_ELEMENT_SIZE] = &fact->size,
      [FIELD_REQUIRED_SIZE] = &fact->size};
  if (members[field])
    *members[field] = take_number(operands);
  else if (field == FIELD_NAME || field == FIELD_TEXT || field == FIELD_DATA)
    fact->text = take_text(operands);
  else if (field != FIELD_SIZES)
    for (int i = field == FIELD_SPEC_IDS || field == FIELD_GROUP_SIZE ? DIMENSIONS : 1; i--;)
      fact->numbers[fact->number_count++] = take_number(operands);
}

static Fact read_fact(const Module *module, SpirvInstruction instruction, ResourceKind first_kind) {
  Fact fact = {.kind = first_kind + instruction.operands[NUMBER]};
  Operands operands = operands_of(module, instruction);
  const ResourceFormat *format = resource_format(fact.kind);
  if (fact.kind == RESOURCE(Kernel)) {
    fact.function = take_id(&operands);
    fact.text = take_text(&operands);
    if (operands.next < operands.end)
      fact.numbers[fact.number_count++] = take_number(&operands);
  } else if (format && format->is_per_kernel) {
    Operands kernel = operands_of(module, definition_of(module, take_id(&operands), SpvOpExtInst));
    fact.function = take_id(&kernel);
  }
  for (size_t i = 0; format && format->fields[i]; i++)
    read_field(&fact, format->fields[i], &operands);
  fact.more = operands.next;
  fact.more_count = (size_t)(operands.end - operands.next);
  return fact;
}

// Of any version.
static bool is_in_set(const Module *module, SpirvInstruction instruction, const char *name) {
  SpirvInstruction set = definition_of(module, instruction.operands[SET], SpvOpExtInstImport);
  return strncmp(spirv_string(set, 0), name, (size_t)(strrchr(name, '.') - name) + 1) == 0;
}

Reflection read_reflection(const Module *module) {
  Reflection all = {0};
  each_spirv_op(at, &module->spirv, SpvOpExtInst) {
    if (is_in_set(module, at, CLSPV_REFLECTION))
      *APPEND(all.facts, all.count) = read_fact(module, at, 0);
    else if (is_in_set(module, at, SPRIG_REFLECTION))
      *APPEND(all.facts, all.count) = read_fact(module, at, SPRIG_RESOURCES);
  }
  return all;
}

static Reflection usual_layout(const Launch *launch) {
  Reflection usual = {0};
  *APPEND(usual.facts, usual.count) =
      (Fact){.kind = RESOURCE(SpecConstantWorkgroupSize), .numbers = {0, 1, 2}, .number_count = 3};
  uint32_t binding = 0;
  uint32_t offset = 0;
  for (uint32_t i = 0; i < launch->argument_count; i++) {
    const Argument *argument = &launch->arguments[i];
    Fact *fact = APPEND(usual.facts, usual.count);
    fact->ordinal = i;
    if (argument->kind != ARGUMENT_VALUE && argument->kind != ARGUMENT_BUFFER)
      fail("local memory, an image or a sampler as an argument needs a module with reflection");
    if (argument->kind == ARGUMENT_BUFFER) {
      fact->kind = RESOURCE(ArgumentStorageBuffer);
      fact->binding = binding++;
      continue;
    }
    fact->kind = RESOURCE(ArgumentPodPushConstant);
    fact->size = (uint32_t)argument->bytes.size;
    fact->offset = (offset + fact->size - 1) / fact->size * fact->size;
    offset = fact->offset + fact->size;
  }
  return usual;
}

Reflection launch_facts(const Reflection *all, const EntryPoint *kernel, const Launch *launch) {
  if (!all->count)
    return usual_layout(launch);
  Reflection chosen = {0};
  for (size_t i = 0; i < all->count; i++)
    if (!all->facts[i].function || all->facts[i].function == kernel->function)
      *APPEND(chosen.facts, chosen.count) = all->facts[i];
  return chosen;
}

const Fact *find_fact(const Reflection *reflection, uint32_t kind) {
  for (size_t i = 0; i < reflection->count; i++)
    if (reflection->facts[i].kind == kind)
      return &reflection->facts[i];
  return NULL;
}

const Fact *find_variable(const Reflection *reflection, const Variable *variable) {
  for (size_t i = 0; i < reflection->count; i++) {
    const Fact *fact = &reflection->facts[i];
    if (fact->kind != RESOURCE_VARIABLE || strcmp(fact->text, variable->name) != 0)
      continue;
    if (variable->value.size > fact->size)
      fail("'%s' has %u bytes, not %zu", variable->name, fact->size, variable->value.size);
    return fact;
  }
  fail("the module has no variable '%s' that a host can set", variable->name);
}
