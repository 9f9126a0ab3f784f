#include "spirv/reader.h"

#include <string.h>

enum { BOUND_WORD = 3 };

static uint32_t length_of(const uint32_t *start) { return *start >> SpvWordCountShift; }

// The instruction is long enough for its type and result.
static SpirvInstruction instruction_at(const uint32_t *start) {
  SpirvInstruction found = {start, .op = (SpvOp)(*start & SpvOpCodeMask), .operands = start + 1};
  found.entry = grammar_by_value(&grammar_instructions, found.op);
  if (found.entry && found.entry->has_type)
    found.type = *found.operands++;
  if (found.entry && found.entry->has_result)
    found.result = *found.operands++;
  found.count = (uint32_t)(start + length_of(start) - found.operands);
  return found;
}

SpirvInstruction spirv_next(const SpirvModule *module, SpirvInstruction previous) {
  const uint32_t *start = previous.start ? previous.start + length_of(previous.start)
                                         : module->words + SPIRV_HEADER_WORDS;
  return start < module->words + module->count ? instruction_at(start) : (SpirvInstruction){0};
}

SpirvInstruction spirv_definition(const SpirvModule *module, uint32_t id) {
  uint32_t at = id < module->bound ? module->definitions[id] : 0;
  return at ? instruction_at(module->words + at) : (SpirvInstruction){0};
}

// A walk over one instruction's operands, by the grammar.
typedef struct Walk {
  const SpirvModule *module;
  SpirvInstruction instruction;
  uint32_t next;
  bool *is_id;  // may be NULL
  bool is_open; // it has met something newer than the grammar, whose operands are unknown
  const char *problem;
} Walk;

static bool has_more(const Walk *walk) {
  return !walk->problem && walk->next < walk->instruction.count;
}

static uint32_t take_word(Walk *walk, bool is_id) {
  if (!has_more(walk)) {
    walk->problem = walk->problem ? walk->problem : "an instruction lacks an operand";
    return 0;
  }
  if (walk->is_id)
    walk->is_id[walk->next] = is_id;
  uint32_t word = walk->instruction.operands[walk->next++];
  if (is_id && (!word || word >= walk->module->bound))
    walk->problem = "an id is beyond the bound";
  return word;
}

static void take_rest(Walk *walk, bool are_ids) {
  while (has_more(walk))
    take_word(walk, are_ids);
}

static void take_string(Walk *walk) {
  enum { LAST_BYTE = 24 }; // padding is zeros, so a string ends in the word whose last byte is one
  while (has_more(walk))
    if (!(take_word(walk, false) >> LAST_BYTE))
      return;
  walk->problem = walk->problem ? walk->problem : "a string has no end";
}

// spirv_read checks an instruction before it has seen later definitions. Every later walk must
// ignore them too, or it would take unchecked words for ids.
static SpirvInstruction earlier_definition(const Walk *walk, uint32_t id) {
  SpirvInstruction found = spirv_definition(walk->module, id);
  return found.start && found.start < walk->instruction.start ? found : (SpirvInstruction){0};
}

static void take_case(Walk *walk) {
  SpirvInstruction selector = earlier_definition(walk, walk->instruction.operands[0]);
  SpirvInstruction type = earlier_definition(walk, selector.type);
  if (type.op != SpvOpTypeInt) {
    take_rest(walk, false);
    return;
  }
  for (uint32_t left = type.operands[0]; left > 32 && has_more(walk); left -= 32)
    take_word(walk, false);
  take_word(walk, false);
  take_word(walk, true);
}

static void take_operands(Walk *walk, const GrammarEntry *entry);

static void take_extended(Walk *walk) {
  SpirvInstruction set = spirv_definition(walk->module, walk->instruction.operands[0]);
  uint32_t number = take_word(walk, false);
  const char *name = set.op == SpvOpExtInstImport ? spirv_string(set, 0) : NULL;
  if (!name)
    walk->problem = "an extended instruction names no set";
  else if (strcmp(name, "OpenCL.std") == 0)
    take_operands(walk, grammar_by_value(&grammar_opencl, number));
  else if (strcmp(name, "GLSL.std.450") == 0)
    take_operands(walk, grammar_by_value(&grammar_glsl, number));
  else // SPV_KHR_non_semantic_info: such a set takes only ids
    take_rest(walk, strncmp(name, "NonSemantic.", strlen("NonSemantic.")) == 0);
}

// OpSpecConstantOp cannot hold an instruction that holds another, so this recursion is shallow.
static void take_opcode(Walk *walk) {
  uint32_t op = take_word(walk, false);
  if (op == SpvOpSpecConstantOp || op == SpvOpExtInst || op == SpvOpSwitch)
    walk->problem = "a constant has an operation that it cannot have";
  else
    take_operands(walk, grammar_by_value(&grammar_instructions, op));
}

