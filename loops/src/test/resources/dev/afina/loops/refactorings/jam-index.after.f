      SUBROUTINE EXAMPLE(M, N, A, X, INCX, Y)
      INTEGER M, N, INCX, I, J, JX
      INTEGER JX_OLD_0, JX_OLD
      REAL A(M, *), X(*), Y(*), TEMP
      REAL TEMP_0
      JX = 1
      DO 20 J = 1, N - MOD(N, 2), 2
         JX_OLD_0 = JX
         JX = JX + INCX
         TEMP_0 = X(JX_OLD_0)
         JX_OLD = JX
         JX = JX + INCX
         TEMP = X(JX_OLD)
         DO 10 I = 1, M
            Y(I) = Y(I) + TEMP_0*A(I, J)
            Y(I) = Y(I) + TEMP*A(I, J + 1)
   10    CONTINUE
   20 CONTINUE
      DO 21 J = N + 1 - MOD(N, 2), N
         JX_OLD = JX
         JX = JX + INCX
         TEMP = X(JX_OLD)
         DO 11 I = 1, M
            Y(I) = Y(I) + TEMP*A(I, J)
   11    CONTINUE
   21 CONTINUE
      END
