c     Implicit types, labels and fixed form. The threads share STEP.
      SUBROUTINE SWEEP(A, N)
      DIMENSION A(24, 24)
C$OMP PARALLEL
      DO 20 K = 2, N
C$OMP SINGLE
      STEP = K
C$OMP END SINGLE
c$omp do
c$omp& schedule(static)
      DO 10 I = 1, N
      DO 10 J = 1, 3
   10 A(K, I) = A(K - 1, I) + STEP
   20 CONTINUE
C$OMP BARRIER
      CALL NONE
C$OMP END PARALLEL
      END
      SUBROUTINE SCALE(A, N)
      DIMENSION A(24, 24)
*$OMP PARALLEL DEFAULT(NONE) SHARED(A, N)
*$OMP DO PRIVATE(T)
      DO 10 I = 1, N
      DO 10 J = 1, N
      T = A(I, J)
      A(I, J) = T + T
   10 CONTINUE
*$OMP END DO
      CALL NONE
*$OMP END PARALLEL
      END
      SUBROUTINE NONE
      END
      PROGRAM FIXED
      DIMENSION A(24, 24)
      A = 1
      CALL SWEEP(A, 23)
      CALL SCALE(A, 23)
      PRINT *, 'threads', SUM(A)
      END
