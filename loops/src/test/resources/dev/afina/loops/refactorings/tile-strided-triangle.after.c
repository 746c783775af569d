void example(int n, double a[restrict n][n]) {
  if (n > 0) {
    for (long i_tile = 0; i_tile < n; i_tile += 96)
      for (long j_tile = 0; j_tile < n; j_tile += 32)
        for (int i = (int)i_tile; i < (int)(i_tile + 96 < n ? i_tile + 96 : n); i += 3)
          for (int j = (int)j_tile; j < (int)(j_tile + 32 < n ? j_tile + 32 : n); j++)
            if (j >= i && (j - i) % 2 == 0) {
              a[j][i] = 0;
            }
  }
}
