module precision
  use, intrinsic :: iso_fortran_env, only: real64
  implicit none
  private
  integer, parameter, public :: wp = real64
end module

module fields
  use precision
  implicit none
  real(wp) :: damping = 0.5_wp
  integer :: calls = 0
  type point
    real(wp) :: x, v(3)
  end type
  type base
    integer :: n
  end type
  type, extends(base) :: mesh
    real(wp), allocatable :: u(:, :)
    type(point) :: p(6)
  contains
    procedure :: smooth
  end type
contains
  elemental real(wp) function damped(value, by)
    real(wp), intent(in) :: value, by
    damped = value * damping / by
  end function

  real(wp) function counted(i)
    integer, intent(in) :: i
    calls = calls + 1
    counted = i + calls
  end function

  subroutine smooth(self)
    class(mesh), intent(inout) :: self
    integer :: i, j
    associate (u => self%u, row => self%u(1, :), last => size(self%u, 1))
      ! expect: read, overlap u row
      do j = 1, self%n
        do i = 2, last
          u(i, j) = u(i, j) - row(j) * (-1.5_wp)**2
        end do
      end do
    end associate
  end subroutine

  pure subroutine fill(a, scale)
    real(wp), intent(out) :: a(:, :)
    real(wp), intent(in), optional :: scale
    integer :: i, j
    ! expect: read, no threads
    do j = lbound(a, 2), ubound(a, dim=2)
      do i = 1, size(a, 1)
        a(i, j) = 1 / real(i + 2 * j, kind=wp) + epsilon(1.0_wp)
        if (present(scale)) a(i, j) = a(i, j) * scale
      end do
    end do
  end subroutine
end module

program modern
  use fields, only: mesh, fill, damped, counted, damping, dp => wp
  implicit none
  type(mesh) :: m
  real(dp), target :: a(6, 6)
  real(dp), pointer :: view(:, :)
  real(dp) :: t, total
  complex(dp) :: z(6)
  logical :: odd(6)
  integer :: i, j, k
  integer(8) :: wide
  m%n = 6
  allocate (m%u(6, 6))
  call fill(m%u)
  call fill(a, 3.0_dp)
  call m%smooth()
  total = 0
  ! expect: read, live total
  rows: do i = 1, m%n
    m%p(i)%x = -m%u(i, 1)**2 - (-a(i, 2)) / (a(i, 3) * a(i, 4))
    columns: do j = 3, 1, -1
      m%p(i)%v(j) = damped(by=2.0_dp, value=m%u(i, j))
      if (mod(i + j, 3) == 0) cycle columns
      t = merge(a(i, j), 0.25_dp, mask=i > j)
      if (t > 0.5_dp .and. .not. j == 2) then
        total = total + t
      else if (t < 0.3_dp .eqv. i >= 3) then
        total = total - (t - a(min(i, j, 2), max(1, j - 1)))
      else
        total = total * 2**j**2
      end if
    end do columns
  end do rows
  view => a(2:, :)
  ! expect: read, tested overlap a view
  do j = 1, 6
    do i = 1, 5
      a(i, j) = view(i, j) + sqrt(abs(a(i, j)))
    end do
  end do
  ! expect: read, live k
  do wide = 1_8, 6_8
    k = int(wide); odd(k) = btest(k, 0)
    z(wide) = cmplx(a(k, 1), a(k, 2), dp) * (0.0_dp, -1.0_dp) + aimag(conjg((1.0, 2.0)))
  end do
  ! expect: impure-call
  do i = 1, 6
    a(i, 1) = counted(i)
  end do
  ! expect: function-reads
  do i = 1, 6
    damping = damped(a(i, 1), 3.0_dp)
  end do
  ! expect: array-operation
  do j = 1, 6
    a(:, j) = cshift(a(:, j), 1)
    ! expect: read
    do i = 1, 6
      a(i, j) = a(i, j) * 3
    end do
  end do
  ! expect: early-exit
  do i = 1, 6
    if (a(i, 1) < 0) exit
  end do
  ! expect: read
  do concurrent(j=1:6)
    a(1, j) = j
  end do
  ! expect: uncounted-loop
  do while (total > 1)
    total = total / 2
  end do
  print '(3es26.17)', total, damping, z, m%u, m%p, ((a(i, j), i=1, 6), j=1, 6)
  print *, k, odd
  call own_counter
contains
  subroutine own_counter
    integer :: i
    i = 4
    print *, i
  end subroutine
end program
