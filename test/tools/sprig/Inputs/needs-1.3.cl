kernel void k(global int *out) { *out = sub_group_elect(); }
