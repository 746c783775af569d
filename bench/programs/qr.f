C     QR FACTORIZATION BY THE MODIFIED GRAM-SCHMIDT METHOD.
C     USAGE: QR [COLUMNS [REPEATS]]
      PROGRAM QRTEST
      IMPLICIT NONE
      INTEGER LDA, LDR, NMAX
      PARAMETER (LDA = 5101, LDR = 4201, NMAX = 4200)
      DOUBLE PRECISION A(LDA,NMAX), R(LDR,NMAX), TRACE, RNORM
      INTEGER I, J, M, N, ISEED, IREP, NREP, INTARG
      SAVE A, R
C
      N = INTARG(1, 1400)
      NREP = INTARG(2, 1)
      IF (N .GT. NMAX) STOP 2
      M = 17*N / 14
C
      DO 25 IREP = 1, NREP
         ISEED = 1325
         DO 20 J = 1, N
            DO 10 I = 1, M
               ISEED = MOD(1366*ISEED + 150889, 714025)
               A(I,J) = DBLE(ISEED) / 714025.0D0 - 0.5D0
   10       CONTINUE
            A(J,J) = A(J,J) + 20.0D0
   20    CONTINUE
C
         CALL MGS(M, N, A, LDA, R, LDR)
   25 CONTINUE
C
      TRACE = 0.0D0
      RNORM = 0.0D0
      DO 40 J = 1, N
         TRACE = TRACE + R(J,J)
         DO 30 I = 1, J
            RNORM = RNORM + R(I,J)**2
   30    CONTINUE
   40 CONTINUE
      WRITE (*, '(A, 1PE20.12)') 'TRACE OF R', TRACE
      WRITE (*, '(A, 1PE20.12)') 'NORM OF R ', SQRT(RNORM)
      END
C
C     OVERWRITES THE M BY N MATRIX A WITH Q, AND FILLS THE UPPER
C     TRIANGLE OF R.
      SUBROUTINE MGS(M, N, A, LDA, R, LDR)
      IMPLICIT NONE
      INTEGER M, N, LDA, LDR
      DOUBLE PRECISION A(LDA,*), R(LDR,*)
      DOUBLE PRECISION S
      INTEGER I, J, K
C
      DO 60 K = 1, N
         S = 0.0D0
         DO 10 I = 1, M
            S = S + A(I,K)**2
   10    CONTINUE
         R(K,K) = SQRT(S)
         DO 20 I = 1, M
            A(I,K) = A(I,K) / R(K,K)
   20    CONTINUE
         DO 50 J = K + 1, N
            S = 0.0D0
            DO 30 I = 1, M
               S = S + A(I,K)*A(I,J)
   30       CONTINUE
            R(K,J) = S
            DO 40 I = 1, M
               A(I,J) = A(I,J) - S*A(I,K)
   40       CONTINUE
   50    CONTINUE
   60 CONTINUE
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
