      PROGRAM LEGACY                                                    LEG00010
      IMPLICIT DOUBLE PRECISION (A-H,O-Z)
      PARAMETER (N = 5)
      COMMON /WORK/ P(N), Q(N)
      DIMENSION A(N,N), OVER(2*N)
      REAL*8 D1
      CHARACTER*3 JOB
      EQUIVALENCE (OVER(1), P(1))
      INDEX(K) = N + 1 - K
      BLEND(X, K) = X*SHIFT + K/2
      SHIFT = 0.3D0
C     expect: read, live LAST
      DO 10 J = 1, N                                                    LEG00020
      DO10I=1,N
        TEMP = 1.D0/(I + 2*J)
        LA ST = I
   10 A(INDEX(I),J) = BLEND(TEMP + 1, J) * 2 +
*       a comment between continuation lines
     &   TEMP
      MAX = 3
C     expect: read
	DO 20, I = 1, N
	  P(I) = 0
	  Q(I) = I
	  IF (1.EQ.I) GO TO 20
	  P(I) = A(I,
	1   MAX0(I - 1, 2))
20	CONTINUE
C     expect: read, overlap Q OVER
      DO 30 I = 1, N
        Q(I) = OVER(I + N - 1)
   30 END DO
C     expect: shadowed-intrinsic
      DO 40 I = 1, MAX
        P(I) = P(I) + 1
   40 CONTINUE
      D1 = 0
      PASSES = 0
   45 PASSES = PASSES + 1
      IF (PASSES .GT. 1) D1 = D1 + CARRY
C     expect: read, live CARRY
      DO 50 I = 1, N
        CARRY = A(I,I)
   50 CONTINUE
      IF (PASSES .LT. 2) GOTO 45
C     expect: jump-into-nest
   55 DO 60 I = 1, N
        P(I) = P(I) + 1
   60 CONTINUE
      IF (P(1) .LT. 4) GO TO 55
C     expect: read
      DO 63 I = 1, N
        IF (I .EQ. 1 .OR. I .EQ. 4) GO TO 61
        P(I) = P(I) + 2
        IF (I .EQ. 2) GO TO 63
        IF (I .EQ. 3) GO TO 160
        P(I) = P(I)*3
  160   GO TO 62
   61   P(I) = -P(I)
   62   Q(I) = Q(I) + P(I)
   63 CONTINUE
      JOB = 'a B'
C     expect: read
      DO 163 I = 1, N
        IF (JOB.EQ.'a b') P(I) = 0
        IF (.NOT.JOB.NE.'a B' .AND. I.GT.2) P(I) = P(I) + 1
  163 CONTINUE
C     expect: jump
      DO 66 I = 1, N
        IF (I .EQ. 1) GO TO 64
        IF (I .EQ. 2) GO TO 65
        P(I) = P(I) + 1
   64   P(I) = P(I)*2
   65   Q(I) = P(I)
   66 CONTINUE
C     expect: early-exit
      DO 67 I = 1, N
        IF (P(I) .GT. 40) GO TO 68
   67 CONTINUE
   68 CONTINUE
C     expect: input-output
      DO 70 J = 1, 2
        WRITE (*, 900) (A(I,J), I = 1, N)
C     expect: shared-terminal
        DO 70 I = 1, N
          A(I,J) = -A(I,J)
   70 CONTINUE
      WRITE (*, 900) A, P, Q, D1
      PRINT *, LAST
  900 FORMAT (3E26.17, 6H DON'T)
      END
