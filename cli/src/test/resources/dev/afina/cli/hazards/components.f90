! Bounds and arrays are components of a dummy argument, with a kind from a module.
module plates
  use iso_fortran_env, only: dp => real64
  implicit none
  type :: plate
    integer :: width
    real(dp), allocatable :: strain(:, :), stress(:, :)
  end type
contains
  subroutine load(sheet)
    type(plate), intent(inout) :: sheet
    real(dp) :: shear
    integer :: x, y
    do x = 1, sheet%width - 1 ! expect: changed
      do y = lbound(sheet%strain, 2), ubound(sheet%strain, 2)
        shear = sheet%strain(x + 1, y) * sheet%strain(x, y)
        sheet%stress(x, y) = sign(min(abs(shear), 0.25_dp), shear)
      end do
    end do
    print '(z17)', shear
  end subroutine
end module

program components
  use plates
  implicit none
  type(plate) :: steel
  integer :: n
  steel%width = 13
  allocate (steel%strain(13, 0:9), steel%stress(13, 0:9), source=1.0_dp)
  steel%strain(:, :) = reshape([(cos(1.0_dp * n), n = 1, 130)], [13, 10])
  call load(steel)
  print '(4z17)', steel%stress
end program
