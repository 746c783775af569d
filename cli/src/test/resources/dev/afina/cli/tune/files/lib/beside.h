#define DIVISOR 7.0
