package dev.afina.bench.kernels;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Convolves a flat image of floats with a square of weights. */
public final class Blur {
  private Blur() {}

  static void convolve(float[] image, float[] blurred, int width, int height, float[][] weights) {
    int side = weights.length;
    for (int y = 0; y <= height - side; y++) {
      for (int x = 0; x <= width - side; x++) {
        float sum = 0;
        for (int down = 0; down < side; down++) {
          for (int across = 0; across < side; across++) {
            sum += weights[down][across] * image[(y + down) * width + x + across];
          }
        }
        blurred[y * width + x] = sum;
      }
    }
  }

  public static void main(String[] arguments) {
    int width = 2000;
    int height = 1500;
    SplittableRandom random = new SplittableRandom(1);
    float[] image = new float[width * height];
    float[] blurred = new float[image.length];
    for (int pixel = 0; pixel < image.length; pixel++) {
      image[pixel] = random.nextFloat();
    }
    float[][] weights = new float[9][9];
    for (float[] row : weights) {
      Arrays.fill(row, 1f / 81);
    }
    for (int pass = 0; pass < 10; pass++) {
      convolve(image, blurred, width, height, weights);
      convolve(blurred, image, width, height, weights);
    }
    Data.print((Object) image);
  }
}
