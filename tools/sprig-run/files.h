// Whole files. An error ends the program.
#pragma once

#include "tools/sprig-run/support.h"

Bytes read_file(const char *path);
void write_file(const char *path, Bytes bytes);
