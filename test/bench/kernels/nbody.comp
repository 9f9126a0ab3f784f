#version 450
layout(local_size_x = 64) in;
layout(binding = 0) writeonly buffer Pulls { vec4 pulls[]; };
layout(binding = 1) readonly buffer Bodies { vec4 bodies[]; };
layout(push_constant) uniform Values { uint count; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  vec3 here = bodies[i].xyz, pull = vec3(0);
  for (uint j = 0; j < count; j++) {
    vec4 other = bodies[j];
    vec3 apart = other.xyz - here;
    float inverse = inversesqrt(dot(apart, apart) + 1.0);
    pull += apart * (other.w * inverse * inverse * inverse);
  }
  pulls[i] = vec4(pull, 0);
}
