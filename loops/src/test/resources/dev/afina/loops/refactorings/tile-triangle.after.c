void example(int n, double a[restrict n][n], double b[restrict n][n]) {
  for (long i_tile = 0; i_tile < n; i_tile += 32)
    for (long j_tile = 0; j_tile <= (i_tile + 32 < n ? i_tile + 32 : n) - 1; j_tile += 32)
      for (int i = (int)i_tile; i < (int)(i_tile + 32 < n ? i_tile + 32 : n); i++)
        for (int j = (int)(j_tile > 0 ? j_tile : 0); j <= (int)(j_tile + 31 < i ? j_tile + 31 : i); j++)
          b[j][i] = a[i][j];
}
