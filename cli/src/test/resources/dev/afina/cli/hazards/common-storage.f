C     A vector is laid over a matrix in a common block.
      PROGRAM OVRLAY
      REAL*8 GRID, FLAT(144)
      COMMON /WORK/ GRID(12,12)
      EQUIVALENCE (GRID, FLAT)
      DO 5 N = 1, 144
    5 FLAT(N) = SIN(DBLE(N))
C     expect: either
      DO 7 IX = 1, 12
         DO 6 IY = 1, 12
            GRID(IX,IY) = GRID(IX,IY) - FLAT(12*IX - IY + 1)
    6    CONTINUE
    7 CONTINUE
      WRITE (*, '(4Z17)') FLAT
      END
