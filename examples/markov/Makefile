CFLAGS = -O3 -march=native -fopenmp -Wall -Wextra
OBJECTS = src/main.o src/chain.o

markov: $(OBJECTS)
	$(CC) $(CFLAGS) -o $@ $(OBJECTS)

$(OBJECTS): src/chain.h

.PHONY: clean
clean:
	rm -f markov distribution.txt $(OBJECTS)
