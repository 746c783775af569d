ifeq ($(origin FC),default)
FC = gfortran
endif
FFLAGS ?= -O3 -march=native

OBJECTS = mesh.o walls.o lagrange.o advection.o remap.o summary.o main.o

shock: $(OBJECTS)
	$(FC) $(FFLAGS) $(LDFLAGS) -o $@ $(OBJECTS)

%.o: %.f90
	$(FC) $(FFLAGS) -c $<

# A file is compiled after the modules that it uses.
walls.o advection.o summary.o: mesh.o
lagrange.o: walls.o
remap.o: walls.o advection.o
main.o: lagrange.o remap.o summary.o

clean:
	rm -f shock $(OBJECTS) *.mod

.PHONY: clean
