      SUBROUTINE EXAMPLE(M, N, A, X, INCX, Y)
      INTEGER M, N, INCX, I, J, JX
      REAL A(M, *), X(*), Y(*), TEMP
      JX = 1
      DO 20 J = 1, N
         TEMP = X(JX)
         DO 10 I = 1, M
            Y(I) = Y(I) + TEMP*A(I, J)
   10    CONTINUE
         JX = JX + INCX
   20 CONTINUE
      END
