! Each subroutine has one nest, or one pair, among directives. All are to be tuned.
module nests
  implicit none
  double precision :: a(24, 24) = 0, b(24, 24) = 0, lanes(24, 24) = 0, device(24, 24) = 0, total = 0
contains
  subroutine orphaned(n)
    integer :: n, i, j
    !$omp do
    do i = 1, n
      do j = 1, n
        a(i, j) = a(i, j) + i + 2 * j
      end do
    end do
    !$omp end do nowait
    !$omp barrier
    !$omp do schedule(dynamic)
    do i = 1, n
      do j = 1, n
        b(i, j) = b(i, j) + a(i, j)
      end do
    end do
  end subroutine

  subroutine two_regions(n)
    integer :: n, i, j
    !$omp parallel
    !$omp do
    do i = 1, n
      do j = 1, n
        a(i, j) = a(i, j) + 1
      end do
    end do
    !$omp end do
    !$omp end parallel
    !$omp parallel
    !$omp do collapse(2)
    do i = 1, n
      do j = 1, n
        b(i, j) = b(i, j) + a(i, j)
      end do
    end do
    !$omp end do
    !$omp end parallel
  end subroutine

  subroutine inside(n)
    !$ use omp_lib
    integer :: n, i, j, k, me
    double precision :: t
    !$omp parallel default(none) shared(a, b, n, total) private(me)
    do k = 2, n
      !$ me = openmp_version
      !$omp do private(t) &
      !$omp& schedule(static)
      do i = 1, n
        do j = 1, 3
          t = a(k - 1, i) / 8
          b(k, i) = b(k, i) + t
          !$omp atomic
          total = total + 1
        end do
      end do
      !$omp end do
      !$omp single
      b(k, 1) = b(k, 1) + 1
      !$omp end single
      !$omp master
      !$omp critical
      b(k, 2) = b(k, 2) + 2
      !$omp end critical
      !$omp end master
      !$omp barrier
    end do
    me = 0
    !$omp end parallel
  end subroutine

  subroutine simd(n)
    integer :: n, i, j, last
    do i = 1, n
      !$omp simd lastprivate(last)
      do j = 1, n
        last = i * j
        lanes(i, j) = last
      end do
    end do
  end subroutine

  subroutine accelerated(n)
    integer :: n, i, j
    !$acc parallel copy(device)
    !$acc loop
    do i = 1, n
      do j = 1, n
        device(i, j) = i - 2 * j
      end do
    end do
    !$acc end parallel
  end subroutine
end module

program directives
  use nests
  integer :: n
  n = 23 + command_argument_count()
  !$omp parallel
  call orphaned(n)
  !$omp end parallel
  call two_regions(n)
  call inside(n)
  call simd(n)
  call accelerated(n)
  print *, 'threads', sum(a), sum(a * b), total
  print *, 'simd', sum(lanes)
  print *, 'acc', sum(device)
end program
