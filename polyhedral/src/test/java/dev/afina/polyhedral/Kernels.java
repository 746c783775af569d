package dev.afina.polyhedral;

import dev.afina.ir.Nest;
import dev.afina.ir.text.IrParser;

/** Classic loop nests, over one set of variables. */
final class Kernels {
  /** On one line, so that a nest keeps its line numbers. */
  private static final String VARIABLES =
      "var t, i, j, k, n, m: i32 var sum: f64 var w, x, y, z: f64[] var a, b, c: f64[][] var u, v:"
          + " f64[][][] ";

  static final Nest PRODUCT =
      parse(
          """
          nest {
            for i = 0 below n {
              for j = 0 below m {
                for k = 0 below n {
                  c[i][j] += a[i][k] * b[k][j]
                }
              }
            }
          }
          """);

  static final Nest SUM_OF_TWO_PRODUCTS =
      parse(
          """
          nest {
            for i = 0 below n {
              for j = 0 below n {
                for k = 0 below m {
                  c[i][j] += a[i][k] * b[j][k] + b[i][k] * a[j][k]
                }
              }
            }
          }
          """);

  static final Nest FLAT_PRODUCT_INTO_SCALAR =
      parse(
          """
          nest live(sum, j, k) {
            for i = 0 below n {
              for j = 0 below m {
                sum = 0
                for k = 0 below n {
                  sum += x[i * n + k] * y[k * m + j]
                }
                z[i * m + j] += sum
              }
            }
          }
          """);

  static final Nest RANK_UPDATE =
      parse(
          """
          nest {
            for i = 0 below n {
              for j = 0 below i + 1 {
                for k = 0 below m {
                  c[i][j] += a[k][i] * a[k][j]
                }
              }
            }
          }
          """);

  static final Nest CROUT =
      parse(
          """
          nest {
            for i = 0 below n {
              for j = 0 below i {
                for k = 0 below j {
                  a[i][j] -= a[i][k] * a[k][j]
                }
                a[i][j] /= a[j][j]
              }
              for j = i below n {
                for k = 0 below i {
                  a[i][j] -= a[i][k] * a[k][j]
                }
              }
            }
          }
          """);

  static final Nest ELIMINATION =
      parse(
          """
          nest {
            for k = 0 below n {
              for i = k + 1 below n {
                sum = a[i][k] / a[k][k]
                for j = k + 1 below n {
                  a[i][j] -= sum * a[k][j]
                }
              }
            }
          }
          """);

  static final Nest CHOLESKY =
      parse(
          """
          nest {
            for i = 0 below n {
              for j = 0 below i {
                sum = a[i][j]
                for k = 0 below j {
                  sum -= a[i][k] * a[j][k]
                }
                a[i][j] = sum / a[j][j]
              }
            }
          }
          """);

  static final Nest CLOSURE =
      parse(
          """
          nest {
            for k = 0 below n {
              for i = 0 below n {
                for j = 0 below n {
                  a[i][j] += a[i][k] / a[k][j]
                }
              }
            }
          }
          """);

  static final Nest THROUGH_WORK_ARRAY =
      parse(
          """
          nest {
            for i = 0 below n {
              for j = 0 below m {
                w[j] = 0
                for k = 0 below m {
                  w[j] += a[i][k] * b[k][j]
                }
              }
              for j = 0 below m {
                a[i][j] = w[j]
              }
            }
          }
          """);

  static final Nest SWEEP_PER_ROW =
      parse(
          """
          nest {
            for i = 0 below n {
              w[0] = a[i][0]
              for j = 1 below m {
                w[j] = a[i][j] / w[j - 1]
              }
              for j = 0 below m {
                c[i][j] += w[j]
              }
            }
          }
          """);

  static final Nest JACOBI =
      parse(
          """
          nest {
            for t = 0 below m {
              for i = 1 below n - 1 {
                for j = 1 below n - 1 {
                  b[i][j] = (a[i - 1][j] + a[i + 1][j] + (a[i][j - 1] + a[i][j + 1])) / 4
                }
              }
              for i = 1 below n - 1 {
                for j = 1 below n - 1 {
                  a[i][j] = (b[i - 1][j] + b[i + 1][j] + (b[i][j - 1] + b[i][j + 1])) / 4
                }
              }
            }
          }
          """);

  static final Nest SEIDEL =
      parse(
          """
          nest {
            for t = 0 below m {
              for i = 1 below n - 1 {
                for j = 1 below n - 1 {
                  a[i][j] = (a[i - 1][j] + a[i + 1][j] + (a[i][j - 1] + a[i][j + 1])) / 4
                }
              }
            }
          }
          """);

  static final Nest HEAT_IN_A_BLOCK =
      parse(
          """
          nest {
            for t = 0 below m {
              for i = 1 below n {
                for j = 1 below n {
                  for k = 1 below n {
                    v[i][j][k] = u[i - 1][j][k + 1] + u[i + 1][j + 1][k]
                  }
                }
              }
              for i = 1 below n {
                for j = 1 below n {
                  for k = 1 below n {
                    u[i][j][k] = v[i - 1][j][k + 1] + v[i + 1][j + 1][k]
                  }
                }
              }
            }
          }
          """);

  private Kernels() {}

  static Nest parse(String nest) {
    return IrParser.nest("kernel", VARIABLES + nest);
  }
}
