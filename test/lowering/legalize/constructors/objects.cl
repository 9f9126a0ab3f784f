// C++ for OpenCL's objects: loops, recursion, copies, unions, addresses and a destructor.
// DEFINE: %{run} = -- --global=1 zeros:i32:8 --print
// RUN: %check-run %s --clang=-cl-std=clc++ --sprig=--verify-each %{run}
// RUN: %check-run %s --clang='-cl-std=clc++ -g' --sprig=--spirv-ext=+all %{run}
// CHECK: k.0: 1996959894 120 45 67305985 3 5 10 25
struct Table {
  uint words[256];
  Table() {
    for (uint i = 0; i < 256; i++) {
      uint word = i;
      for (int bit = 0; bit < 8; bit++)
        word = word & 1 ? 0xedb88320 ^ word >> 1 : word >> 1;
      words[i] = word;
    }
  }
};

struct Digits {
  int values[10];
};

static int factorial(int n) { return n ? n * factorial(n - 1) : 1; }

static int sum_of(Digits digits) {
  int sum = 0;
  for (int *digit = digits.values; digit != digits.values + 10; digit++)
    sum += *digit, *digit = 0;
  return sum;
}

struct Mixed {
  Digits digits;
  int sum, length;
  union {
    uchar bytes[4];
    uint word;
  };
  const int *third;
  float4 lanes;
  Mixed() : lanes(1.0f) {
    Digits counted = {};
    for (int &digit : counted.values)
      digit = &digit - counted.values;
    sum = sum_of(counted);
    digits = counted;
    length = &digits.values[10] - digits.values;
    for (int i = 0; i < 4; i++)
      bytes[i] = i + 1;
    third = &digits.values[3];
    lanes.z = lanes.x * 2.25f + 0.25f;
  }
};

struct Counter {
  int n = 5;
  ~Counter() { n = 0; }
};

global Table table;
global int product = factorial(5);
global Mixed mixed;
global Counter counter;

kernel void k(global int *out) {
  out[0] = table.words[1 + get_global_id(0)];
  out[1] = product;
  out[2] = mixed.sum;
  out[3] = mixed.word;
  out[4] = *mixed.third;
  out[5] = counter.n;
  out[6] = mixed.length;
  out[7] = 10 * mixed.lanes.z;
}
