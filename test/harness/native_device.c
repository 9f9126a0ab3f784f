// Loaded into lli, this stands in for an OpenCL device: it runs a kernel k(out, in) over a range of
// one dimension and supplies the work-item functions and the barrier. Each work-item of a group is
// a coroutine, and a barrier yields to the next. One that traps is never resumed.
#define _GNU_SOURCE
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum { STACK_BYTES = 1 << 20, BUFFER_ALIGNMENT = 256 };

typedef void Kernel(void *out, void *in);

typedef struct {
  ucontext_t context;
  bool finished, trapped;
} WorkItem;

static struct {
  Kernel *kernel;
  void *out, *in;
  bool one_buffer;
  size_t groups, group_size, group, item;
  WorkItem *items;
  char *stacks;
  ucontext_t scheduler;
} launch;

#define WORK_ITEM_FUNCTION(name, symbol, first_dimension, others)                                  \
  size_t name(unsigned dimension) __asm__(symbol);                                                 \
  size_t name(unsigned dimension) { return dimension ? (others) : (first_dimension); }

WORK_ITEM_FUNCTION(global_id, "_Z13get_global_idj",
                   (launch.group * launch.group_size) + launch.item, 0)
WORK_ITEM_FUNCTION(local_id, "_Z12get_local_idj", launch.item, 0)
WORK_ITEM_FUNCTION(group_id, "_Z12get_group_idj", launch.group, 0)
WORK_ITEM_FUNCTION(global_size, "_Z15get_global_sizej", (launch.groups * launch.group_size), 1)
WORK_ITEM_FUNCTION(local_size, "_Z14get_local_sizej", launch.group_size, 1)
WORK_ITEM_FUNCTION(num_groups, "_Z14get_num_groupsj", launch.groups, 1)

void barrier(void) __asm__("_Z7barrierj");
void barrier(void) { swapcontext(&launch.items[launch.item].context, &launch.scheduler); }

// Stands for llvm.trap and llvm.ubsantrap.
void native_trap(void) {
  launch.items[launch.item].trapped = true;
  setcontext(&launch.scheduler);
}

// LLVM calls this to round a float to a bfloat, and Debian 12's libgcc lacks it. The result is
// returned in the low bits of a floating-point register.
float round_to_bfloat(float value) __asm__("__truncsfbf2");
float round_to_bfloat(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
  bits = is_nan ? (bits >> 16) | 0x40 : (bits + 0x7fff + ((bits >> 16) & 1)) >> 16;
  memcpy(&value, &bits, sizeof bits);
  return value;
}

static void run_item(void) {
  launch.kernel(launch.out, launch.one_buffer ? launch.out : launch.in);
  launch.items[launch.item].finished = true;
}

static void start_item(size_t index) {
  WorkItem *item = &launch.items[index];
  item->finished = item->trapped = false;
  getcontext(&item->context);
  item->context.uc_stack.ss_sp = launch.stacks + (index * STACK_BYTES);
  item->context.uc_stack.ss_size = STACK_BYTES;
  item->context.uc_link = &launch.scheduler;
  makecontext(&item->context, run_item, 0);
}

static void run_group(void) {
  for (size_t i = 0; i < launch.group_size; i++)
    start_item(i);
  size_t finished = 0, left = launch.group_size;
  while (left && !finished)
    for (launch.item = 0; launch.item < launch.group_size; launch.item++) {
      WorkItem *item = &launch.items[launch.item];
      if (item->trapped)
        continue;
      swapcontext(&launch.scheduler, &item->context);
      finished += item->finished;
      left -= item->trapped;
    }
  if (finished != left) {
    fputs("some work-items ended while others waited at a barrier\n", stderr);
    abort();
  }
}

// Runs the kernel on a zeroed `out` and a copy of `input`, then writes `out` to standard output.
// With `one_buffer`, the copy is both arguments.
void native_launch(Kernel *kernel, size_t groups, size_t group_size, const void *input,
                   size_t bytes, int one_buffer) {
  launch.kernel = kernel;
  launch.groups = groups;
  launch.group_size = group_size;
  launch.out = aligned_alloc(BUFFER_ALIGNMENT, bytes);
  launch.in = aligned_alloc(BUFFER_ALIGNMENT, bytes);
  launch.items = calloc(group_size, sizeof(WorkItem));
  launch.stacks = malloc(group_size * STACK_BYTES);
  if (!launch.out || !launch.in || !launch.items || !launch.stacks)
    abort();
  memset(launch.out, 0, bytes);
  launch.one_buffer = one_buffer;
  memcpy(one_buffer ? launch.out : launch.in, input, bytes);
  for (launch.group = 0; launch.group < groups; launch.group++)
    run_group();
  fwrite(launch.out, 1, bytes, stdout);
  fflush(stdout);
  free(launch.out);
  free(launch.in);
  free(launch.items);
  free(launch.stacks);
}
