// Offsets have 32 bits. A constant one past that is refused, and the host is told each limit.
// DEFINE: %{refused} = not %sprig --target=vulkan %s -o %t.spv
// RUN: %{refused} --kernel=bytes 2>&1 | FileCheck %s --check-prefix=BYTES
// RUN: %{refused} --kernel=bytes --triple=spirv32 2>&1 | FileCheck %s --check-prefix=BYTES
// BYTES: byte 2147483648 of 'bytes.{{.*}}' is past the 2147483648 that Vulkan can index; use --physical-storage-buffers
// RUN: %{refused} --kernel=words 2>&1 | grep 'byte 4294967296 of'

// RUN: %sprig --target=vulkan --kernel=both %s --reflect=- -o %t.spv | FileCheck %s --check-prefix=JSON
// JSON: {"kind": "buffer_limit", "ordinal": 0, "size": 2147483648},
// JSON-NEXT: {"kind": "buffer_limit", "ordinal": 1, "size": 4026531839}

// With device addresses, an offset of 8 GiB and back again is exact.
// RUN: %check-run %s --api=vulkan --vulkan='--physical-storage-buffers --kernel=far' -- \
// RUN:   zeros:u64:2 --print i64:8589934592
// CHECK: far.0: 8589934592 1

kernel void bytes(global uchar *p) { p[0x80000000UL] = 1; }
kernel void words(global uint *p) { p[0x40000000UL] = 1; }
kernel void both(global uchar *p, global uint *q) { p[get_global_id(0)] = q[get_global_id(0)]; }

kernel void far(global ulong *p, long bytes) {
  global char *volatile away = (global char *)p + bytes;
  p[0] = away - (global char *)p;
  *(global ulong *)(away - 0x200000000L + 8) = 1;
}
