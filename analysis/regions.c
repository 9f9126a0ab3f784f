#include "analysis/regions.h"

static LLVMBasicBlockRef block_at(const Regions *regions, uint32_t header, LLVMValueRef distance) {
  if (!distance || !LLVMIsAConstantInt(distance))
    return NULL;
  uint64_t blocks = LLVMConstIntGetZExtValue(distance);
  return blocks < regions->count - header ? regions->items[header + blocks].block : NULL;
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef function) {
  Regions *regions = arena_new(arena, Regions);
  each_block(block, function)
    vec_push(arena, regions, (Region){.block = block});
  unsigned kind = LLVMGetMDKindIDInContext(unit->llvm, MERGE_METADATA, strlen(MERGE_METADATA));
  for (uint32_t i = 0; i < regions->count; i++) {
    Region *region = &regions->items[i];
    LLVMValueRef mark = LLVMGetMetadata(LLVMGetBasicBlockTerminator(region->block), kind);
    LLVMValueRef distances[2] = {0};
    if (mark && LLVMGetMDNodeNumOperands(mark) <= COUNT_OF(distances))
      LLVMGetMDNodeOperands(mark, distances);
    region->merge = block_at(regions, i, distances[0]);
    region->continue_target = block_at(regions, i, distances[1]);
  }
  return regions;
}

static void print_block(Unit *unit, const char *role, LLVMBasicBlockRef block, FILE *out) {
  if (block)
    fprintf(out, "%s %s", role, operand_text(&unit->scratch, LLVMBasicBlockAsValue(block)));
}

static void print(Unit *unit, const void *result, FILE *out) {
  const Regions *regions = result;
  vec_each(region, regions) {
    if (!region->merge)
      continue;
    print_block(unit, region->continue_target ? "  loop" : "  selection", region->block, out);
    print_block(unit, ", merge", region->merge, out);
    print_block(unit, ", continue", region->continue_target, out);
    fputc('\n', out);
  }
}

const Analysis regions_analysis = {.name = "regions",
                                   .reads = ASPECT_BLOCKS | ASPECT_INSTRUCTIONS,
                                   .compute = compute,
                                   .print = print};
