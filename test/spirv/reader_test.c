// The reader refuses truncated and damaged modules with a message, and reads nothing outside them.
// Each array that it gets ends at a page without access, so an overrun crashes in any build.
#include "spirv/reader.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SEEDS = 100000, BOUND_WORD = 3, UNKNOWN_OP = 0xFFFE };

// The sample's ids.
enum {
  OPENCL = 1,
  NOTES,
  VOID,
  INT,
  LONG,
  POINTER,
  SIGNATURE,
  ONE,
  BIG,
  SUM,
  KERNEL,
  OUT,
  ENTRY,
  LOADED,
  ABSOLUTE,
  NOTE,
  EXIT,
  PHI,
  BOUND
};

#define COUNT(...) (sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))
#define INSTRUCTION(...) COUNT(__VA_ARGS__) << SpvWordCountShift | __VA_ARGS__
#define OP(...) INSTRUCTION(SpvOp##__VA_ARGS__)
#define TEXT(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

// It has an operand of each kind that the reader treats in a way of its own.
static const uint32_t SAMPLE[] = {
    SpvMagicNumber,
    0x10000,
    0,
    BOUND,
    0,
    OP(Capability, SpvCapabilityKernel),
    OP(ExtInstImport, OPENCL, TEXT('O', 'p', 'e', 'n'), TEXT('C', 'L', '.', 's'),
       TEXT('t', 'd', 0, 0)),
    OP(ExtInstImport, NOTES, TEXT('N', 'o', 'n', 'S'), TEXT('e', 'm', 'a', 'n'),
       TEXT('t', 'i', 'c', '.'), 'X'),
    OP(MemoryModel, SpvAddressingModelPhysical64, SpvMemoryModelOpenCL),
    OP(EntryPoint, SpvExecutionModelKernel, KERNEL, 'k'),
    OP(ExecutionMode, KERNEL, SpvExecutionModeLocalSize, 1, 2, 3),
    OP(GroupMemberDecorate, ONE, INT, 0),
    OP(TypeVoid, VOID),
    OP(TypeInt, INT, 32, 0),
    OP(TypeInt, LONG, 64, 0),
    OP(TypePointer, POINTER, SpvStorageClassCrossWorkgroup, INT),
    OP(TypeFunction, SIGNATURE, VOID, POINTER),
    OP(Constant, INT, ONE, 1),
    OP(Constant, LONG, BIG, 0, 1),
    OP(SpecConstantOp, INT, SUM, SpvOpIAdd, ONE, ONE),
    OP(Function, VOID, KERNEL, 0, SIGNATURE),
    OP(FunctionParameter, POINTER, OUT),
    OP(Label, ENTRY),
    OP(Load, INT, LOADED, OUT, SpvMemoryAccessAlignedMask, 4),
    OP(ExtInst, INT, ABSOLUTE, OPENCL, 141, LOADED), // s_abs
    OP(ExtInst, VOID, NOTE, NOTES, 1, ONE),
    OP(Switch, BIG, EXIT, 1000, 1000, EXIT),
    OP(Label, EXIT),
    OP(Phi, INT, PHI, ONE, ENTRY),
    OP(Return),
    OP(FunctionEnd),
};
enum { WORDS = sizeof SAMPLE / sizeof *SAMPLE };

