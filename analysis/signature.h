// Signatures say which types a builtin has: "g:gn" is the result's letter, then one for each
// parameter. Those after a | are optional, and a * allows anything from there on.
//
// Numbers have a width and a number of lanes that SPIR-V has. "Its class" is the builtin's: floats
// or integers, as its name and its row allow.
//
//   g  of its class; a parameter is the result's type or its scalar, which is repeated in each lane
//   a  of its class    s  one of its class    q  up to four of its class    c  three or four
//   A  of its class, with the result's lanes
//   =  the result's type    ~  the first parameter's    ^  the previous one's
//   e  the first parameter's scalar    v  void    V  a vector of any numbers
//
//   I  integers     i  one integer    b  the same, or i1    z  size_t
//   W  i32s         w  one i32        y  one i64
//   2, 4  that many i32s              8  four i8s
//   n  i32s with the result's lanes, or one to repeat
//   L  integers or i1s with the first parameter's lanes     l  i32s with those lanes
//   m  integers of the result's shape    h  of half that width    J  of any width
//   R  floats    f, F  one float, a vector of them    d, D  the same, or doubles
//   O  floats of any width with the result's lanes
//   U  a vector that can be shuffled     u  the same, of the result's scalar
//
//   P  a pointer to what the mangled name says, if it says    Q  a global one    K  a generic one
//   G  a pointer to the result's type    N  to i32s with its lanes    E  to the data's element
//   H  to half    T  to an event    B  to i8    C  a generic one to i8
//   p  one that is private, global or local
//
//   o  a handle    M  an image    S  a sampler    t  a texel of that image
//   k  a coordinate in it    X  one of integers    j  a gradient
#pragma once

#include "analysis/mangling.h"

typedef struct Declared {
  LLVMTypeRef type;            // of the function
  const Parameter *parameters; // what its name says of each
  bool takes_floats, takes_integers;
} Declared;

// The letters of the parameters alone.
static inline const char *parameter_letters(const char *signature) { return signature + 2; }

char signature_letter(const char *signature, unsigned parameter);

// `extra` parameters may follow those of the signature.
bool fits_signature(const Unit *unit, const Declared *declared, const char *signature,
                    unsigned extra);
