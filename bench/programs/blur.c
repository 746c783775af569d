/* Blurs a grey image with a second-order recursive filter, run both ways along rows and columns.
   Usage: blur [WIDTH [PASSES]] */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* The filter's next output, from its input and its last two outputs. It has a double pole. */
static inline float step(float pole, float in, float last, float before)
{
    float gain = (1.0f - pole) * (1.0f - pole);
    return gain * in + 2.0f * pole * last - pole * pole * before;
}

static void blur(float *img, float *tmp, int width, int height, float pole)
{
    for (int y = 0; y < height; y++) {
        float s1 = img[y * width], s2 = s1;
        for (int x = 0; x < width; x++) {
            float v = step(pole, img[y * width + x], s1, s2);
            tmp[y * width + x] = v;
            s2 = s1;
            s1 = v;
        }
        s2 = s1;
        for (int x = width - 1; x >= 0; x--) {
            float v = step(pole, tmp[y * width + x], s1, s2);
            img[y * width + x] = v;
            s2 = s1;
            s1 = v;
        }
    }
    for (int x = 0; x < width; x++) {
        float s1 = img[x], s2 = s1;
        for (int y = 0; y < height; y++) {
            float v = step(pole, img[y * width + x], s1, s2);
            tmp[y * width + x] = v;
            s2 = s1;
            s1 = v;
        }
        s2 = s1;
        for (int y = height - 1; y >= 0; y--) {
            float v = step(pole, tmp[y * width + x], s1, s2);
            img[y * width + x] = v;
            s2 = s1;
            s1 = v;
        }
    }
}

int main(int argc, char **argv)
{
    int width = argc > 1 ? atoi(argv[1]) : 3000;
    int passes = argc > 2 ? atoi(argv[2]) : 12;
    int height = width - width / 3;
    float *img = malloc(sizeof(float) * width * height);
    float *tmp = malloc(sizeof(float) * width * height);
    if (!img || !tmp) {
        fputs("out of memory\n", stderr);
        return 1;
    }

    /* A chequerboard with some grain. */
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            uint8_t grey = ((x ^ y) & 64) * 2 + ((x * 5 + y * 3) & 31) + 16;
            img[y * width + x] = grey / 255.0f;
        }

    for (int pass = 0; pass < passes; pass++)
        blur(img, tmp, width, height, 0.5f);

    double brightness = 0.0, power = 0.0;
    for (int i = 0; i < width * height; i++) {
        brightness += img[i];
        power += (double)img[i] * img[i];
    }
    puts("single precision");
    printf("brightness %.12e\n", brightness / (width * height));
    printf("power      %.12e\n", power / (width * height));
    free(img);
    free(tmp);
    return 0;
}
