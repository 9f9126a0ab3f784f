// The functions that compare a value across a warp. clang's intrinsics include this file by name.
#pragma GCC system_header

template <class __T> __inline__ __device__ unsigned long long __sprig_bits(__T __value) {
  static_assert(sizeof __value <= sizeof(long long), "only a scalar can be matched");
  unsigned long long __bits = 0;
  __builtin_memcpy(&__bits, &__value, sizeof __value);
  return __bits;
}

template <class __T> __inline__ __device__ unsigned __match_any_sync(unsigned __mask, __T __value) {
  return sizeof __value > 4 ? __match64_any_sync(__mask, __sprig_bits(__value))
                            : __match32_any_sync(__mask, __sprig_bits(__value));
}

template <class __T>
__inline__ __device__ unsigned __match_all_sync(unsigned __mask, __T __value, int *__all_equal) {
  return sizeof __value > 4 ? __match64_all_sync(__mask, __sprig_bits(__value), __all_equal)
                            : __match32_all_sync(__mask, __sprig_bits(__value), __all_equal);
}
