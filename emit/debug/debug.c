// Chooses the format, and follows the source position through each function.
#include "analysis/call_tree.h"
#include "emit/debug/dwarf.h"
#include "emit/debug/state.h"

static const char non_semantic_extension[] = "SPV_KHR_non_semantic_info";

// A host that cannot take the reflection cannot take other non-semantic instructions either.
static DebugFormat natural_format(const Unit *unit) {
  if (unit->target.opencl_debug_info)
    return DEBUG_OPENCL;
  return target_allows(&unit->target, non_semantic_extension) && !unit->options->no_reflection
             ? DEBUG_SHADER
             : DEBUG_LINES;
}

static SpvSourceLanguage language_of(const DebugNode *unit) {
  switch (unit->encoding) {
  case DW_LANG_OpenCL:
    return SpvSourceLanguageOpenCL_C;
  case DW_LANG_HLSL:
    return SpvSourceLanguageHLSL;
  case DW_LANG_OpenCL_CPP:
  case DW_LANG_HIP:
  case DW_LANG_C_plus_plus:
  case DW_LANG_C_plus_plus_11:
  case DW_LANG_C_plus_plus_14:
  case DW_LANG_C_plus_plus_17:
  case DW_LANG_C_plus_plus_20:
    return SpvSourceLanguageCPP_for_OpenCL;
  default:
    return SpvSourceLanguageUnknown;
  }
}

// The units of a linked module become one. Every node names its own file.
static void write_unit(Emitter *e, const DebugNode *unit) {
  enum { FORMAT_VERSION = 0x10000, USUAL_DWARF_VERSION = 4 };
  Debug *debug = e->debug;
  if (debug->format == DEBUG_SHADER) // to ask for the format is to allow the extension
    module_add_extension(&e->module, non_semantic_extension);
  debug->set =
      module_import(&e->module, debug->format == DEBUG_SHADER ? "NonSemantic.Shader.DebugInfo.100"
                                                              : "OpenCL.DebugInfo.100");
  debug->void_type = type_id(e, LLVMVoidTypeInContext(e->unit->llvm));
  debug->none = debug_define(e, DEBUG(DebugInfoNone), NO_OPERANDS);
  unsigned dwarf = llvm_dwarf_version(e->unit->module);
  debug->unit = debug_define(e, DEBUG(DebugCompilationUnit),
                             OPERANDS(debug_number(e, FORMAT_VERSION),
                                      debug_number(e, dwarf ? dwarf : USUAL_DWARF_VERSION),
                                      debug_source(e, NULL), debug_number(e, language_of(unit))));
  each_function(function, e->unit->module)
    if (!LLVMIsDeclaration(function) && LLVMGetSubprogram(function))
      map_put(&e->module.arena, &debug->functions, LLVMGetSubprogram(function), function);
}

void debug_start(Emitter *e) {
  DebugFormat format = e->unit->options->debug_info;
  if (format == DEBUG_OPENCL && !e->unit->target.opencl_debug_info) {
    refuse(e, "Vulkan does not take ocl-100; use --debug-info=nonsemantic-shader-100");
    return;
  }
  LLVMMetadataRef first = llvm_first_debug_unit(e->unit->module);
  if (!first || format == DEBUG_NONE)
    return;
  DebugNode unit = llvm_debug_node(first);
  e->debug = arena_new(&e->module.arena, Debug);
  e->debug->format = format == DEBUG_AUTO ? natural_format(e->unit) : format;
  e->debug->main_file = unit.file;
  if (e->debug->format != DEBUG_LINES)
    write_unit(e, &unit);
}

static void set_scope(Emitter *e, LLVMMetadataRef scope, LLVMMetadataRef inlined_at) {
  Position *now = &e->debug->position;
  if (e->debug->format == DEBUG_LINES || (scope == now->scope && inlined_at == now->inlined_at))
    return;
  now->scope = scope;
  now->inlined_at = inlined_at;
  const Id ids[] = {debug_node_id(e, scope), inlined_at ? debug_node_id(e, inlined_at) : 0};
  debug_statement(e, DEBUG(DebugScope), (Operands){ids, inlined_at ? 2 : 1});
}

