ifeq ($(origin CC),default)
CC = gcc
endif
CFLAGS ?= -O3 -march=native

OBJECTS = main.o state.o residual.o implicit.o block.o diagnostics.o

vortex: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) -lm

%.o: %.c $(wildcard *.h)
	$(CC) $(CPPFLAGS) $(CFLAGS) -c $<

clean:
	rm -f vortex $(OBJECTS)

.PHONY: clean
