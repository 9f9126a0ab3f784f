// RUN: %check-run %s -- --global=1 i32:-5 f32:1.5 zeros:i32:1 --print
// CHECK:      plain 100%
// CHECK-NEXT: -5 fffffffb 251 -5 -21474836480 A|{{   }}-5|-0005
// CHECK-NEXT: 1.500000 1.50e+00 0.1
// CHECK-NEXT: -5,1,2 fb,2 1,-5,3,4,5,6,7,8 1.5,2.0,3.0,4.0
// CHECK-NEXT: left|ri
// CHECK-NEXT: k.2: 0

kernel void k(int i, float f, global int *status) {
  *status = printf("plain 100%%\n");
  printf("%d %x %hhu %hd %ld %c|%5d|%05d\n", i, i, (uchar)i, (short)i, (long)i << 32, 'A', i, i);
  printf("%f %.2e %g\n", f, f, 0.1f);
  printf("%v3hd %v2hhx %v8ld %.1v4hlf\n", (short3)(i, 1, 2), (uchar2)(i, 2),
         (long8)(1, i, 3, 4, 5, 6, 7, 8), (float4)(f, 2, 3, 4));
  printf("%s|%.2s\n", "left", "right");
}
