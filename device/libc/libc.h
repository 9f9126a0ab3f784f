// What the files of the C library share. lowering/libc/ links a function into a module that calls
// it.
#pragma once

// A name that no input has: import renames any symbol that starts so.
#define OWN(name) __sprig_c_##name
