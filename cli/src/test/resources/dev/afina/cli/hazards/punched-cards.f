C     Punched cards: sequence numbers, implicit types, blanks that mean
C     nothing, and loops that end on a shared assignment.
      PROGRAM CARDS                                                     CRD00020
      IMPLICIT REAL*8 (A-H,O-Z)                                         CRD00030
      DIMENSION U(14,11), V(11,14), W(14,14)                            CRD00040
      DATA W /196*0.5D0/                                                CRD00050
      DO 100 M = 1, 14
      DO 100 L = 1, 11
      U(M,L) = SIN(DBLE(M + 20*L))
  100 V(L,M) = COS(DBLE(M - 20*L))
c     expect: changed
      DO 200, M = 1, 14                                                 CRD00110
      D O 200 N = 1, M                                                  CRD00120
      DO200L=1,11
C        THE LOWER TRIANGLE ONLY
  200 W(M,N) = W(M,N) - U(M,                                            CRD00150
     1   L) * V(L,N)                                                    CRD00160
      WRITE (6, 300) W
  300 FORMAT (4Z17)
      END
