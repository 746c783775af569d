#define MODULUS 13
