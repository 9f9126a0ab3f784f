// What nvcc includes in every file. Ours come first: clang takes the C++ library's constexpr maths
// for the device too, unless a __device__ overload has been declared.
#pragma GCC system_header

#include "../cuda_runtime.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
