ifeq ($(origin CC),default)
CC = gcc
endif
CFLAGS ?= -O3 -march=native

OBJECTS = main.o atoms.o cells.o table.o potential.o measure.o

copper: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) -lm

%.o: %.c $(wildcard *.h)
	$(CC) $(CPPFLAGS) $(CFLAGS) -c $<

clean:
	rm -f copper $(OBJECTS)

.PHONY: clean
