// Vulkan's atomic instructions on floating point, each of which is a feature of the device.
#pragma once

#include "unit/unit.h"

// An atomicrmw that adds, subtracts or compares floating-point numbers.
bool is_float_update(LLVMValueRef access);
// Whether such an update adds or subtracts.
bool is_float_sum(LLVMValueRef update);

// What such an update of a float or a double needs, in local memory or else in a buffer.
Feature float_update_feature(const Unit *unit, LLVMValueRef update, bool is_local);

// Whether the device has the instruction in all the memory that the update's pointer may lead to.
bool has_float_update(const Unit *unit, LLVMValueRef update);
