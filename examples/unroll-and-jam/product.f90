! A matrix product, in single precision. The argument is the order of the matrices.
! Try: ./afina refactor unroll-and-jam examples/unroll-and-jam/product.f90:13 --factor auto
module products
  implicit none
contains
  ! Adds A B to C. The loops are in the best order for Fortran's arrays.
  subroutine multiply(n, a, b, c)
    integer, intent(in) :: n
    real, intent(in) :: a(n, n), b(n, n)
    real, intent(inout) :: c(n, n)
    integer :: i, j, k

    columns: do j = 1, n
      do k = 1, n
        do i = 1, n
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do columns
  end subroutine multiply
end module products

program product
  use products
  implicit none
  real, allocatable :: a(:, :), b(:, :), c(:, :)
  integer :: n, i, j
  character(16) :: argument

  n = 1800
  if (command_argument_count() > 0) then
    call get_command_argument(1, argument)
    read (argument, *) n
  end if

  allocate (a(n, n), b(n, n), c(n, n))
  ! Small whole numbers keep every sum exact, however the compiler rounds.
  do j = 1, n
    do i = 1, n
      a(i, j) = mod(3 * i + 5 * j, 11) - 4
      b(i, j) = mod(7 * i + j, 13) - 5
      c(i, j) = 0
    end do
  end do

  call multiply(n, a, b, c)
  print '(a, es22.14)', 'sum of squares', sum(dble(c)**2)
end program product
