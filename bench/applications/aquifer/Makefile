CXXFLAGS ?= -O3 -march=native

OBJECTS = main.o field.o operator.o multigrid.o krylov.o geology.o model.o

aquifer: $(OBJECTS)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $(OBJECTS)

%.o: %.cpp $(wildcard *.h)
	$(CXX) -std=c++17 $(CPPFLAGS) $(CXXFLAGS) -c $<

clean:
	rm -f aquifer $(OBJECTS)

.PHONY: clean
