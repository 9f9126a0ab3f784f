// Types, scopes, inlining and variables in both formats, as clang describes them.
// RUN: %clang --target=spirv64 -cl-std=CL1.2 -g -O0 -emit-llvm -c %s -o %t.O0.bc
// RUN: %clang --target=spirv64 -cl-std=CL1.2 -g -O2 -emit-llvm -c %s -o %t.O2.bc
// RUN: %sprig %t.O0.bc -o %t.spv && %spirv-dis %t.spv | FileCheck %s --check-prefix=MEMORY
// RUN: %sprig %t.O2.bc -o %t.spv && %spirv-dis %t.spv | FileCheck %s --check-prefix=INLINED
// RUN: %sprig %t.O2.bc --debug-info=nonsemantic-shader-100 -o %t.spv
// RUN: %spirv-dis %t.spv | FileCheck %s --check-prefix=SHADER --implicit-check-not=OpLine
// RUN: %sprig %t.O2.bc --debug-info=lines -o %t.spv
// RUN: %spirv-dis %t.spv | FileCheck %s --check-prefix=LINES --implicit-check-not=Debug

// Without its debug info the module is the one that clang makes without -g.
// RUN: %clang --target=spirv64 -cl-std=CL1.2 -O2 -emit-llvm -c %s -o %t.plain.bc
// RUN: %sprig %t.plain.bc -o %t.plain.spv
// RUN: %sprig %t.O2.bc --debug-info=none -o %t.spv && cmp %t.spv %t.plain.spv

// RUN: %check-run %s --clang=-g -- --global=4 --local=4 zeros:i32:4 --print i32:3
// RUN: %check-run %s --clang=-g --sprig=--debug-info=nonsemantic-shader-100 -- \
// RUN:   --global=4 --local=4 zeros:i32:4 --print i32:3
// CHECK: k.0: 28 27 25 23

typedef enum Side { LEFT = -1, RIGHT = 1 } Side;
typedef struct Node {
  struct Node *next;
  uint counts[2][3];
  float4 colour;
  int8 wide;
  Side side;
  union {
    int whole;
    uchar bytes[4];
  } bits;
} Node;

constant int table[4] = {2, 4, 6, 7};

static int weigh(const Node *node, int n) {
  int total = node->side;
  for (int i = 0; i < n; i++) {
    int step = node->counts[1][i] + i;
    total += step;
  }
  return total;
}

kernel void k(global int *out, int n) {
  local int tile[4];
  Node node = {.side = RIGHT, .counts = {{0}, {3, 6, 8}}};
  node.next = &node;
  tile[get_local_id(0)] = table[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = weigh(node.next, n) + tile[3 - get_local_id(0)];
}

// MEMORY:     OpExtInstImport "OpenCL.DebugInfo.100"
// MEMORY-DAG: [[FILE:%.*]] = OpString "{{.*}}source.cl"
// MEMORY-DAG: [[COUNTS:%.*]] = OpString "counts"
// MEMORY-DAG: [[LEFT:%.*]] = OpString "LEFT"
// MEMORY-DAG: [[STEP:%.*]] = OpString "step"
// MEMORY-DAG: [[TABLE:%.*]] = OpString "table"
// MEMORY-DAG: [[ARRAY:%.*]] = {{.*}} DebugTypeArray %{{.*}} %uint_2 %uint_3
// MEMORY-DAG: DebugTypeMember [[COUNTS]] [[ARRAY]] %{{.*}} 24 0 %{{.*}} %uint_64 %uint_192
// MEMORY-DAG: DebugTypeVector %{{.*}} 4
// MEMORY-DAG: DebugTypeEnum {{.*}} %uint_4294967295 [[LEFT]]
// MEMORY-DAG: DebugTypeComposite %{{.*}} Union
// MEMORY-DAG: DebugTypePointer %{{.*}} CrossWorkgroup
// MEMORY-DAG: [[BLOCK:%.*]] = {{.*}} DebugLexicalBlock %{{.*}} 38 31
// MEMORY-DAG: [[VARIABLE:%.*]] = {{.*}} DebugLocalVariable [[STEP]] {{.*}} 39 0 [[BLOCK]]
// MEMORY-DAG: DebugGlobalVariable [[TABLE]] {{.*}} %table FlagIsDefinition
// MEMORY:      DebugScope [[BLOCK]]
// MEMORY-NEXT: OpLine [[FILE]] 39 9
// MEMORY-NEXT: DebugDeclare [[VARIABLE]]

// INLINED-DAG: [[WEIGH:%.*]] = OpString "weigh"
// INLINED-DAG: [[TOTAL:%.*]] = OpString "total"
// INLINED-DAG: [[NONE:%.*]] = {{.*}} DebugInfoNone
// INLINED-DAG: [[FUNCTION:%.*]] = {{.*}} DebugFunction [[WEIGH]] {{.*}} 36 [[NONE]]
// INLINED-DAG: [[CALL:%.*]] = {{.*}} DebugInlinedAt 51
// INLINED-DAG: [[VARIABLE:%.*]] = {{.*}} DebugLocalVariable [[TOTAL]] {{.*}} 37 0 [[FUNCTION]]
// INLINED:     DebugScope [[FUNCTION]] [[CALL]]
// INLINED:     DebugValue [[VARIABLE]]

// SHADER: OpExtension "SPV_KHR_non_semantic_info"
// SHADER: OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
// SHADER: DebugInlinedAt %uint_51
// SHADER: DebugEntryPoint
// SHADER: DebugFunctionDefinition %{{.*}} %k
// SHADER: DebugLine %{{.*}} %uint_50 %uint_50 %uint_3 %uint_3
// SHADER-NEXT: OpControlBarrier

// LINES:      OpLine %{{.*}} 50 3
// LINES-NEXT: OpControlBarrier
