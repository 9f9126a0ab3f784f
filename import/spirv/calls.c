// Declares builtins and mangles their names (Itanium C++ ABI, section 5.1; SPIR 1.2, appendix A).
#include "import/spirv/calls.h"

#include "analysis/handles.h"

Argument argument_at(Importer *r, unsigned index) {
  const Type *type = type_of_value(r, word_at(r, index)), *pointee = pointee_type(r, type);
  return (Argument){value_at(r, index), .handle = handle_of(r, pointee ? pointee : type),
                    .pointee = pointee ? pointee->llvm : NULL};
}

Argument int_argument(Importer *r, uint32_t number) {
  return (Argument){.value = LLVMConstInt(r->unit->i32, number, false)};
}

Argument as_unsigned(Argument argument) {
  argument.is_unsigned = true;
  return argument;
}

void pass_argument(Importer *r, Call *call, Argument argument) {
  vec_push(&r->unit->scratch, &call->arguments, argument);
}

typedef struct Mangler {
  Importer *r;
  Vec(char) name;
  Texts seen; // the types that a later parameter may refer to, each spelled in full
} Mangler;

static void append(Mangler *m, const char *part) {
  for (; *part; part++)
    vec_push(&m->r->unit->scratch, &m->name, *part);
}

static const char *with_length(Importer *r, const char *name) {
  return text(r, "%zu%s", strlen(name), name);
}

static const char *scalar_code(Importer *r, LLVMTypeRef type, bool is_unsigned) {
  static const char *const integers[][2] = {{"c", "h"}, {"s", "t"}, {"i", "j"}, {"l", "m"}};
  unsigned width = is_integer(type) ? LLVMGetIntTypeWidth(type) : 0;
  switch (LLVMGetTypeKind(type)) {
  case LLVMHalfTypeKind:
    return "Dh";
  case LLVMBFloatTypeKind:
    return "DF16b";
  case LLVMFloatTypeKind:
    return "f";
  case LLVMDoubleTypeKind:
    return "d";
  case LLVMIntegerTypeKind:
    if (width >= 8 && width <= 64 && is_power_of_two(width))
      return integers[__builtin_ctz(width / 8)][is_unsigned];
    return width == 1 ? "b" : text(r, "DB%u_", width);
  default:
    return "c";
  }
}

// NULL for a handle that OpenCL C lacks.
static const char *opencl_handle_code(Importer *r, LLVMTypeRef handle) {
  static const char *const accesses[] = {"ro", "wo", "rw"};
  static const char *const codes[][2] = {
      {"spirv.Sampler", "11ocl_sampler"},      {"spirv.Event", "9ocl_event"},
      {"spirv.DeviceEvent", "12ocl_clkevent"}, {"spirv.Queue", "9ocl_queue"},
      {"spirv.ReserveId", "13ocl_reserveid"},  {"spirv.Pipe", "8ocl_pipe"}};
  for (size_t i = 0; i < COUNT_OF(codes); i++)
    if (is_handle_named(handle, codes[i][0]))
      return codes[i][1];
  return is_image(handle) ? with_length(r, text(r, "ocl_%s_%s", image_name(r, handle),
                                                accesses[image_parameter(handle, IMAGE_ACCESS)]))
                          : NULL;
}

// As __spirv_Image__void_1_0_0_0_0_0_0.
static const char *friendly_handle_code(Importer *r, LLVMTypeRef handle) {
  unsigned types = LLVMGetTargetExtTypeNumTypeParams(handle);
  unsigned numbers = LLVMGetTargetExtTypeNumIntParams(handle);
  const char *name = text(r, "__spirv_%s%s", LLVMGetTargetExtTypeName(handle) + strlen("spirv."),
                          types + numbers ? "_" : "");
  charge(r, (uint64_t)(types + numbers) * (types + numbers) / 16);
  for (unsigned i = 0; i < types; i++) {
    const char *number = opencl_type_name(r->unit, LLVMGetTargetExtTypeTypeParam(handle, i), false);
    name = text(r, "%s_%s", name, number ? number : "void");
  }
  for (unsigned i = 0; i < numbers; i++)
    name = text(r, "%s_%u", name, LLVMGetTargetExtTypeIntParam(handle, i));
  return with_length(r, name);
}

// A type from the outside in, as P, U3AS1V, U7_Atomic and i.
typedef struct Layers {
  const char *items[6];
  unsigned count;
  bool ends_in_name; // unlike a number, a named type can be referred to
} Layers;

static void add_pointer(Importer *r, Layers *layers, unsigned space, unsigned qualifiers) {
  layers->items[layers->count++] = "P";
  // Private memory has no spelling, but clang counts it as a qualifier all the same.
  layers->items[layers->count++] =
      text(r, "%s%s%s", space ? text(r, "U3AS%u", space) : "", qualifiers & IS_VOLATILE ? "V" : "",
           qualifiers & IS_CONST ? "K" : "");
  if (qualifiers & IS_ATOMIC)
    layers->items[layers->count++] = "U7_Atomic";
}

static void add_handle(Importer *r, Layers *layers, LLVMTypeRef handle) {
  const char *code = r->request->spelling == SPELL_FRIENDLY ? NULL : opencl_handle_code(r, handle);
  if (!code) {
    bool is_private = !LLVMGetTargetExtTypeNumIntParams(handle);
    add_pointer(r, layers,
                is_handle_named(handle, "spirv.Sampler") ? SPACE_CONSTANT
                : is_private                             ? SPACE_FUNCTION
                                                         : SPACE_GLOBAL,
                0);
    layers->count -= !*layers->items[layers->count - 1];
  }
  layers->items[layers->count++] = code ? code : friendly_handle_code(r, handle);
}

