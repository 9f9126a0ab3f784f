// Source lines, from OpLine or from the DebugLine of NonSemantic.Shader.DebugInfo. The rest of a
// module's debug info is left out.
#include "import/spirv/importer.h"

#include <llvm-c/DebugInfo.h>

enum { DEBUG_SOURCE = 35, DEBUG_LINE = 103, DEBUG_NO_LINE };

typedef struct Line {
  uint32_t file; // the id of a string; 0 if this is no line
  unsigned line, column;
} Line;

static const char *set_of(Importer *r, SpirvInstruction instruction) {
  return spirv_string(spirv_definition(&r->module, instruction.operands[0]), 0);
}

bool is_remark(Importer *r, SpirvInstruction instruction) {
  enum { EXTENDED_WITH_FORWARD_REFERENCES = 4433 }; // only for sets that have no meaning
  switch ((unsigned)instruction.op) {
  case SpvOpNop:
  case SpvOpLine:
  case SpvOpNoLine:
  case SpvOpSelectionMerge:
  case SpvOpLoopControlINTEL:
  case SpvOpAliasDomainDeclINTEL:
  case SpvOpAliasScopeDeclINTEL:
  case SpvOpAliasScopeListDeclINTEL:
  case EXTENDED_WITH_FORWARD_REFERENCES:
    return true;
  case SpvOpExtInst: {
    const char *set = set_of(r, instruction);
    return starts_with(set, "NonSemantic.") || starts_with(set, "OpenCL.DebugInfo.") ||
           strcmp(set, "DebugInfo") == 0 || strcmp(set, "SPIRV.debug") == 0;
  }
  default:
    if (!instruction.entry) {
      r->at = instruction;
      reject(r, "the opcode %u at word %td is not in the SPIRV-Headers that Sprig was built with",
             instruction.op, instruction.start - r->module.words);
    }
    return false;
  }
}

static bool is_debug(Importer *r, SpirvInstruction instruction, uint32_t number) {
  return instruction.op == SpvOpExtInst && instruction.operands[1] == number &&
         starts_with(set_of(r, instruction), "NonSemantic.Shader.DebugInfo.");
}

static Line line_of(Importer *r, SpirvInstruction instruction) {
  enum { SOURCE = 2, FIRST_LINE, LAST_LINE, FIRST_COLUMN };
  const uint32_t *operands = instruction.operands;
  if (instruction.op == SpvOpLine)
    return (Line){operands[0], operands[1], operands[2]};
  if (!is_debug(r, instruction, DEBUG_LINE) || instruction.count <= FIRST_COLUMN)
    return (Line){0};
  SpirvInstruction source = spirv_definition(&r->module, operands[SOURCE]);
  if (!is_debug(r, source, DEBUG_SOURCE) || source.count <= SOURCE ||
      r->entries[operands[FIRST_LINE]].kind != KIND_VALUE ||
      r->entries[operands[FIRST_COLUMN]].kind != KIND_VALUE)
    return (Line){0};
  return (Line){source.operands[SOURCE], (unsigned)number_of(r, operands[FIRST_LINE]),
                (unsigned)number_of(r, operands[FIRST_COLUMN])};
}

static void start_unit(Importer *r, LLVMMetadataRef file) {
  static const char producer[] = "Sprig", flag[] = "Debug Info Version";
  Lines *lines = &r->lines;
  LLVMDIBuilderCreateCompileUnit(lines->builder, LLVMDWARFSourceLanguageOpenCL, file, producer,
                                 strlen(producer), false, "", 0, 0, "", 0,
                                 LLVMDWARFEmissionLineTablesOnly, 0, false, false, "", 0, "", 0);
  lines->signature = LLVMDIBuilderCreateSubroutineType(lines->builder, file, NULL, 0, 0);
  LLVMAddModuleFlag(r->unit->module, LLVMModuleFlagBehaviorWarning, flag, strlen(flag),
                    LLVMValueAsMetadata(const_integer(r->unit->i32, LLVMDebugMetadataVersion())));
}

static LLVMMetadataRef file_named(Importer *r, uint32_t id) {
  Lines *lines = &r->lines;
  const char *path = text_of(r, id);
  MapValue *file = map_entry(&r->unit->arena, &lines->files, id);
  if (!lines->builder)
    lines->builder = LLVMCreateDIBuilder(r->unit->module);
  if (!file->pointer)
    file->pointer = LLVMDIBuilderCreateFile(lines->builder, path, strlen(path), "", 0);
  if (!lines->signature)
    start_unit(r, file->pointer);
  return file->pointer;
}

static Line first_line_of(Importer *r, SpirvInstruction function) {
  for (const uint32_t *word = function.start, *previous = NULL;
       word < r->module.words + r->module.count;
       previous = word, word += *word >> SpvWordCountShift) {
    SpvOp op = *word & SpvOpCodeMask;
    if (op == SpvOpFunctionEnd || (op == SpvOpFunction && previous))
      break;
    if (op == SpvOpLine || (op == SpvOpExtInst && word[4] == DEBUG_LINE)) {
      Line line = line_of(r, spirv_next(&r->module, (SpirvInstruction){.start = previous}));
      if (line.file)
        return line;
    }
  }
  return (Line){0};
}

void start_lines(Importer *r, SpirvInstruction function) {
  Line first = first_line_of(r, function);
  if (!first.file)
    return;
  LLVMMetadataRef file = file_named(r, first.file);
  const char *name = name_of(r->body.function);
  r->body.subprogram = LLVMDIBuilderCreateFunction(
      r->lines.builder, file, name, strlen(name), "", 0, file, first.line, r->lines.signature,
      has_local_linkage(r->body.function), true, first.line, LLVMDIFlagZero, false);
  LLVMSetSubprogram(r->body.function, r->body.subprogram);
}

// In a function that has lines, LLVM wants one on every call. Line 0 stands for none.
static void set_line(Importer *r, Line line) {
  LLVMMetadataRef scope = r->body.subprogram;
  if (scope && line.file && file_named(r, line.file) != LLVMDIScopeGetFile(scope))
    scope =
        LLVMDIBuilderCreateLexicalBlockFile(r->lines.builder, scope, file_named(r, line.file), 0);
  LLVMSetCurrentDebugLocation2(
      r->builder,
      scope ? LLVMDIBuilderCreateDebugLocation(r->unit->llvm, line.line, line.column, scope, NULL)
            : NULL);
}

void clear_line(Importer *r) { set_line(r, (Line){0}); }

void read_remark(Importer *r) {
  Line line = line_of(r, r->at);
  if (line.file || r->at.op == SpvOpNoLine || is_debug(r, r->at, DEBUG_NO_LINE))
    set_line(r, line);
}

void finish_lines(Importer *r) {
  if (!r->lines.builder)
    return;
  LLVMDIBuilderFinalize(r->lines.builder);
  LLVMDisposeDIBuilder(r->lines.builder);
  r->lines.builder = NULL;
}
