! The launcher runs `afina loops` on this folder, to learn which classes to archive.
module smoothing
  implicit none
contains
  subroutine smooth(from, to)
    real(8), intent(in) :: from(:, :)
    real(8), intent(inout) :: to(:, :)
    real(8) :: total
    integer :: i, j
    do j = 2, size(to, 2) - 1
      do i = 2, size(to, 1) - 1
        total = from(i - 1, j) + from(i + 1, j)
        if (total > 0) to(i, j) = to(i, j) + sqrt(total)
      end do
    end do
    do i = 1, size(to, 1)
      print *, to(i, 1)
    end do
  end subroutine smooth
end module smoothing
