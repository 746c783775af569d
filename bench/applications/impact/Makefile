CXXFLAGS ?= -O3 -march=native

OBJECTS = main.o mesh.o element.o material.o solver.o

impact: $(OBJECTS)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $(OBJECTS)

%.o: %.cpp $(wildcard *.h)
	$(CXX) -std=c++17 $(CPPFLAGS) $(CXXFLAGS) -c $<

clean:
	rm -f impact $(OBJECTS)

.PHONY: clean
