// IR for AMD's GPUs, with the triple amdgcn or spirv64-amd-amdhsa. The facts are from LLVM's "User
// Guide for AMDGPU Backend".
#include "import/amdgcn/amdgcn.h"
#include "import/dialects.h"
#include "utils/llvm/extras.h"

// Three numbers, one for each dimension, in the memory that describes a launch.
typedef struct Field {
  int64_t offset;
  unsigned size; // of each
  const char *text;
} Field;

// HSA's kernel dispatch packet, and the implicit arguments of code objects from version 5 on. Every
// work-group is whole, so the remainders are 0.
static const Field dispatch_packet[] = {{4, 2, "local_size(a)"}, {12, 4, "global_size(a)"}, {0}};
static const Field implicit_arguments[] = {{0, 4, "group_count(a)"},
                                           {12, 2, "local_size(a)"},
                                           {18, 2, "0"},
                                           {40, 8, "spirv.BuiltInGlobalOffset:z(a)"},
                                           {0}};

// NULL unless the load reads whole numbers of those fields.
static LLVMValueRef build_fields(Site *site, const Field *fields, LLVMValueRef load,
                                 int64_t offset) {
  Unit *unit = site->unit;
  LLVMTypeRef type = LLVMTypeOf(load);
  if (!is_integer(scalar_of(type)))
    return NULL;
  unsigned width = (unsigned)LLVMSizeOfTypeInBits(unit->layout, type), found = 0;
  LLVMValueRef bits = LLVMConstNull(LLVMIntTypeInContext(unit->llvm, width));
  for (const Field *field = fields; field->text; field++)
    for (int64_t i = 0; i < DIMENSIONS; i++) {
      int64_t first = 8 * (field->offset + i * field->size - offset);
      if (first < 0 || first + 8 * (int64_t)field->size > width)
        continue;
      LLVMValueRef dimension = const_integer(unit->i32, i);
      LLVMValueRef number = build_formula(site, field->text, type, (Values){&dimension, 1, 1});
      number = build_op_by(unit, LLVMShl, build_resize(unit, number, width, false), first);
      bits = build_op(unit, LLVMOr, bits, number);
      found += 8 * field->size;
    }
  return found == width ? LLVMBuildBitCast(unit->builder, bits, type, "") : NULL;
}

// The offset that a pointer has from the launch's memory, if LLVM can tell.
static bool find_offset(Site *site, LLVMValueRef pointer, int64_t *offset) {
  return llvm_base_and_offset(site->unit->module, pointer, offset) == site->call;
}

// Replaces the loads through the pointer that the call gives, which is then of no more use.
static LLVMValueRef replace_loads(Site *site, const Field *fields) {
  Unit *unit = site->unit;
  Values users = {0};
  vec_push(&unit->scratch, &users, site->call);
  for (uint32_t i = 0; i < users.count; i++)
    if (!i || LLVMIsAGetElementPtrInst(users.items[i]))
      each_use(use, users.items[i])
        vec_push(&unit->scratch, &users, LLVMGetUser(use));
  for (uint32_t i = 1; i < users.count && !unit->error; i++) {
    LLVMValueRef user = users.items[i], value = NULL;
    int64_t offset;
    if (LLVMIsAGetElementPtrInst(user))
      continue;
    build_before(unit, user);
    if (LLVMIsALoadInst(user) && find_offset(site, operand(user, 0), &offset))
      value = build_fields(site, fields, user, offset);
    if (value)
      replace_instruction(user, value);
    else
      unit_error(unit, user,
                 "of the dispatch packet and the implicit arguments, only the sizes and the offset "
                 "of the grid can be read");
  }
  return LLVMGetPoison(LLVMTypeOf(site->call));
}

static LLVMValueRef build_call(Site *site, const char *symbol) {
  char *name = arena_text(&site->unit->scratch, symbol, strlen(symbol));
  if (cut_at(name, "__ockl_"))
    return build_from_table(site, ockl_formulas, name);
  if (cut_at(name, "__ocml_")) {
    if (strrchr(name, '_')) // the suffix repeats the type
      *strrchr(name, '_') = '\0';
    LLVMValueRef value = build_from_table(site, ocml_formulas, name);
    return value ? value : build_from_table(site, maths_formulas, name);
  }
  cut_at(name, "llvm.amdgcn.");
  if (strcmp(name, "dispatch.ptr") == 0)
    return replace_loads(site, dispatch_packet);
  if (strcmp(name, "implicitarg.ptr") == 0)
    return replace_loads(site, implicit_arguments);
  return build_from_table(site, amdgcn_formulas, name);
}

// From gfx10 on, the default is 32.
static unsigned wave_size(LLVMValueRef function) {
  const char *features = attribute_text(function, "target-features");
  if (strstr(features, "+wavefrontsize64"))
    return 64;
  return strstr(features, "+wavefrontsize32") ||
                 starts_with(attribute_text(function, "target-cpu"), "gfx1")
             ? 32
             : 64;
}

#define SCOPE(name, scope)                                                                         \
  {name, SpvScope##scope}, { name "-one-as", SpvScope##scope }

static const ScopeName scopes[] = {
    SCOPE("agent", Device),
    SCOPE("cluster", Device),
    SCOPE("workgroup", Workgroup),
    // A kernel without wavefront operations runs with sub-groups of any size.
    SCOPE("wavefront", Workgroup),
    SCOPE("singlethread", Invocation),
    {"one-as", SpvScopeDevice},
    {0}};

#define AMD                                                                                        \
  .scopes = scopes, .warp_size = wave_size, .build_call = build_call,                              \
  .prefixes = {"llvm.amdgcn.", "__ocml_", "__ockl_"}

// Flat, global, region (which SPIR-V lacks), local, constant, private and 32-bit constant.
const Processor amdgcn_processor = {.spaces = {SPACE_GENERIC, SPACE_GLOBAL, NO_SPACE, SPACE_LOCAL,
                                               SPACE_GENERIC, SPACE_FUNCTION, SPACE_GENERIC},
                                    AMD};

const Processor amd_spirv_processor = {.spaces = {SPACE_FUNCTION, SPACE_GLOBAL, SPACE_GENERIC,
                                                  SPACE_LOCAL, SPACE_GENERIC, SPACE_DEVICE,
                                                  SPACE_HOST},
                                       AMD};
