// A case needs no expected values: the same IR, run on the CPU, gives them.
// RUN: %check-case %s
kernel void k(global uint *out, global const uchar *in) {
  for (int i = 0; i < 256; i++)
    *out = *out * 31 + in[i];
}
