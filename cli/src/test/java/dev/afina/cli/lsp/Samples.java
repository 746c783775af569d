package dev.afina.cli.lsp;

/** Two nests in each language: the first may be reordered freely, and the second may not. */
final class Samples {
  static final String C =
      """
      /* Média de 𝑥, já calculada. */
      void smooth(int n, double a[restrict n][n], double b[restrict n][n]) {
        for (int j = 0; j < n; j++) /* índice 𝑗 */
          for (int i = 0; i < n; i++)
            b[i][j] = 2 * a[i][j];
        for (int k = 1; k < n; k++)
          for (int l = 0; l < n - 1; l++)
            a[k][l] = a[k - 1][l + 1];
      }
      """;

  static final String FORTRAN =
      """
      ! Média de 𝑥, já calculada.
      subroutine smooth(n, a, b)
        integer :: n, i, j, k, l
        real :: a(n, n), b(n, n)
        do j = 1, n ! índice 𝑗
          do i = 1, n
            b(j, i) = 2 * a(j, i)
          end do
        end do
        do k = 2, n
          do l = 1, n - 1
            a(l, k) = a(l + 1, k - 1)
          end do
        end do
      end subroutine
      """;

  private Samples() {}
}
