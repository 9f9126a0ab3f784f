// The instructions and operands that all debug info is made of.
#include "emit/debug/state.h"

enum { LONGEST_STRING = 4 * (LONGEST_INSTRUCTION - 3) };

static void write(Emitter *e, Words *words, Id id, uint32_t op, Operands operands) {
  uint32_t *all = arena_array(&e->unit->scratch, uint32_t, operands.count + 2);
  all[0] = e->debug->set;
  all[1] = op;
  for (size_t i = 0; i < operands.count; i++)
    all[i + 2] = operands.items[i];
  module_write(&e->module, words, SpvOpExtInst, e->debug->void_type, id,
               (Operands){all, operands.count + 2});
}

void debug_define_as(Emitter *e, Id id, uint32_t op, Operands operands) {
  write(e, &e->module.sections[SECTION_DEBUG], id, op, operands);
}

Id debug_define(Emitter *e, uint32_t op, Operands operands) {
  Id id = module_new_id(&e->module);
  debug_define_as(e, id, op, operands);
  return id;
}

void debug_statement(Emitter *e, uint32_t op, Operands operands) {
  write(e, &e->body.words, module_new_id(&e->module), op, operands);
}

uint32_t debug_number(Emitter *e, uint32_t value) {
  return e->debug->format == DEBUG_SHADER ? word_id(e, value) : value;
}

Id debug_string(Emitter *e, const char *text) {
  return module_string(&e->module,
                       arena_text(&e->unit->scratch, text, strnlen(text, LONGEST_STRING)));
}

static const char *path_of(Arena *arena, LLVMMetadataRef file) {
  unsigned name_length;
  unsigned folder_length;
  const char *name = LLVMDIFileGetFilename(file, &name_length);
  const char *folder = LLVMDIFileGetDirectory(file, &folder_length);
  return position_path(arena, (SourcePosition){.file = arena_text(arena, name, name_length),
                                               .folder = arena_text(arena, folder, folder_length)});
}

Id debug_path(Emitter *e, LLVMMetadataRef file) {
  file = file ? file : e->debug->main_file;
  MapValue *id = map_entry(&e->module.arena, &e->debug->paths, (uintptr_t)file);
  if (!id->number)
    id->number = debug_string(e, path_of(&e->unit->scratch, file));
  return (Id)id->number;
}

Id debug_source(Emitter *e, LLVMMetadataRef file) {
  Id path = debug_path(e, file);
  MapValue *id = map_entry(&e->module.arena, &e->debug->sources, path);
  if (!id->number)
    id->number = debug_define(e, DEBUG(DebugSource), OPERANDS(path));
  return (Id)id->number;
}

uint32_t debug_flags(Emitter *e, const DebugNode *node) {
  static const struct {
    LLVMDIFlags llvm;
    uint32_t spirv;
  } flags[] = {
      {LLVMDIFlagPrivate, DEBUG(FlagIsPrivate)},
      {LLVMDIFlagProtected, DEBUG(FlagIsProtected)}, // both mean public, on either side
      {LLVMDIFlagFwdDecl, DEBUG(FlagFwdDecl)},
      {LLVMDIFlagArtificial, DEBUG(FlagArtificial)},
      {LLVMDIFlagExplicit, DEBUG(FlagExplicit)},
      {LLVMDIFlagPrototyped, DEBUG(FlagPrototyped)},
      {LLVMDIFlagObjectPointer, DEBUG(FlagObjectPointer)},
      {LLVMDIFlagEnumClass, DEBUG(FlagIsEnumClass)},
      {LLVMDIFlagTypePassByValue, DEBUG(FlagTypePassByValue)},
      {LLVMDIFlagTypePassByReference, DEBUG(FlagTypePassByReference)},
  };
  uint32_t mask = (node->is_local ? DEBUG(FlagIsLocal) : 0) |
                  (node->is_definition ? DEBUG(FlagIsDefinition) : 0) |
                  (node->is_optimized ? DEBUG(FlagIsOptimized) : 0);
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    if (node->flags & flags[i].llvm)
      mask |= flags[i].spirv;
  return debug_number(e, mask);
}