// Each of these is wrong as the last instruction of the sample.
static const struct {
  const char *problem;
  uint32_t words[6];
} ENDINGS[] = {
    {"an instruction has a bad length", {SpvOpNop}},
    {"an instruction lacks an operand", {OP(Label)}},
    {"an instruction lacks an operand", {OP(Store, OUT)}},
    {"an instruction lacks an operand", {OP(Store, OUT, ONE, SpvMemoryAccessAlignedMask)}},
    {"an instruction lacks an operand", {OP(Decorate, ONE, SpvDecorationSpecId)}},
    {"an instruction lacks an operand", {OP(Switch, BIG, EXIT, 1, EXIT)}},
    {"an instruction lacks an operand", {OP(Switch)}},
    {"an instruction lacks an operand", {OP(ExtInst, INT, SUM, OPENCL, 141)}},
    {"an instruction has too many operands", {OP(Return, ONE)}},
    {"an id is beyond the bound", {OP(Branch, BOUND)}},
    {"an id is beyond the bound", {OP(Branch, 0)}},
    {"an id is beyond the bound", {OP(Label, BOUND)}},
    {"an id is beyond the bound", {OP(Label, 0)}},
    {"an id is beyond the bound", {OP(Undef, BOUND, ONE)}},
    {"an id is defined twice", {OP(Label, EXIT)}},
    {"a string has no end", {OP(Extension, TEXT('a', 'b', 'c', 'd'))}},
    {"a string has no end", {OP(Extension)}},
    {"an extended instruction names no set", {OP(ExtInst, INT, SUM, ONE, 1)}},
    {"a constant has an operation that it cannot have",
     {OP(SpecConstantOp, INT, SUM, SpvOpSpecConstantOp)}},
};

// The ends of two areas of memory, each followed by a page without access.
typedef struct {
  uint32_t *words, *definitions;
} Areas;

