#include "beside.h"
#include <modulus.h>

double seed(int i, int j) { return (i * j + OFFSET) % MODULUS / DIVISOR; }
