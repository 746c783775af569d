      SUBROUTINE EXAMPLE(V, TOTAL)
      IMPLICIT NONE
      INTEGER J, K, L                                                   EXA00030
      REAL V(3, 2), TOTAL
      L = 2
      DO 10 K = 1, 3
         TOTAL = TOTAL + V(K, L)
   10 CONTINUE
      DO 20 J = 1, 3
         V(J, 1) = 0
   20 CONTINUE
      END
