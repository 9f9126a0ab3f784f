// Arithmetic on locations, built at the builder's position.
//
// A pointer that may be null, or lead to several roots, is a 64-bit address:
//
//   root's id << 32 | offset + bias
//
// The bias keeps pointers a little before a root in order with those inside it. Ids are far from
// any device address, so that one pointer can be either. Where the module's pointers have 32 bits,
// the id moves down to the top bits of the word on its way to an integer or to memory.
//
// Within a function, a choice among known roots keeps those two words apart, and so needs no 64-bit
// arithmetic.
//
// An identified buffer (identity.c) has the id that the host's constant leads to: that of the first
// argument which is the same buffer, or 0 and no bias for null. If the host sets nothing it has its
// own id, except in a test of order. There all share one, which is safe for a test of overlap.
#pragma once

#include "lowering/vulkan/pointers/pointers.h"

enum { FIRST_ID_64 = 0x40000001 };

LLVMValueRef build_offset(Unit *unit, ScaledOffset offset);
// The index of the element of `size` bytes, a power of two, that holds the byte at `offset`.
LLVMValueRef build_quotient(Unit *unit, ScaledOffset offset, uint32_t size);

Location location_after_gep(Pointers *pointers, Location location, LLVMValueRef gep);
Location location_after_bytes(Pointers *pointers, Location location, uint64_t bytes);
// `location` as an offset in `root`, which it must lead to.
Location location_within(Pointers *pointers, Location location, Root *root);

// A root's own id, whatever the host says.
uint32_t id_of(Pointers *pointers, Root *root);
uint32_t address_bias(const Pointers *pointers);
LLVMValueRef build_address(Pointers *pointers, Location location);
LLVMValueRef build_id(Pointers *pointers, Location location);

// The two words of an address.
typedef struct Halves {
  LLVMValueRef id, low;
} Halves;

Halves build_halves(Pointers *pointers, Location location);
Location location_of_halves(const Pointers *pointers, Halves halves);

// The value that carries a location through a phi or a call: an offset in `root`, or an address.
LLVMTypeRef carrier_type(const Pointers *pointers, const Root *root);
LLVMValueRef build_carrier(Pointers *pointers, Location location, Root *root);
Location carried_location(LLVMValueRef carrier, Root *root);

// To and from an integer as wide as the module's pointers.
LLVMValueRef build_integer(Pointers *pointers, Location location);
Location location_of_integer(Pointers *pointers, LLVMValueRef integer);

// The same integer for a test of order in `kernel`.
LLVMValueRef build_order_integer(Pointers *pointers, const Kernel *kernel, Location location);

// `kernel` is NULL in a function that kernels share.
LLVMValueRef build_comparison(Pointers *pointers, const Kernel *kernel, LLVMIntPredicate predicate,
                              Location a, Location b);
