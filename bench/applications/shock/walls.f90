! Rigid walls, as mirror images in the layers beyond them.
module walls
  use mesh, only: dp
  implicit none
  private
  public :: reflect

  ! Where a field lies along one axis: in the cells, on the mesh lines, or on the lines and
  ! pointing across them, so that it changes its sign in the mirror.
  integer, parameter, public :: centred = 1, lined = 2, normal = 3

contains

  subroutine reflect(nx, ny, along_x, along_y, field)
    integer, intent(in) :: nx, ny, along_x, along_y
    real(dp), intent(inout) :: field(-1:nx + 3, -1:ny + 3)
    real(dp) :: parity
    integer :: i, j, layer, shift

    shift = merge(0, 1, along_x == centred)
    parity = merge(-1.0_dp, 1.0_dp, along_x == normal)
    do j = 1, ny + 1
      if (along_x == normal) then
        field(1, j) = 0.0_dp
        field(nx + 1, j) = 0.0_dp
      end if
      do layer = 1, 2
        field(1 - layer, j) = parity * field(layer + shift, j)
        field(nx + shift + layer, j) = parity * field(nx + 1 - layer, j)
      end do
    end do

    shift = merge(0, 1, along_y == centred)
    parity = merge(-1.0_dp, 1.0_dp, along_y == normal)
    if (along_y == normal) then
      field(:, 1) = 0.0_dp
      field(:, ny + 1) = 0.0_dp
    end if
    do layer = 1, 2
      do i = -1, nx + 3
        field(i, 1 - layer) = parity * field(i, layer + shift)
        field(i, ny + shift + layer) = parity * field(i, ny + 1 - layer)
      end do
    end do
  end subroutine reflect

end module walls
