// For kernels that check themselves. They report the lines of the first checks that failed, and in
// the last word that they ran to the end.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define TEST kernel void k(global int *failed, int zero, global uint *memory)
#define EXPECT(condition) expect(failed, condition, __LINE__)
#define DONE failed[3] = 1

void expect(global int *failed, bool condition, int line) {
  if (!condition)
    failed[failed[0] ? failed[1] ? 2 : 1 : 0] = line;
}

// Values that no compiler can fold.
#define N(type, value) ((type)((type)(value) + (type)zero))
#define F(value) as_float(as_int((float)(value)) + zero)
#define D(value) as_double(as_long((double)(value)) + zero)

// The same bits, which tells the two zeros apart.
#define SAME(a, b) (as_int(a) == as_int((float)(b)))
#define NEAR(a, b, error) (fabs((a) - (b)) <= (error) * fabs(b))
#define IS_NAN(a) ((as_uint(a) & 0x7fffffff) > 0x7f800000)
