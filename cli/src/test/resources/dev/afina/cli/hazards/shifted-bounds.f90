! Arrays that start below zero, named loops with steps, and counters that are printed afterwards.
Program Shifted
  Implicit None
  Real(8) :: Wave(-12:8, -4:16)
  Integer :: n
  Wave = Reshape([(Sin(1d0 * n), n = 1, 441)], Shape(Wave))
  Call Carry(8, 16)
  Call Carry(-13, 16)
  Call Carry(0, -5)
  Print '(4z17)', Wave
Contains
  Subroutine Carry(LastX, LastY)
    Integer, Intent(In) :: LastX, LastY
    Integer :: x, y
    y = -77
    Across: Do X = -12, LastX, 3 ! expect: changed
      Down: Do y = lasty - 2, -4, -2
        WAVE(x, Y) = Wave(x, y) - wave(X, y + 2) / 3
      End Do Down
    EndDo Across
    Print *, x, y
  End Subroutine
End Program
