// Reductions and scans over a tile or a coalesced group.
#ifndef SPRIG_COOPERATIVE_GROUPS_REDUCE_H
#define SPRIG_COOPERATIVE_GROUPS_REDUCE_H
#pragma GCC system_header

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define __SPRIG_OPERATION(__name, __result)                                                        \
  template <class __T> struct __name {                                                             \
    __SPRIG_DEVICE __T operator()(__T __a, __T __b) const { return __result; }                     \
  };
__SPRIG_OPERATION(plus, __a + __b)
__SPRIG_OPERATION(less, __b < __a ? __b : __a)
__SPRIG_OPERATION(greater, __a < __b ? __b : __a)
__SPRIG_OPERATION(bit_and, __a &__b)
__SPRIG_OPERATION(bit_or, __a | __b)
__SPRIG_OPERATION(bit_xor, __a ^ __b)

template <class __Group, class __T, class __Operation = plus<__T>>
__SPRIG_DEVICE __T inclusive_scan(const __Group &__group, __T __value, __Operation __combine = {}) {
  for (unsigned __step = 1; __step < __group.size(); __step *= 2) {
    __T __before = __group.shfl_up(__value, __step);
    if (__group.thread_rank() >= __step)
      __value = __combine(__before, __value);
  }
  return __value;
}

template <class __Group, class __T, class __Operation = plus<__T>>
__SPRIG_DEVICE __T exclusive_scan(const __Group &__group, __T __value, __Operation __combine = {}) {
  __T __before = __group.shfl_up(inclusive_scan(__group, __value, __combine), 1);
  return __group.thread_rank() ? __before : __T();
}

template <class __Group, class __T, class __Operation>
__SPRIG_DEVICE __T reduce(const __Group &__group, __T __value, __Operation __combine) {
  return __group.shfl(inclusive_scan(__group, __value, __combine), __group.size() - 1);
}

} // namespace cooperative_groups

#endif
