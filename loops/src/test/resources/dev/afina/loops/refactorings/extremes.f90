! Loops at the ends of the range of integers, and empty ones. No refactoring may make them overflow.
program extremes
  implicit none
  integer :: a(0:15, 0:15) = 0, b(0:15, 0:15) = 0
  call any_way(huge(1) - 12, huge(1) - 2, 1, 2)
  call any_way(9, -1, -3, 1)
  call any_way(3, 9, 1000000000, 1)
  call any_way(huge(1), -huge(1), 2, 0)
  call downwards(huge(1) - 1, huge(1), 1)
  call downwards(-huge(1) + 1, -huge(1) + 12, 2)
  call downwards(huge(1), -huge(1), 0)
  print *, a, b
contains
  subroutine any_way(first, last, step, divisor)
    integer, intent(in) :: first, last, step, divisor
    integer :: i, j
    j = -1
    do i = first, last, step
      do j = 0, 5
        a(j, 0) = a(j, 0) + 6/divisor + mod(i, 7)
        if (divisor > 1) b(j, 0) = b(j, 0) + 1
      end do
    end do
    print *, i, j
  end subroutine

  subroutine downwards(low, high, divisor)
    integer, intent(in) :: low, high, divisor
    integer :: i, j, k
    do i = high, low, -1
      do j = 0, 12/divisor
        b(j, high - i) = b(j, high - i) + j
      end do
    end do
    do k = high, low, -1
      a(1, high - k) = a(1, high - k) + 6/divisor
    end do
  end subroutine
end program
