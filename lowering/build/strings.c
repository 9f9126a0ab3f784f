#include "lowering/build/strings.h"

#include "analysis/cache.h"
#include "lowering/build/calls.h"
#include "lowering/build/outline.h"
#include "lowering/build/values.h"
#include "utils/llvm/extras.h"

enum { SHORT_SEARCH = 64 };

// Which pointers flow where, in the module's order. The keys are a parameter for its arguments, a
// function for what it returns, and a pointer type for what is in memory.
typedef struct Flows {
  Arena *arena;
  Map sources; // key -> Values
} Flows;

static void add_flow(Flows *flows, const void *key, LLVMValueRef value) {
  if (!is_pointer(LLVMTypeOf(value)))
    return;
  Values *sources = map_get(&flows->sources, key);
  if (!sources)
    map_put(flows->arena, &flows->sources, key, sources = arena_new(flows->arena, Values));
  vec_push(flows->arena, sources, value);
}

static void add_contents(Flows *flows, LLVMValueRef whole) {
  Values pending = {0};
  for (LLVMValueRef value = whole; value; value = pending.count ? vec_pop(&pending) : NULL) {
    add_flow(flows, LLVMTypeOf(value), value);
    if (LLVMIsAConstantStruct(value) || LLVMIsAConstantArray(value) || LLVMIsAConstantVector(value))
      for (unsigned i = (unsigned)LLVMGetNumOperands(value); i--;)
        vec_push(flows->arena, &pending, operand(value, i));
  }
}

static void add_instruction(Flows *flows, LLVMValueRef instruction) {
  bool keeps = LLVMIsAInsertValueInst(instruction) || LLVMIsAInsertElementInst(instruction);
  for (unsigned i = (unsigned)LLVMGetNumOperands(instruction); i--;)
    if (keeps || !is_pointer(LLVMTypeOf(operand(instruction, i))))
      add_contents(flows, operand(instruction, i));
  if (LLVMIsAStoreInst(instruction) && is_pointer(LLVMTypeOf(operand(instruction, 0)))) {
    add_contents(flows, operand(instruction, 0));
  } else if (LLVMIsAReturnInst(instruction) && LLVMGetNumOperands(instruction)) {
    add_flow(flows, function_of(instruction), operand(instruction, 0));
  } else if (LLVMIsACallInst(instruction) && LLVMIsAFunction(LLVMGetCalledValue(instruction))) {
    LLVMValueRef parameter = LLVMGetFirstParam(LLVMGetCalledValue(instruction));
    for (unsigned i = 0; parameter && i < LLVMGetNumArgOperands(instruction); i++) {
      add_flow(flows, parameter, operand(instruction, i));
      parameter = LLVMGetNextParam(parameter);
    }
  }
}

static void *find_flows(Unit *unit, Arena *arena, LLVMValueRef none) {
  (void)none;
  Flows *flows = arena_new(arena, Flows);
  flows->arena = arena;
  each_global(global, unit->module)
    add_contents(flows, LLVMGetInitializer(global));
  each_function(function, unit->module)
    each_block(block, function)
      each_instruction(instruction, block)
        add_instruction(flows, instruction);
  return flows;
}

static const Analysis flows_analysis = {.name = "pointer-flows",
                                        .whole_module = true,
                                        .reads = ASPECT_INSTRUCTIONS,
                                        .compute = find_flows};

static Values flows_to(Unit *unit, const void *key) {
  const Flows *flows = analysis_get(unit, &flows_analysis, NULL);
  const Values *sources = map_get(&flows->sources, key);
  return sources ? *sources : (Values){0};
}

// What `pointer` is a copy of; none if that is not known.
static Values sources_of(Unit *unit, LLVMValueRef pointer, bool reads_memory) {
  if (LLVMIsAArgument(pointer) && !llvm_has_address_taken(LLVMGetParamParent(pointer)))
    return flows_to(unit, pointer);
  if (LLVMIsACallInst(pointer))
    return flows_to(unit, LLVMGetCalledValue(pointer));
  if (LLVMIsALoadInst(pointer) && reads_memory)
    return flows_to(unit, LLVMTypeOf(pointer));
  Values sources = {0};
  if (LLVMIsAPHINode(pointer) || LLVMIsASelectInst(pointer) || LLVMIsAFreezeInst(pointer) ||
      LLVMIsAAddrSpaceCastInst(pointer) || LLVMIsABitCastInst(pointer))
    for (int i = LLVMIsASelectInst(pointer) != NULL; i < LLVMGetNumOperands(pointer); i++)
      vec_push(&unit->scratch, &sources, operand(pointer, (unsigned)i));
  return sources;
}

static bool add_literal(Unit *unit, Literals *literals, LLVMValueRef pointer) {
  size_t length;
  const char *text = llvm_constant_string(pointer, &length);
  if (text)
    vec_push(&unit->scratch, literals, (Literal){pointer, arena_text(&unit->arena, text, length)});
  return text;
}

