// Bit fields and integer dot products, without the SPIR-V extensions that have them.
// RUN: %check-run %s -- --global=1 zeros:i32:4 --print i32:0 iota:u32:64
// CHECK: k.0: 0 0 0 1
#include "Inputs/expect.h"

#define BUILTIN __attribute__((overloadable))
BUILTIN uchar bit_reverse(uchar);
BUILTIN ulong2 bitfield_insert(ulong2, ulong2, uint, uint);
BUILTIN short bitfield_extract_signed(short, uint, uint);
BUILTIN uint bitfield_extract_unsigned(uint, uint, uint);
BUILTIN int dot(uchar4, char4);
BUILTIN uint dot_acc_sat(uchar4, uchar4, uint);
BUILTIN int dot_4x8packed_su_int(uint, uint);
BUILTIN int dot_acc_sat_4x8packed_ss_int(uint, uint, int);

TEST {
  EXPECT(bit_reverse(N(uchar, 0x0b)) == 0xd0);
  EXPECT(bitfield_insert(N(ulong2, -1), (ulong2)0x105, 36, 8).y == 0xfffff05fffffffff);
  EXPECT(bitfield_insert(N(ulong2, 7), (ulong2)9, 0, N(uint, 64)).x == 9);
  EXPECT(bitfield_insert(N(ulong2, 7), (ulong2)9, 64, N(uint, 0)).x == 7);
  EXPECT(bitfield_extract_signed(N(short, 0x0e50), 4, 8) == -27);
  EXPECT(bitfield_extract_unsigned(N(uint, 0xe5000000), 24, 8) == 0xe5);
  EXPECT(bitfield_extract_unsigned(N(uint, -1), 3, N(uint, 0)) == 0);

  EXPECT(dot(N(uchar4, 200), (char4)(-1, 2, -3, 1)) == -200);
  EXPECT(dot_acc_sat(N(uchar4, 200), (uchar4)1, UINT_MAX - 5) == UINT_MAX);
  EXPECT(dot_4x8packed_su_int(N(uint, 0xff000002), 0xff000003) == -249);
  EXPECT(dot_acc_sat_4x8packed_ss_int(N(uint, 0x80), 0x7f, INT_MIN + 5) == INT_MIN);
  DONE;
}
