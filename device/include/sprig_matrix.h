// Cooperative matrices for OpenCL C on Vulkan. Sprig's docs/cooperative-matrices.md is the manual.
#pragma once

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// What a matrix is for: the result is A * B + ACCUMULATOR.
#define SPRIG_MATRIX_A 0
#define SPRIG_MATRIX_B 1
#define SPRIG_MATRIX_ACCUMULATOR 2

#define SPRIG_ROW_MAJOR 0
#define SPRIG_COLUMN_MAJOR 1

// The type of a matrix that a sub-group holds together. To clang it is a pointer, whose address
// space tells Sprig the rest. A size past 255 gives a negative address space, which is an error.
#define SPRIG_MATRIX(component, rows, columns, use)                                                \
  component __attribute__((address_space(                                                          \
      (rows) > 255 || (columns) > 255                                                              \
          ? -1                                                                                     \
          : 1 << 22 | (rows) << 14 | (columns) << 6 | (use) << 4 |                                 \
                SPRIG_IS_FLOAT_((component)0) << 2 | __builtin_ctz(sizeof(component))))) *

#define sprig_matrix_fill(Type, value)                                                             \
  SPRIG_CALL_(CompositeConstruct, Type, (SPRIG_COMPONENT_((Type)0)), (value))

// The stride counts what `pointer` points to.
#define sprig_matrix_load(Type, pointer, stride, layout)                                           \
  SPRIG_CALL_(CooperativeMatrixLoadKHR, Type, (SPRIG_POINTER_(pointer), int, uint),                \
              (pointer, layout, stride))
#define sprig_matrix_store(matrix, pointer, stride, layout)                                        \
  SPRIG_CALL_(CooperativeMatrixStoreKHR, void,                                                     \
              (SPRIG_POINTER_(pointer), SPRIG_TYPE_(matrix), int, uint),                           \
              (pointer, matrix, layout, stride))

// The last operand has a bit for each of a, b, c and the result that has signed integers.
#define sprig_matrix_mul_add(a, b, c)                                                              \
  SPRIG_CALL_(                                                                                     \
      CooperativeMatrixMulAddKHR, SPRIG_TYPE_(c),                                                  \
      (SPRIG_TYPE_(a), SPRIG_TYPE_(b), SPRIG_TYPE_(c), int),                                       \
      (a, b, c, SPRIG_IS_SIGNED_(a) | SPRIG_IS_SIGNED_(b) << 1 | SPRIG_IS_SIGNED_(c) * 12))

// These treat each component alike.
#define sprig_matrix_add(a, b) SPRIG_ARITHMETIC_(Add, a, b)
#define sprig_matrix_sub(a, b) SPRIG_ARITHMETIC_(Sub, a, b)
#define sprig_matrix_scale(matrix, factor)                                                         \
  SPRIG_CALL_(MatrixTimesScalar, SPRIG_TYPE_(matrix),                                              \
              (SPRIG_TYPE_(matrix), SPRIG_COMPONENT_(matrix)), (matrix, factor))
#define sprig_matrix_convert(Type, matrix)                                                         \
  SPRIG_CALL_(FConvert, Type, (SPRIG_TYPE_(matrix)), (matrix))

// The rest is not for kernels to use.

#define SPRIG_TYPE_(matrix) __typeof__(&*(matrix))
// The negation is an error unless it points to numbers or vectors, whose size Sprig can tell.
#define SPRIG_POINTER_(pointer) __typeof__((pointer) + sizeof(-*(pointer)))
#ifdef __cplusplus
template <class Component> Component sprig_unqualified_(Component);
#define SPRIG_COMPONENT_(matrix) decltype(sprig_unqualified_(*(matrix)))
#else
#define SPRIG_COMPONENT_(matrix) __typeof_unqual__(*(matrix))
#endif
#define SPRIG_IF_SIGNED_(number, yes, no)                                                          \
  _Generic((number), char: yes, signed char: yes, short: yes, int: yes, long: yes, default: no)
#define SPRIG_IS_SIGNED_(matrix) SPRIG_IF_SIGNED_((SPRIG_COMPONENT_(matrix))0, 1, 0)
#define SPRIG_IS_FLOAT_(number)                                                                    \
  SPRIG_IF_SIGNED_(number, 0,                                                                      \
                   _Generic((number), uchar: 0, ushort: 0, uint: 0, ulong: 0, default: 1))

#define SPRIG_BINARY_(op, a, b)                                                                    \
  SPRIG_CALL_(op, SPRIG_TYPE_(a), (SPRIG_TYPE_(a), SPRIG_TYPE_(a)), (a, b))
#define SPRIG_ARITHMETIC_(op, a, b)                                                                \
  __builtin_choose_expr(SPRIG_IS_FLOAT_((SPRIG_COMPONENT_(a))0), SPRIG_BINARY_(F##op, a, b),       \
                        SPRIG_BINARY_(I##op, a, b))

// Declares an instruction and calls it. Overloads cannot differ in their result alone, so each
// declaration has a suffix of its own, which Sprig ignores.
#define SPRIG_CALL_(op, ...) SPRIG_NUMBERED_(op, __COUNTER__, __VA_ARGS__)
#define SPRIG_NUMBERED_(op, number, ...) SPRIG_DECLARED_(op, number, __VA_ARGS__)
#define SPRIG_DECLARED_(op, number, Result, parameters, arguments)                                 \
  ({                                                                                               \
    __attribute__((overloadable, convergent)) Result __spirv_##op##_##number parameters;           \
    __spirv_##op##_##number arguments;                                                             \
  })