// With `is_too_long` the search is a short one, and says whether it gave up for that reason.
static Literals literals_behind(Unit *unit, LLVMValueRef pointer, bool is_format,
                                bool *is_too_long) {
  Literals literals = {0};
  if (add_literal(unit, &literals, pointer))
    return literals;
  Values found = {0};
  Map seen = {0};
  vec_push(&unit->scratch, &found, pointer);
  for (uint32_t next = 0; next < found.count; next++) {
    pointer = found.items[next];
    bool is_null = LLVMIsAConstant(pointer) && LLVMIsNull(llvm_strip_casts(pointer));
    if (is_null && !is_format)
      vec_push(&unit->scratch, &literals, (Literal){pointer, "(null)"});
    if (is_null || LLVMIsUndef(pointer) ||
        (LLVMIsAConstant(pointer) && add_literal(unit, &literals, pointer)))
      continue;
    Values sources = sources_of(unit, pointer, is_format);
    if (is_too_long)
      *is_too_long = found.count + sources.count > SHORT_SEARCH;
    if (!sources.count || (is_too_long && *is_too_long))
      return (Literals){0};
    vec_each(source, &sources)
      if (!map_entry(&unit->scratch, &seen, (uintptr_t)*source)->number++)
        vec_push(&unit->scratch, &found, *source);
  }
  return literals;
}

Literals strings_behind(Unit *unit, LLVMValueRef pointer) {
  return literals_behind(unit, pointer, false, &(bool){false});
}

Literals formats_behind(Unit *unit, LLVMValueRef pointer) {
  return literals_behind(unit, pointer, true, NULL);
}

// On Vulkan a float is printed as it is, which needs no doubles.
static void undo_promotions(LLVMValueRef call) {
  for (unsigned i = LLVMCountParamTypes(LLVMGetCalledFunctionType(call));
       i < LLVMGetNumArgOperands(call); i++)
    if (LLVMIsAFPExtInst(operand(call, i)) && !is_vector(LLVMTypeOf(operand(call, i))))
      LLVMSetOperand(call, i, operand(operand(call, i), 0));
}

LLVMValueRef build_shared_print(Unit *unit, LLVMValueRef call, const char *name) {
  bool has_many = false;
  if (!LLVMIsAConstant(operand(call, 0)) && !LLVMGetNumOperandBundles(call))
    literals_behind(unit, operand(call, 0), true, &has_many);
  if (!has_many)
    return NULL;
  if (unit->target.api == API_VULKAN)
    undo_promotions(call);
  Values arguments = arguments_of(unit, call);
  LLVMValueRef printer =
      declare_overload(unit, name, signature_of_values(unit, LLVMTypeOf(call), arguments));
  if (LLVMIsDeclaration(printer))
    outline_into(unit, printer, call);
  build_before(unit, call);
  return build_direct_call(unit, printer, arguments);
}

LLVMValueRef build_is_literal(Unit *unit, LLVMValueRef pointer, const Literal *literal) {
  return build_icmp(unit, LLVMIntEQ, pointer,
                    LLVMConstPointerCast(literal->address, LLVMTypeOf(pointer)));
}

LLVMValueRef build_for_literal(Unit *unit, LLVMValueRef pointer, const Literals *literals,
                               LLVMValueRef (*stand_in)(Unit *unit, const char *text)) {
  LLVMValueRef chosen = NULL;
  vec_each(literal, literals) {
    LLVMValueRef own = stand_in(unit, literal->text);
    chosen =
        chosen ? build_select(unit, build_is_literal(unit, pointer, literal), own, chosen) : own;
  }
  return chosen;
}

bool is_printf(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->form == FORM_EXTENDED && callee->extended == OpenCLstd_Printf;
}

Conversion next_conversion(const char *format) {
  for (const char *start; (start = strchr(format, '%'));) {
    const char *letter = start + 1 + strspn(start + 1, "-+ #.0123456789*vhlzjtL");
    unsigned stars = 0;
    for (const char *at = start; at < letter; at++)
      stars += *at == '*';
    format = letter + (*letter != '\0');
    if (*letter != '%')
      return (Conversion){start, format, *letter, stars};
  }
  format += strlen(format);
  return (Conversion){format, format, 0, 0};
}

unsigned misfit_in(LLVMValueRef call, const char *format) {
  Conversion conversion = next_conversion(format);
  for (unsigned i = 1; i < LLVMGetNumArgOperands(call); i++) {
    LLVMTypeRef type = LLVMTypeOf(operand(call, i)), scalar = scalar_of(type);
    bool is_number = is_float(scalar) || is_integer(scalar);
    if (conversion.stars ? !is_integer(type)
                         : !is_pointer(type) && (conversion.letter == 's' || !is_number))
      return i;
    if (!conversion.stars--)
      conversion = next_conversion(conversion.end);
  }
  return 0;
}
