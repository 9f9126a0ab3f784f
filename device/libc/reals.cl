// The functions that exist for both float and double. Their names end in _f and _d.
#include "libc.h"

#define REAL float
#define BITS uint
#define WIDE ulong
#define PRECISION 24
#define NAME(name) name##_f
#define SUPPLIED(name) OWN(name##_f)
#include "directed.h"
#include "error_functions.h"
#undef REAL
#undef BITS
#undef WIDE
#undef PRECISION
#undef NAME
#undef SUPPLIED

#define REAL double
#define BITS ulong
#define WIDE unsigned _BitInt(128)
#define PRECISION 53
#define NAME(name) name##_d
#define SUPPLIED(name) OWN(name##_d)
#include "directed.h"
#include "error_functions.h"
