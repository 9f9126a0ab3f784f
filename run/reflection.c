// Decodes NonSemantic.ClspvReflection, following its grammar in SPIRV-Headers.
#include "reflection.h"

#include <string.h>

enum { SET_WORD = 3, KIND_WORD = 4, FIRST_OPERAND = 5 };

// The operands that we use, a letter each: Function, Kernel, Ordinal, Set, Binding, offset (At),
// siZe, Number and Text. Those after a question mark may be absent.
static const char *const OPERANDS[] = {
    [REFLECTED(Kernel)] = "ft?n",
    [REFLECTED(ArgumentStorageBuffer)] = "kosb",
    [REFLECTED(ArgumentUniform)] = "kosb",
    [REFLECTED(ArgumentPodStorageBuffer)] = "kosbaz",
    [REFLECTED(ArgumentPodUniform)] = "kosbaz",
    [REFLECTED(ArgumentPodPushConstant)] = "koaz",
    [REFLECTED(ArgumentSampledImage)] = "kosb",
    [REFLECTED(ArgumentStorageImage)] = "kosb",
    [REFLECTED(ArgumentSampler)] = "kosb",
    [REFLECTED(ArgumentWorkgroup)] = "konz",
    [REFLECTED(SpecConstantWorkgroupSize)] = "nnn",
    [REFLECTED(SpecConstantGlobalOffset)] = "nnn",
    [REFLECTED(SpecConstantWorkDim)] = "n",
    [REFLECTED(PushConstantGlobalOffset)] = "az",
    [REFLECTED(PushConstantEnqueuedLocalSize)] = "az",
    [REFLECTED(PushConstantGlobalSize)] = "az",
    [REFLECTED(PushConstantRegionOffset)] = "az",
    [REFLECTED(PushConstantNumWorkgroups)] = "az",
    [REFLECTED(PushConstantRegionGroupOffset)] = "az",
    [REFLECTED(ConstantDataStorageBuffer)] = "sbt",
    [REFLECTED(ConstantDataUniform)] = "sbt",
    [REFLECTED(PropertyRequiredWorkgroupSize)] = "knnn",
    [REFLECTED(SpecConstantSubgroupMaxSize)] = "n",
    [REFLECTED(ArgumentPointerPushConstant)] = "koaz",
    [REFLECTED(ArgumentPointerUniform)] = "kosbaz",
    [REFLECTED(ProgramScopeVariablesStorageBuffer)] = "sbt",
    [REFLECTED(ImageArgumentInfoChannelOrderPushConstant)] = "koaz",
    [REFLECTED(ImageArgumentInfoChannelDataTypePushConstant)] = "koaz",
    [REFLECTED(ArgumentStorageTexelBuffer)] = "kosb",
    [REFLECTED(ArgumentUniformTexelBuffer)] = "kosb",
    [REFLECTED(ConstantDataPointerPushConstant)] = "azt",
    [REFLECTED(ProgramScopeVariablePointerPushConstant)] = "azt",
    [REFLECTED(LiteralSampler)] = "sbn",
    [REFLECTED(PrintfInfo)] = "nt",
    [REFLECTED(PrintfBufferStorageBuffer)] = "sbz",
    [REFLECTED_SAMPLER_MASK] = "koaz",
    [SPRIG_BUFFER_LIMIT] = "koz",
    [SPRIG_BUFFER_IDENTITY] = "kon",
    [SPRIG_LOCAL_MEMORY] = "kz",
    [SPRIG_SUB_GROUPS] = "kzn",
    [SPRIG_VARIABLE] = "taz",
};

static uint32_t *number_field(Fact *fact, char letter) {
  switch (letter) {
  case 'o':
    return &fact->ordinal;
  case 's':
    return &fact->set;
  case 'b':
    return &fact->binding;
  case 'a':
    return &fact->offset;
  case 'z':
    return &fact->size;
  default:
    return &fact->numbers[fact->number_count++];
  }
}

static void read_operand(const Module *module, Fact *fact, char letter, uint32_t id) {
  if (letter == 'f')
    fact->function = id;
  else if (letter == 'k')
    fact->function = word_at(module, definition_of(module, id, SpvOpExtInst), FIRST_OPERAND);
  else if (letter == 't')
    fact->text = string_at(module, definition_of(module, id, SpvOpString), 2);
  else
    *number_field(fact, letter) = constant_of(module, id);
}

static Fact read_fact(const Module *module, const uint32_t *instruction, uint32_t first_kind) {
  Fact fact = {.kind = first_kind + word_at(module, instruction, KIND_WORD)};
  const char *letter = fact.kind < COUNT_OF(OPERANDS) ? OPERANDS[fact.kind] : NULL;
  uint32_t index = FIRST_OPERAND;
  for (; letter && *letter; letter++) {
    if (*letter != '?')
      read_operand(module, &fact, *letter, word_at(module, instruction, index++));
    else if (index == length_of(instruction))
      break;
  }
  fact.more = instruction + index;
  fact.more_count = length_of(instruction) - index;
  return fact;
}

static bool is_in_set(const Module *module, const uint32_t *instruction, const char *prefix) {
  const uint32_t *set =
      definition_of(module, word_at(module, instruction, SET_WORD), SpvOpExtInstImport);
  return strncmp(string_at(module, set, 2), prefix, strlen(prefix)) == 0;
}

Reflection read_reflection(const Module *module) {
  Reflection all = {0};
  for (const uint32_t *at = NULL; (at = next_instruction(module, at, SpvOpExtInst));)
    if (is_in_set(module, at, "NonSemantic.ClspvReflection."))
      *APPEND(all.facts, all.count) = read_fact(module, at, 0);
    else if (is_in_set(module, at, "NonSemantic.Sprig."))
      *APPEND(all.facts, all.count) = read_fact(module, at, SPRIG_KINDS);
  return all;
}

static Reflection usual_layout(const Launch *launch) {
  Reflection usual = {0};
  *APPEND(usual.facts, usual.count) =
      (Fact){.kind = REFLECTED(SpecConstantWorkgroupSize), .numbers = {0, 1, 2}, .number_count = 3};
  uint32_t binding = 0;
  uint32_t offset = 0;
  for (uint32_t i = 0; i < launch->argument_count; i++) {
    const Argument *argument = &launch->arguments[i];
    Fact *fact = APPEND(usual.facts, usual.count);
    fact->ordinal = i;
    if (argument->kind != ARGUMENT_VALUE && argument->kind != ARGUMENT_BUFFER)
      fail("local memory, an image or a sampler as an argument needs a module with reflection");
    if (argument->kind == ARGUMENT_BUFFER) {
      fact->kind = REFLECTED(ArgumentStorageBuffer);
      fact->binding = binding++;
      continue;
    }
    fact->kind = REFLECTED(ArgumentPodPushConstant);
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
    if (fact->kind != SPRIG_VARIABLE || strcmp(fact->text, variable->name) != 0)
      continue;
    if (variable->value.size > fact->size)
      fail("'%s' has %u bytes, not %zu", variable->name, fact->size, variable->value.size);
    return fact;
  }
  fail("the module has no variable '%s' that a host can set", variable->name);
}