static uint32_t *guarded_end(size_t words) {
  size_t page = (size_t)getpagesize(), size = (words * sizeof(uint32_t) + page - 1) / page * page;
  char *start = mmap(NULL, size + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  assert(start != MAP_FAILED && mprotect(start, size, PROT_READ | PROT_WRITE) == 0);
  return (uint32_t *)(start + size);
}

// Relies on all that spirv/reader.h promises of a module that it has accepted.
static void use(const SpirvModule *module) {
  size_t words = SPIRV_HEADER_WORDS;
  each_spirv_instruction(at, module) {
    words += *at.start >> SpvWordCountShift;
    assert(at.operands + at.count == module->words + words);
    assert(at.type < module->bound || !at.type);
    assert(!at.result || spirv_definition(module, at.result).start == at.start);
    if (at.op == SpvOpExtInstImport)
      assert(strlen(spirv_string(at, 0)) < at.count * sizeof(uint32_t));
    bool is_id[2 * WORDS];
    spirv_find_ids(module, at, is_id);
    for (uint32_t i = 0; i < at.count; i++)
      assert(!is_id[i] || (at.operands[i] && at.operands[i] < module->bound));
  }
  assert(words == module->count);
}

// NULL if the reader accepts the words.
static const char *problem_of(Areas areas, const uint32_t *source, size_t count) {
  uint32_t *words = memcpy(areas.words - count, source, count * sizeof *source);
  size_t needed = spirv_definitions_needed(words, count);
  uint32_t *definitions = memset(areas.definitions - needed, 0, needed * sizeof *definitions);
  SpirvModule module;
  const char *problem = spirv_read(&module, words, count, definitions);
  assert(!problem || *problem);
  if (!problem)
    use(&module);
  return problem;
}

static void expect(Areas areas, const uint32_t *words, size_t count, const char *expected) {
  const char *problem = problem_of(areas, words, count);
  bool agrees = problem && expected ? strcmp(problem, expected) == 0 : problem == expected;
  if (!agrees)
    fprintf(stderr, "expected '%s', got '%s'\n", expected ? expected : "", problem ? problem : "");
  assert(agrees);
}

// A cut between instructions leaves a shorter module, whose meaning the reader does not judge.
static void truncate_everywhere(Areas areas) {
  size_t boundary = SPIRV_HEADER_WORDS;
  for (size_t count = 0; count <= WORDS; count++) {
    if (count > boundary)
      boundary += SAMPLE[boundary] >> SpvWordCountShift;
    if (count < SPIRV_HEADER_WORDS)
      expect(areas, SAMPLE, count, "it does not start with SPIR-V's header");
    else
      expect(areas, SAMPLE, count, count == boundary ? NULL : "an instruction has a bad length");
  }
}

static void expect_with_ending(Areas areas, const uint32_t *ending, const char *expected) {
  uint32_t words[2 * WORDS];
  size_t length = *ending >> SpvWordCountShift ? *ending >> SpvWordCountShift : 1;
  memcpy(mempcpy(words, SAMPLE, sizeof SAMPLE), ending, length * sizeof *ending);
  expect(areas, words, WORDS + length, expected);
}

static void change_the_header(Areas areas) {
  uint32_t words[WORDS];
  for (size_t i = 0; i < WORDS; i++)
    words[i] = __builtin_bswap32(SAMPLE[i]);
  expect(areas, words, WORDS, NULL);
  memcpy(words, SAMPLE, sizeof SAMPLE);
  words[BOUND_WORD] = SPIRV_LARGEST_BOUND + 1;
  expect(areas, words, WORDS, "its id bound is too large");
  words[BOUND_WORD] = BOUND - 1;
  expect(areas, words, WORDS, "an id is beyond the bound");
  words[0]++;
  expect(areas, words, WORDS, "it does not start with SPIR-V's header");
}

// Each opcode, with too few operands or too many, where a read past it would leave the module.
static void end_with_every_opcode(Areas areas) {
  uint32_t words[2 * WORDS];
  memcpy(words, SAMPLE, sizeof SAMPLE);
  words[BOUND_WORD]++;
  for (size_t i = 0; i < grammar_instructions.count; i++)
    for (uint32_t length = 1; length < 8; length++)
      for (uint32_t filler = 0; filler <= BOUND; filler++) {
        const GrammarEntry *entry = &grammar_instructions.entries[i];
        words[WORDS] = length << SpvWordCountShift | entry->value;
        for (uint32_t at = 1; at < length; at++)
          words[WORDS + at] = entry->has_result && at == 1U + entry->has_type ? BOUND : filler;
        problem_of(areas, words, WORDS + length);
      }
}

static uint32_t damaged(uint32_t word, unsigned short state[3]) {
  uint32_t random = (uint32_t)jrand48(state);
  switch (nrand48(state) % 5) {
  case 0:
    return word ^ 1U << random % 32;
  case 1:
    return random % (BOUND + 2);
  case 2: // another length
    return (random % 8) << SpvWordCountShift | (word & SpvOpCodeMask);
  case 3: // another opcode
    return (word & ~SpvOpCodeMask) | random % 400;
  default:
    return random;
  }
}

static void damage_at_random(Areas areas) {
  unsigned refused = 0;
  for (unsigned seed = 0; seed < SEEDS; seed++) {
    unsigned short state[3] = {0, (unsigned short)seed, (unsigned short)(seed >> 16)};
    uint32_t words[WORDS];
    memcpy(words, SAMPLE, sizeof SAMPLE);
    for (unsigned changes = 1 + (seed % 3); changes--;) {
      uint32_t *word = &words[nrand48(state) % WORDS];
      *word = damaged(*word, state);
    }
    size_t count = seed % 4 ? WORDS : (size_t)nrand48(state) % WORDS;
    refused += problem_of(areas, words, count) != NULL;
  }
  assert(refused > SEEDS / 2 && refused < SEEDS - (SEEDS / 20)); // both outcomes are tested
}

// The words after the default label are never checked, so they must not be taken for ids.
static void define_a_selector_late(Areas areas) {
  const uint32_t late[] = {OP(Switch, BOUND, EXIT, 0, 1000), OP(Undef, INT, BOUND)};
  uint32_t words[WORDS + (sizeof late / sizeof *late)];
  memcpy(mempcpy(words, SAMPLE, sizeof SAMPLE), late, sizeof late);
  words[BOUND_WORD]++;
  expect(areas, words, sizeof words / sizeof *words, NULL);
}

int main(void) {
  Areas areas = {guarded_end(2 * WORDS), guarded_end(SPIRV_LARGEST_BOUND)};
  truncate_everywhere(areas);
  change_the_header(areas);
  for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++)
    expect_with_ending(areas, ENDINGS[i].words, ENDINGS[i].problem);
  expect_with_ending(areas, (uint32_t[]){INSTRUCTION(UNKNOWN_OP, BOUND)}, NULL);
  define_a_selector_late(areas);
  end_with_every_opcode(areas);
  damage_at_random(areas);
}
