// Of the two runtimes only Intel's has pipes and device-side enqueue.
// REQUIRES: intel
// RUN: %clang %S/Inputs/pipe_host.c -o %t.host -lOpenCL
// DEFINE: %{level} = 0
// DEFINE: %{check} = %clang --target=spirv64 -cl-std=CL2.0 -O%{level} -emit-llvm -c %s -o %t.bc \
// DEFINE:   && %sprig %t.bc -o %t.spv \
// DEFINE:   && %on-intel %t.host %t.spv produce consume | FileCheck %s --match-full-lines --check-prefix=PIPE \
// DEFINE:   && %on-intel %t.host %t.spv parent | FileCheck %s --match-full-lines --check-prefix=ENQUEUE
// RUN: %{check}
// REDEFINE: %{level} = 2
// RUN: %{check}

// PIPE: 13 12 11 10 4 99 1 0
kernel void produce(global int *out, write_only pipe int packets) {
  int value = 13 - (int)get_global_id(0);
  reserve_id_t places = work_group_reserve_write_pipe(packets, 4);
  if (is_valid_reserve_id(places))
    write_pipe(packets, places, get_global_id(0), &value);
  work_group_commit_write_pipe(packets, places);
  work_group_barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_global_id(0) == 0) {
    out[4] = get_pipe_num_packets(packets);
    value = 99;
    write_pipe(packets, &value);
  }
}

kernel void consume(global int *out, read_only pipe int packets) {
  if (get_global_id(0) != 0)
    return;
  reserve_id_t places = reserve_read_pipe(packets, 4);
  for (uint i = 0; i < 4; i++)
    read_pipe(packets, places, i, &out[i]);
  commit_read_pipe(packets, places);
  read_pipe(packets, &out[5]);
  out[6] = get_pipe_max_packets(packets) >= 8;
}

// ENQUEUE: 0 7 7 0 14 5 1 1
kernel void parent(global int *out) {
  if (get_global_id(0) != 0)
    return;
  int seven = 7;
  queue_t queue = get_default_queue();
  clk_event_t filled;
  void (^fill)(void) = ^{ out[get_global_id(0)] = seven; };
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1, 2, 1), 0, NULL, &filled, fill);
  size_t one[2] = {1, 1};
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(one), 1, &filled, NULL,
                 ^(local void *scratch) {
                   local int *sum = scratch;
                   *sum = out[1] + out[2];
                   out[4] = *sum;
                 }, 4U);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[5] = 5; });
  out[6] = is_valid_event(filled);
  out[7] = get_kernel_work_group_size(fill) > 0;
  release_event(filled);
}
