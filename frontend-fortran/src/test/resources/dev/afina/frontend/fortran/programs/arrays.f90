! Whole arrays, sections and blocks inside nests.
program arrays
  implicit none
  type :: cell
    real :: mass
    real :: speed(0:2)
  end type
  integer, parameter :: n = 6
  real :: a(n, n), b(0:n - 1, -2:3), v(n), cube(2, 3, n), t
  real, allocatable :: w(:), none(:, :)
  real, target :: whole(n + 1)
  real, pointer :: part(:)
  complex :: z(n)
  type(cell) :: cells(n)
  integer :: order(n) = [3, 1, 2, 6, 5, 4], i, j, k

  call random_init(.true., .true.)
  call random_number(a)
  call random_number(b)
  call random_number(whole)
  allocate (w(-1:n - 2), none(-3:-4, n), source=0.5)
  part => whole(2:)
  z = cmplx(a(:, 1), a(:, 2))

  ! expect: read
  do j = 1, n
    v = sqrt(a(:, j)) + b(:, j - 3) * size(a, 1)
    w(:) = v(n:1:-1) - w
    a(1::2, j) = w(:1) + b(n - 1, 1:)
    cube(:, :, j) = a(2:3, 4:) * epsilon(v)
    cells(j)%speed = v(2:n:2)
  end do
  ! expect: read
  do k = 1, n - 1
    a(k:, k) = a(k:, k) / a(k, k)
    if (k > 1) a(2:, k) = a(2:, k) - a(:n - 1, k - 1) / sum(a(:, k))
    cells%mass = a(k, :)
    w = 2
  end do
  ! expect: read
  do j = 1, n
    v(j) = dot_product(a(:, j), w) + product(1 + cube(:, :, j)) - sum(order(:j) * sum(b))
  end do
  ! expect: read
  do j = 1, n
    none(:, j) = 1
    w(0:) = w(0:) + 1
    w(:2) = w(:2) * 3
  end do
  ! expect: overlapping-sections
  do j = 1, n
    a(2:, j) = a(:n - 1, j)
  end do
  ! expect: overlapping-sections
  do j = 1, n
    a(j, :) = a(:, j)
  end do
  ! expect: overlapping-sections
  do j = 1, n
    part = whole(:n)
  end do
  ! expect: overlapping-sections
  do j = 1, 1
    order(order(2):2) = 2
  end do
  ! expect: reallocation
  do j = 1, n
    w = a(:j, j)
  end do
  ! expect: array-operation
  do j = 1, n
    a(:, j) = v(order)
  end do
  ! expect: array-operation
  do j = 1, n
    v(j) = real(dot_product(z, z))
  end do
  ! expect: array-operation
  do j = 1, n
    v(j) = v(j) + maxval(a(:, j))
  end do

  t = 7
  ! expect: read
  do j = 1, n
    block
      real :: t
      integer :: m
      t = 0
      do m = 1, j
        block
          double precision square
          square = dble(a(m, j))**2
          t = t + real(square)
        end block
      end do
      b(j - 1, 0) = t
    end block
  end do
  ! expect: block-hides-name
  do j = 1, n
    v(j) = v(j) * t
    block
      integer :: t
      t = j
      v(j) = v(j) + t
    end block
  end do
  ! expect: block-declaration
  do i = 1, n
    block
      integer :: calls = 0
      calls = calls + 1
      v(i) = v(i) + calls
    end block
  end do
  print '(6z9)', a, b, v, w, cube, whole, cells, t, order
end program
