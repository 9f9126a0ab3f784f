#include "utils/unit.h"

#include "utils/llvm_extras.h"

enum { LONGEST_QUOTE = 200 };

bool unit_open(Unit *unit, LLVMModuleRef module, const SprigOptions *options, FILE *log) {
  LLVMContextRef llvm = LLVMGetModuleContext(module);
  *unit = (Unit){
      .module = module,
      .llvm = llvm,
      .builder = LLVMCreateBuilderInContext(llvm),
      .i1 = LLVMInt1TypeInContext(llvm),
      .i8 = LLVMInt8TypeInContext(llvm),
      .i32 = LLVMInt32TypeInContext(llvm),
      .i64 = LLVMInt64TypeInContext(llvm),
      .options = options,
      .target = target_for(options),
      .log = log,
  };
  if (!*LLVMGetTarget(module) && (LLVMGetFirstFunction(module) || LLVMGetFirstGlobal(module) ||
                                  LLVMGetFirstNamedMetadata(module)))
    LLVMSetTarget(module, "spirv64-unknown-unknown");
  const char *triple = LLVMGetTarget(module);
  if (!*triple)
    return unit_error(unit, NULL, "the module is empty");
  if (!starts_with(triple, "spir"))
    return unit_error(unit, NULL, "the module is for %s, not for spir, spir64, spirv32 or spirv64",
                      triple);
  target_heed_triple(&unit->target, triple);
  if (!*LLVMGetDataLayoutStr(module))
    LLVMSetDataLayout(module, llvm_default_data_layout(triple));
  unit->layout = LLVMGetModuleDataLayout(module);
  unit->size_type = LLVMIntPtrTypeInContext(llvm, unit->layout);
  unsigned bits = LLVMGetIntTypeWidth(unit->size_type);
  if (LLVMByteOrder(unit->layout) != LLVMLittleEndian || (bits != 32 && bits != 64))
    return unit_error(unit, NULL,
                      "the data layout is not little-endian with 32- or 64-bit pointers");
  return true;
}

void unit_close(Unit *unit) {
  LLVMDisposeBuilder(unit->builder);
  arena_free(&unit->scratch);
  arena_free(&unit->arena);
}

SourcePosition source_position(Arena *arena, LLVMValueRef where) {
  if (!where ||
      !(LLVMIsAInstruction(where) || LLVMIsAFunction(where) || LLVMIsAGlobalVariable(where)))
    return (SourcePosition){0};
  unsigned length = 0, folder_length = 0;
  const char *file = LLVMGetDebugLocFilename(where, &length);
  if (!length || !LLVMGetDebugLocLine(where))
    return (SourcePosition){0};
  const char *folder = LLVMGetDebugLocDirectory(where, &folder_length);
  return (SourcePosition){
      .file = arena_text(arena, file, length),
      .folder = arena_text(arena, folder, folder_length),
      .line = LLVMGetDebugLocLine(where),
      .column = LLVMIsAInstruction(where) ? LLVMGetDebugLocColumn(where) : 0,
  };
}

static const char *describe_place(Arena *arena, LLVMValueRef where, SourcePosition position) {
  if (!where)
    return "";
  LLVMValueRef owner = LLVMIsAInstruction(where) ? function_of(where) : where;
  return arena_printf(
      arena, "in %s '%s'%s: ", LLVMIsAFunction(owner) ? "function" : "global", name_of(owner),
      position.file ? arena_printf(arena, " at %s:%u", position.file, position.line) : "");
}

static const char *message(Unit *unit, LLVMValueRef where, const char *format, va_list arguments) {
  Arena *arena = &unit->arena;
  size_t length;
  return arena_printf(arena, "%s: %s%s", LLVMGetModuleIdentifier(unit->module, &length),
                      describe_place(arena, where, source_position(arena, where)),
                      arena_vprintf(arena, format, arguments));
}

void unit_warn(Unit *unit, LLVMValueRef where, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vec_push(&unit->arena, &unit->warnings, message(unit, where, format, arguments));
  va_end(arguments);
}

bool unit_error(Unit *unit, LLVMValueRef where, const char *format, ...) {
  if (unit->error)
    return false;
  Arena *arena = &unit->arena;
  va_list arguments;
  va_start(arguments, format);
  unit->error = message(unit, where, format, arguments);
  va_end(arguments);
  unit->error_position = source_position(arena, where);
  if (where && LLVMIsAInstruction(where))
    unit->error =
        arena_printf(arena, "%s\n  %.*s", unit->error, LONGEST_QUOTE, value_text(arena, where));
  return false;
}
