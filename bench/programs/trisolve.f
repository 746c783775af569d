C     SOLVES U**T U X = B FOR MANY LOAD CASES, GIVEN THE FACTOR U.
C     USAGE: TRISOLVE [ORDER [REPEATS]]
      PROGRAM LOADS
      INTEGER NMAX, LD
      PARAMETER (NMAX = 3900, LD = NMAX + 1)
      DOUBLE PRECISION U(LD,NMAX), B(LD,NMAX), XSUM, XSQ
      INTEGER I, J, N, NRHS, IREP, NREP, INTARG
      COMMON /WORK/ U, B
C
      N = INTARG(1, 1300)
      NREP = INTARG(2, 1)
      IF (N .GT. NMAX) STOP 2
      NRHS = N - N/8
      DO 20 J = 1, N
         DO 10 I = 1, J - 1
            U(I,J) = DBLE(MOD(3*I + 11*J, 23) - 9) / DBLE(10*N)
   10    CONTINUE
         U(J,J) = 2.0D0 + 0.25D0*DBLE(MOD(J, 4))
   20 CONTINUE
C
      DO 50 IREP = 1, NREP
         DO 40 J = 1, NRHS
            DO 30 I = 1, N
               B(I,J) = DBLE(1 + MOD(I + 5*J, 16))
   30       CONTINUE
   40    CONTINUE
         CALL FORWRD(N, NRHS, U, LD, B, LD)
         CALL BACKWD(N, NRHS, U, LD, B, LD)
   50 CONTINUE
C
      XSUM = 0.0D0
      XSQ = 0.0D0
      DO 70 J = 1, NRHS
         DO 60 I = 1, N
            XSUM = XSUM + B(I,J)
            XSQ = XSQ + B(I,J)*B(I,J)
   60    CONTINUE
   70 CONTINUE
      PRINT 100, 'SUM OF X ', XSUM
      PRINT 100, 'NORM OF X', SQRT(XSQ)
  100 FORMAT (A, 1PE20.12)
      END
C
C     OVERWRITES B WITH THE SOLUTION OF U**T Y = B.
      SUBROUTINE FORWRD(N, NRHS, U, LDU, B, LDB)
      INTEGER N, NRHS, LDU, LDB, I, J, K
      DOUBLE PRECISION U(LDU,N), B(LDB,NRHS), REST
C
      DO 30 J = 1, NRHS
         DO 20 I = 1, N
            REST = B(I,J)
            DO 10 K = 1, I - 1
               REST = REST - U(K,I)*B(K,J)
   10       CONTINUE
            B(I,J) = REST / U(I,I)
   20    CONTINUE
   30 CONTINUE
      END
C
C     OVERWRITES B WITH THE SOLUTION OF U X = B.
      SUBROUTINE BACKWD(N, NRHS, U, LDU, B, LDB)
      INTEGER N, NRHS, LDU, LDB, I, J, K
      DOUBLE PRECISION U(LDU,N), B(LDB,NRHS)
C
      DO 30 J = 1, NRHS
         DO 20 K = N, 1, -1
            B(K,J) = B(K,J) / U(K,K)
            DO 10 I = 1, K - 1
               B(I,J) = B(I,J) - U(I,K)*B(K,J)
   10       CONTINUE
   20    CONTINUE
   30 CONTINUE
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