static void take_operand(Walk *walk, const GrammarOperand *operand) {
  switch (operand->kind) {
  case OPERAND_STRING:
    take_string(walk);
    break;
  case OPERAND_NUMBER:
    take_word(walk, false);
    take_rest(walk, false);
    break;
  case OPERAND_ENUMERANT:
    take_operands(walk, grammar_by_value(operand->values, take_word(walk, false)));
    break;
  case OPERAND_MASK:
    for (uint32_t bits = take_word(walk, false); bits; bits &= bits - 1)
      take_operands(walk, grammar_by_value(operand->values, bits & -bits));
    break;
  case OPERAND_OPCODE:
    take_opcode(walk);
    break;
  case OPERAND_EXTENDED:
    take_extended(walk);
    break;
  case OPERAND_CASE:
    take_case(walk);
    break;
  case OPERAND_ID_AND_LITERAL:
  case OPERAND_TWO_IDS:
    take_word(walk, true);
    take_word(walk, operand->kind == OPERAND_TWO_IDS);
    break;
  default:
    take_word(walk, is_id_operand(operand));
  }
}

// Without an entry, nothing is known of what remains.
static void take_operands(Walk *walk, const GrammarEntry *entry) {
  if (!entry) {
    walk->is_id = NULL;
    walk->is_open = true;
    return;
  }
  for (unsigned i = 0; i < entry->operand_count && !walk->problem; i++) {
    const GrammarOperand *operand = &entry->operands[i];
    if (operand->occurs == OCCURS_ONCE ||
        (operand->occurs == OCCURS_MAYBE && has_more(walk) && !walk->is_open))
      take_operand(walk, operand);
    while (operand->occurs == OCCURS_REPEATEDLY && has_more(walk) && !walk->is_open)
      take_operand(walk, operand);
  }
}

void spirv_find_ids(const SpirvModule *module, SpirvInstruction instruction, bool *is_id) {
  memset(is_id, false, instruction.count);
  take_operands(&(Walk){module, instruction, .is_id = is_id}, instruction.entry);
}

static const char *read_instruction(const SpirvModule *module, size_t at, uint32_t *definitions) {
  const uint32_t *start = module->words + at;
  if (!length_of(start) || length_of(start) > module->count - at)
    return "an instruction has a bad length";
  const GrammarEntry *entry = grammar_by_value(&grammar_instructions, *start & SpvOpCodeMask);
  if (!entry)
    return NULL;
  if (length_of(start) <= (uint32_t)entry->has_type + entry->has_result)
    return "an instruction lacks an operand";
  Walk walk = {module, instruction_at(start), .next = 0};
  take_operands(&walk, entry);
  uint32_t type = walk.instruction.type, result = walk.instruction.result;
  if (walk.problem)
    return walk.problem;
  // llc 22 repeats the type of a null pointer.
  if (walk.instruction.op == SpvOpConstantNull && has_more(&walk))
    walk.next += walk.instruction.operands[0] == type;
  if (has_more(&walk) && !walk.is_open)
    return "an instruction has too many operands";
  if (type >= module->bound || result >= module->bound || (entry->has_result && !result))
    return "an id is beyond the bound";
  if (result && definitions[result])
    return "an id is defined twice";
  if (result)
    definitions[result] = (uint32_t)at;
  return NULL;
}

static bool is_swapped(const uint32_t *words) {
  return words[0] == __builtin_bswap32(SpvMagicNumber);
}

size_t spirv_definitions_needed(const uint32_t *words, size_t count) {
  if (count < SPIRV_HEADER_WORDS)
    return 0;
  uint32_t bound = is_swapped(words) ? __builtin_bswap32(words[BOUND_WORD]) : words[BOUND_WORD];
  return bound <= SPIRV_LARGEST_BOUND ? bound : 0;
}

const char *spirv_read(SpirvModule *module, uint32_t *words, size_t count, uint32_t *definitions) {
  *module = (SpirvModule){0};
  if (count < SPIRV_HEADER_WORDS || count > UINT32_MAX ||
      (words[0] != SpvMagicNumber && !is_swapped(words)))
    return "it does not start with SPIR-V's header";
  if (is_swapped(words))
    for (size_t i = 0; i < count; i++)
      words[i] = __builtin_bswap32(words[i]);
  *module = (SpirvModule){words, count, words[BOUND_WORD], definitions};
  if (module->bound > SPIRV_LARGEST_BOUND)
    return "its id bound is too large";
  for (size_t at = SPIRV_HEADER_WORDS; at < count; at += length_of(words + at)) {
    const char *problem = read_instruction(module, at, definitions);
    if (problem)
      return problem;
  }
  return NULL;
}
