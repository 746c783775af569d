module kernels
  implicit none
contains
  subroutine multiply(n, a, b, c)
    integer, intent(in) :: n
    double precision, intent(in) :: a(n, n), b(n, n)
    double precision, intent(inout) :: c(n, n)
    integer :: i, j, k
    do i = 1, n
      do k = 1, n
        do j = 1, n
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
  end subroutine
end module
