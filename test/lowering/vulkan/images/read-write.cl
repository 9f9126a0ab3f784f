// Debian 12's lavapipe cannot read a storage image whose format the shader does not name.
// RUN: %check-run %s --clang=-cl-std=CL2.0 --skip-driver=lavapipe -- \
// RUN:   --global=2 --local=2 buffer:i32:3,-4 --image=2d:2,1:r:signed_int32 --print
// CHECK: update.0: -8 6

kernel void update(read_write image2d_t image) {
  int i = get_local_id(0);
  write_imagei(image, (int2)(i, 0), 2 * read_imagei(image, (int2)(i, 0)));
  barrier(CLK_IMAGE_MEM_FENCE);
  int4 neighbour = read_imagei(image, (int2)(1 - i, 0));
  barrier(CLK_IMAGE_MEM_FENCE);
  write_imagei(image, (int2)(i, 0), neighbour);
}