static Layers layers_of(Importer *r, const Argument *argument) {
  Layers layers = {.ends_in_name = argument->handle || argument->enumeration};
  LLVMTypeRef type = LLVMTypeOf(argument->value);
  if (is_pointer(type) && (argument->pointee || !argument->handle)) {
    add_pointer(r, &layers, space_of(argument->value), argument->qualifiers);
    type = argument->pointee ? argument->pointee : r->unit->i8;
  }
  if (argument->handle) {
    add_handle(r, &layers, argument->handle);
  } else if (argument->enumeration) {
    layers.items[layers.count++] = with_length(r, argument->enumeration);
  } else {
    if (is_vector(type))
      layers.items[layers.count++] = text(r, "Dv%u_", lanes_of(type));
    layers.items[layers.count++] = scalar_code(r, scalar_of(type), argument->is_unsigned);
  }
  return layers;
}

static bool refer_back(Mangler *m, const char *type) {
  static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  enum { BASE = sizeof digits - 1 };
  charge(m->r, m->seen.count);
  for (uint32_t i = 0; i < m->seen.count && i <= BASE * BASE; i++)
    if (strcmp(m->seen.items[i], type) == 0) {
      append(m, "S");
      if (i > BASE)
        append(m, (char[]){digits[(i - 1) / BASE], 0});
      if (i)
        append(m, (char[]){digits[(i - 1) % BASE], 0});
      append(m, "_");
      return true;
    }
  return false;
}

static void mangle_argument(Mangler *m, const Argument *argument) {
  Layers layers = layers_of(m->r, argument);
  const char *spelled[COUNT_OF(layers.items)];
  unsigned last = layers.count - 1, written = 0;
  spelled[last] = layers.items[last];
  for (unsigned i = last; i--;)
    spelled[i] = text(m->r, "%s.%s", layers.items[i], spelled[i + 1]);
  for (; written < layers.count && !refer_back(m, spelled[written]); written++)
    append(m, layers.items[written]);
  while (written--)
    if (written < last || layers.ends_in_name)
      vec_push(&m->r->unit->scratch, &m->seen, spelled[written]);
}

static const char *symbol_of(Importer *r, const Call *call, unsigned parameters) {
  if (call->is_plain)
    return call->name;
  Mangler m = {.r = r};
  append(&m, text(r, "_Z%zu%s", strlen(call->name), call->name));
  for (unsigned i = 0; i < parameters; i++)
    mangle_argument(&m, &call->arguments.items[i]);
  append(&m, call->is_variadic ? "z" : parameters ? "" : "v");
  vec_push(&r->unit->scratch, &m.name, '\0');
  return m.name.items;
}

static void describe(Importer *r, LLVMValueRef function, Effects effects) {
  LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
  add_attribute(r, function, LLVMAttributeFunctionIndex, "nounwind", 0);
  if (effects == IS_CONVERGENT)
    add_attribute(r, function, LLVMAttributeFunctionIndex, "convergent", 0);
  if (effects == IS_PURE) {
    add_attribute(r, function, LLVMAttributeFunctionIndex, "memory", 0);
    add_attribute(r, function, LLVMAttributeFunctionIndex, "willreturn", 0);
  }
}

// A processor's ABI may want the caller to extend a narrow integer, as clang would have.
static void mark_extensions(Importer *r, LLVMValueRef function, const Call *call) {
  for (unsigned i = 0; i < LLVMCountParams(function); i++) {
    const Argument *argument = &call->arguments.items[i];
    LLVMTypeRef type = LLVMTypeOf(argument->value);
    if (is_integer(type) && LLVMGetIntTypeWidth(type) < 32)
      add_attribute(r, function, i + 1,
                    argument->is_unsigned || type == r->unit->i1 ? "zeroext" : "signext", 0);
  }
}

// Two overloads may differ only in their result, and the module may export a function under a
// builtin's name. The later one gets a suffix, which decoding ignores.
static LLVMValueRef declare(Importer *r, const Call *call, const char *symbol, LLVMTypeRef type) {
  const char *name = symbol;
  for (unsigned suffix = 1;; name = text(r, "%s.%u", symbol, suffix++)) {
    LLVMValueRef found = LLVMGetNamedFunction(r->unit->module, name);
    if (found && LLVMIsDeclaration(found) && LLVMGlobalGetValueType(found) == type)
      return found;
    if (!found || has_local_linkage(found))
      break;
    charge(r, 8);
  }
  LLVMValueRef function = LLVMAddFunction(r->unit->module, "", type);
  claim_name(r, function, name);
  describe(r, function, call->effects);
  mark_extensions(r, function, call);
  map_put(&r->unit->arena, &r->builtins, function, function);
  return function;
}

LLVMValueRef build_call(Importer *r, const Call *call) {
  unsigned count = call->arguments.count, parameters = call->is_variadic && count ? 1 : count;
  LLVMValueRef *values = arena_array(&r->unit->scratch, LLVMValueRef, count);
  LLVMTypeRef *types = arena_array(&r->unit->scratch, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++) {
    values[i] = call->arguments.items[i].value;
    types[i] = LLVMTypeOf(values[i]);
  }
  LLVMTypeRef type = LLVMFunctionType(call->result, types, parameters, call->is_variadic);
  LLVMValueRef function = declare(r, call, symbol_of(r, call, parameters), type);
  LLVMValueRef made = LLVMBuildCall2(r->builder, type, function, values, count, "");
  LLVMSetInstructionCallConv(made, LLVMSPIRFUNCCallConv);
  return made;
}

LLVMValueRef call_with(Importer *r, Call call, const Argument *arguments, unsigned count) {
  for (unsigned i = 0; i < count; i++)
    pass_argument(r, &call, arguments[i]);
  return build_call(r, &call);
}
