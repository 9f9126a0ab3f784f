#include "analysis/lanes.h"

#include "utils/llvm/folding.h"

Lanes all_lanes(LLVMTypeRef type) {
  uint64_t count = is_vector(type) || is_aggregate(type) ? member_count(type) : 1;
  return count ? 2 * lane_bit(count - 1) - 1 : 1;
}

// `replaces` is false when the new value is only part of that lane.
static Lanes insertion_lanes(unsigned operand, Lanes wanted, uint64_t lane, bool replaces) {
  if (operand == 0)
    return replaces && lane < LAST_LANE ? wanted & ~lane_bit(lane) : wanted;
  return wanted & lane_bit(lane) ? ~(Lanes)0 : 0;
}

static Lanes shuffle_lanes(LLVMValueRef shuffle, unsigned operand, Lanes wanted) {
  int width = (int)lanes_of(LLVMTypeOf(LLVMGetOperand(shuffle, 0)));
  Lanes lanes = 0;
  for (unsigned i = 0, count = LLVMGetNumMaskElements(shuffle); i < count; i++) {
    int source = LLVMGetMaskValue(shuffle, i) - (int)operand * width;
    if (wanted & lane_bit(i) && source >= 0 && source < width)
      lanes |= lane_bit((uint64_t)source);
  }
  return lanes;
}

// The lane that a constant operand names, if the vector has it; otherwise -1.
static int64_t constant_lane(LLVMValueRef instruction, unsigned operand) {
  LLVMValueRef index = LLVMGetOperand(instruction, operand);
  if (!LLVMIsAConstantInt(index) || LLVMGetIntTypeWidth(LLVMTypeOf(index)) > 64)
    return -1;
  uint64_t lane = LLVMConstIntGetZExtValue(index);
  return lane < lanes_of(LLVMTypeOf(LLVMGetOperand(instruction, 0))) ? (int64_t)lane : -1;
}

static bool works_by_lane(LLVMValueRef instruction, LLVMOpcode opcode, LLVMTypeRef operand) {
  LLVMTypeRef result = LLVMTypeOf(instruction);
  switch (opcode) {
  case LLVMPHI:
  case LLVMFreeze:
  case LLVMFNeg:
    return true;
  case LLVMSelect:
    return operand == result || is_vector(operand);
  case LLVMUDiv: // any lane could divide by zero
  case LLVMSDiv:
  case LLVMURem:
  case LLVMSRem:
    return false;
  default:
    return is_vector(operand) && lanes_of(operand) == lanes_of(result) &&
           (LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
            LLVMIsACmpInst(instruction));
  }
}

static Lanes lanes_behind(LLVMValueRef instruction, unsigned operand, LLVMTypeRef type,
                          Lanes wanted) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  int64_t lane;
  switch (opcode) {
  case LLVMExtractElement:
    lane = constant_lane(instruction, 1);
    return lane < 0 ? ~(Lanes)0 : lane_bit((uint64_t)lane);
  case LLVMInsertElement:
    lane = constant_lane(instruction, 2);
    return lane < 0 ? ~(Lanes)0 : insertion_lanes(operand, wanted, (uint64_t)lane, true);
  case LLVMExtractValue:
    return lane_bit(*LLVMGetIndices(instruction));
  case LLVMInsertValue:
    return insertion_lanes(operand, wanted, *LLVMGetIndices(instruction),
                           LLVMGetNumIndices(instruction) == 1);
  case LLVMShuffleVector:
    return shuffle_lanes(instruction, operand, wanted);
  default:
    return works_by_lane(instruction, opcode, type) ? wanted : ~(Lanes)0;
  }
}

Lanes operand_lanes(LLVMValueRef instruction, unsigned operand, Lanes wanted) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, operand));
  return wanted ? lanes_behind(instruction, operand, type, wanted) & all_lanes(type) : 0;
}

static void use(Arena *arena, UsedLanes *used, Indices *pending, UsedValue more) {
  MapValue *number = map_entry(arena, &used->numbers, (uintptr_t)more.value);
  if (!number->number) {
    number->number = used->values.count;
    vec_push(arena, &used->values, (UsedValue){more.value, 0});
  }
  Lanes *lanes = &used->values.items[number->number].lanes;
  if (more.lanes & ~*lanes && LLVMIsAInstruction(more.value))
    vec_push(arena, pending, (uint32_t)number->number);
  *lanes |= more.lanes;
}

static void use_operands(Arena *arena, UsedLanes *used, Indices *pending, UsedValue user) {
  for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(user.value); i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(user.value, i);
    Lanes lanes = LLVMIsAInstruction(operand) || LLVMIsAArgument(operand)
                      ? operand_lanes(user.value, i, user.lanes)
                      : 0;
    if (lanes)
      use(arena, used, pending, (UsedValue){operand, lanes});
  }
}

static uint32_t count_instructions(const Cfg *cfg) {
  uint32_t count = 0;
  for (uint32_t block = 0; block < cfg->count; block++)
    each_instruction(instruction, cfg->blocks[block])
      count++;
  return count;
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef function) {
  UsedLanes *used = arena_new(arena, UsedLanes);
  used->function = function;
  vec_push(arena, &used->values, (UsedValue){0});
  const Cfg *cfg = cfg_of(unit, function);
  map_reserve(arena, &used->numbers, count_instructions(cfg)); // cheaper than growing
  Indices pending = {0};
  for (uint32_t block = 0; block < cfg->count; block++)
    each_instruction(instruction, cfg->blocks[block])
      if (llvm_has_effects(instruction))
        use(arena, used, &pending, (UsedValue){instruction, all_lanes(LLVMTypeOf(instruction))});
  while (pending.count)
    use_operands(arena, used, &pending, used->values.items[vec_pop(&pending)]);
  return used;
}

void print_lanes(Unit *unit, UsedValue value, FILE *out) {
  fputs(operand_text(&unit->scratch, value.value), out);
  if (value.lanes == all_lanes(LLVMTypeOf(value.value)))
    return;
  char separator = '[';
  for (unsigned lane = 0; lane <= LAST_LANE; lane++)
    if (value.lanes & lane_bit(lane)) {
      fprintf(out, "%c%u", separator, lane);
      separator = ',';
    }
  fputc(']', out);
}

static void print(Unit *unit, const void *result, FILE *out) {
  const UsedLanes *used = result;
  each_block(block, used->function)
    each_instruction(instruction, block) {
      Lanes lanes = used_lanes(used, instruction);
      if (!lanes && !is_void(LLVMTypeOf(instruction))) {
        fprintf(out, "  %s is dead\n", operand_text(&unit->scratch, instruction));
      } else if (lanes && lanes != all_lanes(LLVMTypeOf(instruction))) {
        fputs("  only ", out);
        print_lanes(unit, (UsedValue){instruction, lanes}, out);
        fputs(" is used\n", out);
      }
    }
}

const Analysis lanes_analysis = {.name = "lanes",
                                 .reads = ASPECT_BLOCKS | ASPECT_INSTRUCTIONS,
                                 .compute = compute,
                                 .print = print};
