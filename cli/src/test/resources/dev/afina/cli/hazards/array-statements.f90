! Columns are updated as sections, with a sum and a block between them.
module columns
  implicit none
contains
  subroutine multiply(c, a, b, norms)
    real(8), intent(inout) :: c(:, :), norms(:)
    real(8), intent(in) :: a(0:, :), b(:, :)
    integer :: j, k
    do j = 1, size(c, 2) ! expect: changed
      c(:, j) = c(:, j) / c(1, j)
      do k = 1, size(b, 1)
        block
          real(8) :: factor
          factor = 2 * b(k, j)
          c(:, j) = c(:, j) + a(:, k) * factor
        end block
      end do
      norms(j) = sqrt(sum(c(2:, j)**2))
    end do
  end subroutine
end module

program array_statements
  use columns
  implicit none
  real(8) :: a(11, 7), b(7, 9), c(11, 9), norms(9)
  call random_init(.true., .true.)
  call random_number(a)
  call random_number(b)
  call random_number(c)
  call multiply(c, a, b, norms)
  print '(4z17)', c, norms
end program
