#include "device.h"
DEVICE void *operator new(size_t);
DEVICE void *operator new[](size_t);
DEVICE void operator delete(void *) noexcept;
DEVICE void operator delete(void *, size_t) noexcept;
DEVICE void operator delete[](void *) noexcept;
DEVICE void operator delete[](void *, size_t) noexcept;

struct Shape {
  int *log;
  Shape *next = nullptr;
  DEVICE Shape(int *log) : log(log) {}
  DEVICE virtual ~Shape() { *log += 1; }
  DEVICE virtual int side() const = 0;
  DEVICE virtual int area() const { return side() * side(); } // has the type of what it calls
};
struct Named {
  DEVICE virtual int letter() const { return 'n'; }
};
struct Square : Shape {
  int length;
  DEVICE Square(int *log, int length) : Shape(log), length(length) {}
  DEVICE ~Square() { *log += 10; }
  DEVICE int side() const override { return length; }
};
struct Table : Shape, Named {
  int *cells;
  DEVICE Table(int *log, int n) : Shape(log), cells(new int[n + 1]) { cells[0] = n; }
  DEVICE ~Table() { *log += 100, delete[] cells; }
  DEVICE int side() const override { return cells[0] + 1; }
  DEVICE int area() const override { return 3 * side(); }
  DEVICE int letter() const override { return cells[0]; }
};

OPAQUE int letter_of(const Named &named) { return named.letter(); }
OPAQUE Shape *make(int *log, int n) {
  return n % 3 ? (Shape *)new Square(log, n) : new Table(log, n);
}

DEVICE static int run(int i) {
  int log = 0, sum = 0;
  Shape *list = nullptr;
  for (int n = 0; n <= i; n++) {
    Shape *shape = make(&log, n);
    shape->next = list;
    list = shape;
  }
  while (Shape *shape = list) {
    sum += shape->area();
    list = shape->next;
    delete shape;
  }
  Table table(&log, i);
  return 1000 * (sum + letter_of(table)) + log;
}
