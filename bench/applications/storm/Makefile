ifeq ($(origin FC),default)
FC = gfortran
endif
FFLAGS ?= -O3 -march=native

OBJECTS = constants.o grid.o sounding.o transport.o dynamics.o microphysics.o budgets.o main.o

storm: $(OBJECTS)
	$(FC) $(FFLAGS) $(LDFLAGS) -o $@ $(OBJECTS)

%.o: %.f90
	$(FC) $(FFLAGS) -c $<

# A file is compiled after the modules that it uses.
grid.o: constants.o
sounding.o transport.o microphysics.o budgets.o: grid.o
dynamics.o: transport.o
main.o: sounding.o dynamics.o microphysics.o budgets.o

clean:
	rm -f storm $(OBJECTS) *.mod

.PHONY: clean
