! The nest stands in the author's parallel region, where every variable must be listed.
program region
  implicit none
  real(8) :: layers(17, 19, 6), below
  integer :: x, y, z
  layers = reshape([(sin(1d0 * x), x = 1, 1938)], shape(layers))
  !$omp parallel default(none) shared(layers) private(x, y, z, below)
  !$omp do
  do z = 1, 6
    do x = 2, 17 ! expect: either
      do y = 1, 19
        below = layers(x - 1, y, z)
        layers(x, y, z) = layers(x, y, z) + below / 3
      end do
    end do
  end do
  !$omp end parallel
  print '(4z17)', layers
end program
