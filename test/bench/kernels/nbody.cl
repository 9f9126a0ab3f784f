// The acceleration of each body by all the others. A body is its position and its mass.
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void nbody(global float4 *pulls, global const float4 *bodies, uint count) {
  uint i = get_global_id(0);
  float3 here = bodies[i].xyz, pull = 0;
  for (uint j = 0; j < count; j++) {
    float4 other = bodies[j];
    float3 apart = other.xyz - here;
    float inverse = rsqrt(dot(apart, apart) + 1.0f);
    pull += apart * (other.w * inverse * inverse * inverse);
  }
  pulls[i] = (float4)(pull, 0);
}
