#include "runtime/reflection.h"

enum { SET, NUMBER, FIRST_OPERAND }; // of an OpExtInst

typedef struct {
  const Code *code;
  const uint32_t *next, *end;
} Operands;

static Error take_id(Operands *operands, uint32_t *id) {
  if (operands->next == operands->end)
    return malformed(operands->code, "an instruction lacks an operand");
  *id = *operands->next++;
  return NULL;
}

static Error take_definition(Operands *operands, SpvOp opcode, SpirvInstruction *definition) {
  uint32_t id = 0;
  TRY(take_id(operands, &id));
  return find_definition(operands->code, id, opcode, definition);
}

static Error take_number(Operands *operands, uint32_t *number) {
  TRY(take_id(operands, number));
  return find_constant(operands->code, *number, number);
}

static Error take_text(Operands *operands, const char **text) {
  SpirvInstruction string;
  TRY(take_definition(operands, SpvOpString, &string));
  *text = spirv_string(string, 0);
  return NULL;
}

static Operands operands_of(const Code *code, SpirvInstruction instruction) {
  return (Operands){code, instruction.operands + FIRST_OPERAND,
                    instruction.operands + instruction.count};
}

// Gives the operands of the reflection instruction that the next operand names.
static Error take_instruction(Operands *operands, Operands *inner) {
  SpirvInstruction instruction;
  TRY(take_definition(operands, SpvOpExtInst, &instruction));
  *inner = operands_of(operands->code, instruction);
  return NULL;
}

static Error read_field(Fact *fact, ResourceField field, Operands *operands) {
  uint32_t *const members[FIELD_SIZES + 1] = {
      [FIELD_ORDINAL] = &fact->ordinal,   [FIELD_SET] = &fact->set,
      [FIELD_BINDING] = &fact->binding,   [FIELD_OFFSET] = &fact->offset,
      [FIELD_SIZE] = &fact->size,         [FIELD_ELEMENT_SIZE] = &fact->size,
      [FIELD_REQUIRED_SIZE] = &fact->size};
  if (members[field])
    return take_number(operands, members[field]);
  if (field == FIELD_NAME || field == FIELD_TEXT || field == FIELD_DATA)
    return take_text(operands, &fact->text);
  if (field != FIELD_SIZES)
    for (int i = field == FIELD_SPEC_IDS || field == FIELD_GROUP_SIZE ? DIMENSIONS : 1; i--;)
      TRY(take_number(operands, &fact->numbers[fact->number_count++]));
  return NULL;
}

static Error read_kernel(Fact *fact, Operands *operands) {
  TRY(take_id(operands, &fact->function));
  TRY(take_text(operands, &fact->text));
  while (fact->number_count < 2 && operands->next < operands->end)
    TRY(take_number(operands, &fact->numbers[fact->number_count++]));
  return NULL;
}

static Error add_fact(Reflection *all, Operands operands, ResourceKind kind) {
  Fact fact = {.kind = kind};
  const ResourceFormat *format = resource_format(kind);
  if (kind == RESOURCE(Kernel)) {
    TRY(read_kernel(&fact, &operands));
  } else if (format && format->is_per_kernel) {
    Operands kernel;
    TRY(take_instruction(&operands, &kernel));
    TRY(take_id(&kernel, &fact.function));
  }
  for (size_t i = 0; format && format->fields[i]; i++)
    TRY(read_field(&fact, format->fields[i], &operands));
  fact.more = operands.next;
  fact.more_count = (size_t)(operands.end - operands.next);
  return APPEND(all->facts, all->count, fact);
}

// Of any version.
static bool is_set(SpirvInstruction set, const char *name) {
  return strncmp(spirv_string(set, 0), name, (size_t)(strrchr(name, '.') - name) + 1) == 0;
}

Error read_reflection(const Code *code, Reflection *all) {
  each_spirv_op(at, &code->spirv, SpvOpExtInst) {
    SpirvInstruction set;
    TRY(find_definition(code, at.operands[SET], SpvOpExtInstImport, &set));
    bool is_ours = is_set(set, SPRIG_REFLECTION);
    if (is_ours || is_set(set, CLSPV_REFLECTION))
      TRY(add_fact(all, operands_of(code, at),
                   (is_ours ? SPRIG_RESOURCES : 0) + at.operands[NUMBER]));
  }
  return NULL;
}

Error read_argument_info(const Code *code, const Fact *fact, const char **name, const char **type) {
  *name = *type = "";
  if (!fact->more_count)
    return NULL;
  Operands info;
  TRY(take_instruction(&(Operands){code, fact->more, fact->more + 1}, &info));
  TRY(take_text(&info, name));
  return info.next < info.end ? take_text(&info, type) : NULL;
}

Error usual_layout(const SprigLaunch *launch, Reflection *usual) {
  TRY(APPEND(usual->facts, usual->count,
             (Fact){RESOURCE(SpecConstantWorkgroupSize), .numbers = {0, 1, 2}, .number_count = 3}));
  uint32_t binding = 0, end = 0;
  for (uint32_t i = 0; i < launch->argument_count; i++) {
    const SprigArgument *argument = &launch->arguments[i];
    Fact fact = {RESOURCE(ArgumentStorageBuffer), .ordinal = i};
    if (argument->kind == SPRIG_ARGUMENT_VALUE) {
      fact.kind = RESOURCE(ArgumentPodPushConstant);
      if (!argument->size)
        return INVALID("argument %u cannot be empty", i);
      fact.size = (uint32_t)smaller(argument->size, UINT16_MAX);
      fact.offset = (uint32_t)round_up(end, fact.size);
      end = fact.offset + fact.size;
    } else if (argument->kind == SPRIG_ARGUMENT_BUFFER ||
               argument->kind == SPRIG_ARGUMENT_ADDRESS) {
      fact.binding = binding++;
    } else {
      return INVALID(
          "local memory, an image or a sampler as an argument needs a module with reflection");
    }
    TRY(APPEND(usual->facts, usual->count, fact));
  }
  return NULL;
}

const Fact *find_fact(const Reflection *reflection, uint32_t kind) {
  each_fact(fact, reflection) if (fact->kind == kind) return fact;
  return NULL;
}
