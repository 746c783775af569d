FC = gfortran
FFLAGS = -O3 -march=native

ocean: tridiagonal.o physics.o ocean.o
	$(FC) $(FFLAGS) $^ -o $@

%.o: %.f90
	$(FC) $(FFLAGS) -c $<

physics.o: tridiagonal.o
ocean.o: physics.o

clean:
	rm -f ocean *.o *.mod
