package dev.afina.frontend.cxx.read;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** One call that is being read, or the nest's own function. */
final class Frame {

  /** A lambda, and the frame in which its captures are found. */
  record Closure(Cursor lambda, Frame captures) implements Value {}

  final Cursor function;
  final Optional<Place> self;
  final Optional<Frame> around;
  private final Map<Cursor, Value> bindings = new HashMap<>();

  /** Where each of several returns leaves the result. */
  Optional<Place> resultPlace = Optional.empty();

  Value result = Value.NOTHING;

  Frame(Cursor function, Optional<Place> self, Optional<Frame> around) {
    this.function = function;
    this.self = self;
    this.around = around;
  }

  void bind(Cursor declaration, Value value) {
    bindings.put(declaration.canonical(), value);
  }

  Optional<Value> lookUp(Cursor declaration) {
    return Optional.ofNullable(bindings.get(declaration))
        .or(() -> around.flatMap(frame -> frame.lookUp(declaration)));
  }
}