// LLVM's line 0 stands for code that belongs to no line.
static void set_line(Emitter *e, const DebugNode *place) {
  Position *now = &e->debug->position;
  if (place->line == now->line &&
      (!place->line || (place->column == now->column && place->file == now->file)))
    return;
  now->file = place->file;
  now->line = place->line;
  now->column = place->column;
  bool is_core = e->debug->format != DEBUG_SHADER;
  if (is_core && place->line) {
    emit_statement(e, SpvOpLine, OPERANDS(debug_path(e, place->file), place->line, place->column));
  } else if (is_core) {
    emit_statement(e, SpvOpNoLine, NO_OPERANDS);
  } else if (place->line) {
    Id line = word_id(e, place->line);
    Id column = word_id(e, place->column);
    debug_statement(e, DEBUG(DebugLine),
                    OPERANDS(debug_source(e, place->file), line, line, column, column));
  } else {
    debug_statement(e, DEBUG(DebugNoLine), NO_OPERANDS);
  }
}

// An instruction without a location continues the one before it. It needs a scope all the same:
// a driver that goes back to LLVM IR rejects a call that has none.
static void move_to(Emitter *e, LLVMMetadataRef location) {
  Position *now = &e->debug->position;
  if (location && location != now->location) {
    now->location = location;
    DebugNode place = llvm_debug_node(location);
    set_scope(e, place.scope, place.inlined_at);
    set_line(e, &place);
  } else if (!now->scope) {
    set_scope(e, e->debug->subprogram, NULL);
  }
}

static void enter_function(Emitter *e) {
  Debug *debug = e->debug;
  debug->function = e->body.function;
  debug->subprogram = LLVMGetSubprogram(debug->function);
  debug->region = NULL;
  if (debug->subprogram && debug->format == DEBUG_SHADER)
    debug_statement(e, DEBUG(DebugFunctionDefinition),
                    OPERANDS(debug_node_id(e, debug->subprogram), function_id(e, debug->function)));
}

void debug_instruction(Emitter *e, LLVMValueRef instruction) {
  Debug *debug = e->debug;
  if (debug->function != e->body.function)
    enter_function(e);
  if (!debug->subprogram)
    return;
  if (debug->region != e->body.region) { // a line and a scope end with their block
    debug->region = e->body.region;
    debug->position = (Position){0};
  }
  DebugRecord record = {0};
  while (debug->format != DEBUG_LINES && llvm_next_debug_record(instruction, &record)) {
    move_to(e, record.location);
    debug_record(e, &record);
  }
  move_to(e, LLVMInstructionGetDebugLoc(instruction));
}

static void describe_entry_points(Emitter *e) {
  const char *producer = llvm_debug_node(llvm_first_debug_unit(e->unit->module)).name;
  each_function(function, e->unit->module)
    if (is_kernel(function) && !LLVMIsDeclaration(function) && LLVMGetSubprogram(function))
      debug_define(e, DEBUG(DebugEntryPoint),
                   OPERANDS(debug_node_id(e, LLVMGetSubprogram(function)), e->debug->unit,
                            debug_string(e, producer), debug_string(e, "")));
}

void debug_finish(Emitter *e) {
  if (e->debug->format == DEBUG_LINES || e->unit->error)
    return;
  vec_each(global, &call_tree_of(e->unit)->variables) {
    LLVMMetadataRef variable = llvm_debug_variable_of(*global);
    e->module.where = *global;
    if (variable && map_get_number(&e->constants, *global))
      debug_node_id(e, variable);
  }
  if (e->debug->format == DEBUG_SHADER)
    describe_entry_points(e);
}
