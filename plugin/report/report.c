// Measures the lowered module, and gathers for each kernel the notes of all that it reaches.
#include "plugin/report/report.h"

#include "analysis/call_tree.h"
#include "analysis/live_lanes.h"
#include "utils/llvm/extras.h"

#include <stdlib.h>

// Of a function, along its most costly chain of calls.
typedef struct Cost {
  uint64_t stack_bytes;
  Pressure peak;
} Cost;

static uint64_t frame_bytes(const Unit *unit, LLVMValueRef function) {
  uint64_t bytes = 0;
  each_instruction(instruction, LLVMGetEntryBasicBlock(function))
    if (LLVMIsAAllocaInst(instruction))
      bytes += size_of(unit, LLVMGetAllocatedType(instruction));
  return bytes;
}

// A recursive call adds no cost.
static Cost cost_of(Unit *unit, const Map *costs, LLVMValueRef function) {
  const LiveLanes *live = live_lanes_of(unit, function);
  Cost cost = {.peak = live->peak};
  vec_each(call, &live->calls) {
    const Cost *callee = map_get(costs, LLVMGetCalledValue(call->instruction));
    if (callee && callee->stack_bytes > cost.stack_bytes)
      cost.stack_bytes = callee->stack_bytes;
    if (callee && call->words + callee->peak.words > cost.peak.words)
      cost.peak = (Pressure){callee->peak.instruction, call->words + callee->peak.words};
  }
  cost.stack_bytes += frame_bytes(unit, function);
  return cost;
}

static void add_notes(Unit *unit, KernelReport *report, LLVMValueRef owner, NoteKind first) {
  NoteList notes = notes_of(unit, owner);
  NoteList *capabilities = &report->notes[NOTE_CAPABILITY];
  vec_each(note, &notes) {
    bool is_new = (*note)->kind >= first;
    if ((*note)->kind == NOTE_CAPABILITY)
      vec_each(other, capabilities)
        is_new &= strcmp((*other)->subject, (*note)->subject) != 0;
    if (is_new)
      vec_push(&unit->scratch, &report->notes[(*note)->kind], *note);
  }
}

static void add_variable(const Unit *unit, KernelReport *report, LLVMValueRef variable) {
  if (space_of(variable) == SPACE_LOCAL)
    report->local_bytes += size_of(unit, LLVMGlobalGetValueType(variable));
  else if (space_of(variable) == SPACE_PRIVATE)
    report->private_bytes += size_of(unit, LLVMGlobalGetValueType(variable));
}

static KernelReport report_on(Unit *unit, const Map *costs, LLVMValueRef kernel) {
  Arena *scratch = &unit->scratch;
  const Cost *cost = map_get(costs, kernel);
  LLVMValueRef peak = cost->peak.instruction;
  KernelReport report = {name_of(kernel), .private_bytes = cost->stack_bytes,
                         .peak_words = cost->peak.words,
                         .peak = {.detail = construct_text(scratch, peak),
                                  .function = name_of(function_of(peak)),
                                  .position = source_position(scratch, peak)}};
  add_notes(unit, &report, NULL, NOTE_POINTER);
  Values reached = call_tree_from(call_tree_of(unit), scratch, kernel);
  vec_each(global, &reached) {
    add_notes(unit, &report, *global, *global == kernel ? NOTE_ARGUMENT : NOTE_POINTER);
    if (LLVMIsAGlobalVariable(*global))
      add_variable(unit, &report, *global);
  }
  return report;
}

static Map find_costs(Unit *unit) {
  Arena *scratch = &unit->scratch;
  Values functions = functions_under_kernels(unit, scratch);
  Map costs = {0};
  vec_each(function, &functions) {
    Cost cost = cost_of(unit, &costs, *function);
    map_put(scratch, &costs, *function, arena_copy(scratch, &cost, sizeof cost));
  }
  return costs;
}

void write_report(Unit *unit) {
  Values kernels = kernels_of(&unit->scratch, unit->module);
  Map costs = find_costs(unit);
  KernelReports reports = {0};
  vec_each(kernel, &kernels)
    vec_push(&unit->scratch, &reports, report_on(unit, &costs, *kernel));
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  if (!out)
    llvm_out_of_memory();
  (unit->options->report == REPORT_JSON ? print_report_json : print_report_text)(out, &reports);
  fclose(out);
  unit->report = arena_text(&unit->arena, text, length);
  free(text);
}
