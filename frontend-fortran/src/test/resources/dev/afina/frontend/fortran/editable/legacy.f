C     Loops as they were written in 1977.
      PROGRAM LEGACY
      IMPLICIT DOUBLE PRECISION (A-H,O-Z)
      PARAMETER (N=7)
      DIMENSION A(N,N), X(N)
      COMMON /SUMS/ TOTAL
      SQ(T) = T*T
      TOTAL = 0
C     One label ends both loops, on an assignment.
      DO 10 J = 1,N
      DO 10 I = 1,N
   10 A(I,J) = 1D0/(I+2*J)
      DO 20 J = 1, N
         X(J) = 0
*        Skip the diagonal.
         DO 20 I = 1, N
            IF (I.EQ.J) GO TO 20
            X(J) = X(J) + SQ(A(I,J))*A(J,I) + A(I,J)*A(I,J)*A(I,J)*J +
*           A comment between two lines.
     $             A(I,I)   ! the diagonal
   20 CONTINUE
      K = 0
   25 DO 40 J = 1, N                                                    CARD0010
         WRITE (*,30) J, X(J), 'a constant that is long, and fills', J
   30    FORMAT (I3, F12.8, 1X, A, I3)
         PRINT *, J, 'this constant runs on from one line
     $into the next'
         IF (J - 3) 32, 34, 40
   32    CALL ADD(X(J), J)
   34    CONTINUE
   40 CONTINUE
      K = K + 1
      IF (K.LT.2) GO TO 25
      DO 60 J = 1, N
         DO 50 I = 1, N
            IF (A(I,J).LT.0.1D0) GO TO 55
            TOTAL = TOTAL + A(I,J)
   50    CONTINUE
   55    GO TO (56, 58), MOD(J,2) + 1
   56    TOTAL = TOTAL*2
   58    IF (TOTAL.GT.1D3) GO TO 70
   60 CONTINUE
   70 PRINT *, TOTAL
	DO 80 J = 1, N
	  IF (J.GT.2) THEN
	    X(J) = X(J) +
	1     J
	  ELSEIF (J.EQ.1) THEN
	    GOTO 75
	  ELSE
	    X(J) = -J
	  ENDIF
	  X(J) = X(J)*2
75	  CONTINUE
80	CONTINUE
      PRINT *, X
      END

      SUBROUTINE ADD(V, J)
      DOUBLE PRECISION V, TOTAL
      COMMON /SUMS/ TOTAL
      TOTAL = TOTAL + V*J
      END
