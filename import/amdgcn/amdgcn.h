// What the files of AMD's importer share.
#pragma once

#include "import/foreign/processors.h"

// Without "llvm.amdgcn.", "__ocml_" and "__ockl_".
extern const Formula amdgcn_formulas[], ocml_formulas[], ockl_formulas[];
