// nvcc makes unqualified isnan/isinf visible to host code without <math.h> or a
// using-declaration.
#include <cmath>
bool bad(float x) {
  return isnan(x) || isinf(x);
}
