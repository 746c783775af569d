C     QR FACTORIZATION BY THE MODIFIED GRAM-SCHMIDT METHOD.
      PROGRAM QRTEST
      IMPLICIT NONE
      INTEGER LDA, LDR, M, N
      PARAMETER (LDA = 1701, LDR = 1401, M = 1700, N = 1400)
      DOUBLE PRECISION A(LDA,N), R(LDR,N), TRACE, RNORM
      INTEGER I, J, ISEED
      SAVE A, R
C
      ISEED = 1325
      DO 20 J = 1, N
         DO 10 I = 1, M
            ISEED = MOD(1366*ISEED + 150889, 714025)
            A(I,J) = DBLE(ISEED) / 714025.0D0 - 0.5D0
   10    CONTINUE
         A(J,J) = A(J,J) + 20.0D0
   20 CONTINUE
C
      CALL MGS(M, N, A, LDA, R, LDR)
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
