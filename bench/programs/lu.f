C     SOLVES A DIAGONALLY DOMINANT SYSTEM BY GAUSSIAN ELIMINATION.
C     USAGE: LU [ORDER [REPEATS]]
      PROGRAM LUSOLV
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (NMAX = 6900, LDA = NMAX + 1)
      COMMON /SYSTEM/ A(LDA,NMAX), B(NMAX)
C
      N = INTARG(1, 2300)
      NREP = INTARG(2, 1)
      IF (N .GT. NMAX) STOP 2
C
      DO 25 IREP = 1, NREP
         DO 20 J = 1, N
            DO 10 I = 1, N
               A(I,J) = DBLE(MOD(13*I + 7*J, 97)) / 97.0D0
   10       CONTINUE
            A(J,J) = A(J,J) + DBLE(N)
            B(J) = DBLE(1 + MOD(J, 10))
   20    CONTINUE
C
         CALL FACTOR(A, LDA, N)
         CALL SOLVE(A, LDA, N, B)
   25 CONTINUE
C
      DETLOG = 0.0D0
      XNORM = 0.0D0
      DO 30 I = 1, N
         DETLOG = DETLOG + DLOG(A(I,I))
         XNORM = XNORM + B(I)**2
   30 CONTINUE
      WRITE (*, 900) 'LOG DETERMINANT', DETLOG
      WRITE (*, 900) 'SOLUTION NORM  ', DSQRT(XNORM)
  900 FORMAT (A, 1PE20.12)
      END
C
C     OVERWRITES A WITH L AND U. DOMINANCE MAKES PIVOTING NEEDLESS.
      SUBROUTINE FACTOR(A, LDA, N)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION A(LDA,*)
C
      DO 40 K = 1, N - 1
         DO 10 I = K + 1, N
            A(I,K) = A(I,K) / A(K,K)
   10    CONTINUE
         DO 30 J = K + 1, N
            T = A(K,J)
            DO 20 I = K + 1, N
               A(I,J) = A(I,J) - T*A(I,K)
   20       CONTINUE
   30    CONTINUE
   40 CONTINUE
      RETURN
      END
C
C     OVERWRITES B WITH THE SOLUTION OF L U X = B.
      SUBROUTINE SOLVE(A, LDA, N, B)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION A(LDA,*), B(*)
C
      DO 20 K = 1, N - 1
         DO 10 I = K + 1, N
            B(I) = B(I) - B(K)*A(I,K)
   10    CONTINUE
   20 CONTINUE
      DO 40 K = N, 1, -1
         B(K) = B(K) / A(K,K)
         DO 30 I = 1, K - 1
            B(I) = B(I) - B(K)*A(I,K)
   30    CONTINUE
   40 CONTINUE
      RETURN
      END
C
C     THE INTEGER AT POSITION IPOS OF THE COMMAND LINE, OR ELSE IDEF.
      INTEGER FUNCTION INTARG(IPOS, IDEF)
      INTEGER IPOS, IDEF
      CHARACTER*20 TEXT
C
      INTARG = IDEF
      IF (COMMAND_ARGUMENT_COUNT() .LT. IPOS) RETURN
      CALL GET_COMMAND_ARGUMENT(IPOS, TEXT)
      READ (TEXT, *) INTARG
      END
