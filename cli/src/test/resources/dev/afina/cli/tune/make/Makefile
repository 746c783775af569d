CFLAGS = -O2 -Wall -Werror

solver: main.o multiply.o
	$(CC) $(CFLAGS) $^ -o $@
