// Narrowing in a braced initialiser is a warning for nvcc and an error for
// clang.
struct Shape { unsigned x, y; };
Shape shape_of(int rows, int cols) {
  Shape s = {rows, cols};
  return s;
}
