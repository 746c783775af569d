      SUBROUTINE EXAMPLE(V, TOTAL)
      IMPLICIT NONE
      INTEGER J, L                                                      EXA00030
      REAL V(3, 2), TOTAL
      L = 2
      TOTAL = TOTAL + V(1, L)
      TOTAL = TOTAL + V(2, L)
      TOTAL = TOTAL + V(3, L)
      DO 20 J = 1, 3
         V(J, 1) = 0
   20 CONTINUE
      END
