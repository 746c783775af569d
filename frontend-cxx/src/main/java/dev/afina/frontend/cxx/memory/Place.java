package dev.afina.frontend.cxx.memory;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.ir.Expr;
import dev.afina.transform.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An object or a part of one, by the way that leads to it. */
public record Place(Root root, List<Step> steps, CxxType type) implements Value {

  public Place then(Step step, CxxType reached) {
    return new Place(root, Lists.append(steps, step), reached);
  }

  public List<Expr> subscripts() {
    return steps.stream().flatMap(step -> step.subscripts().stream()).toList();
  }

  /** The last subscript, if this is an element. */
  public Optional<Expr> offset() {
    return steps.isEmpty()
        ? Optional.empty()
        : switch (steps.getLast()) {
          case Step.Element(Expr index) -> Optional.of(index);
          case Step.Pointee(Expr offset, _) -> Optional.of(offset);
          default -> Optional.empty();
        };
  }

  /** The element at another {@link #offset}. */
  public Place at(Expr offset) {
    Step moved =
        steps.getLast() instanceof Step.Pointee(_, Step.Owner owner)
            ? new Step.Pointee(offset, owner)
            : new Step.Element(offset);
    return new Place(root, Lists.append(steps.subList(0, steps.size() - 1), moved), type);
  }

  /** Whether both are elements of one array. */
  public boolean sharesArrayWith(Place other) {
    return offset().isPresent()
        && other.offset().isPresent()
        && root.equals(other.root)
        && steps.equals(other.at(offset().get()).steps);
  }

  public Place mapSubscripts(UnaryOperator<Expr> change) {
    return new Place(
        root,
        steps.stream()
            .<Step>map(step ->
                switch (step) {
                  case Step.Element(Expr index) -> new Step.Element(change.apply(index));
                  case Step.Pointee(Expr offset, Step.Owner owner) ->
                      new Step.Pointee(change.apply(offset), owner);
                  case Step.Accessor call ->
                      new Step.Accessor(
                          call.name(),
                          call.spelling(),
                          call.arguments().stream().map(change).toList(),
                          call.hidden(),
                          call.mapping(),
                          call.hasAddress(),
                          call.reads());
                  case Step.Field _, Step.Target _, Step.Fixed _, Step.ConstCast _ -> step;
                })
            .toList(),
        type);
  }

  public Stream<Step.Accessor> accessors() {
    return steps.stream().filter(Step.Accessor.class::isInstance).map(Step.Accessor.class::cast);
  }

  /** The first member on the way that the nest cannot name. */
  public Optional<Cursor> privateMember() {
    return steps.stream()
        .flatMap(step ->
            step instanceof Step.Field field && !field.isAccessible()
                ? Stream.of(field.declaration())
                : Stream.empty())
        .findFirst();
  }

  /** Whether the nest can take its address, and store there. */
  public boolean hasAddress() {
    return !type.isEnum()
        && accessors()
            .allMatch(call -> call.hasAddress() && call.mapping() != Step.Mapping.UNKNOWN);
  }

  /**
   * Whether its address can be computed wherever the nest stands, since no pointer is followed
   * before the last step.
   */
  boolean isAlwaysReached() {
    List<Step> all = expanded();
    return accessors().allMatch(call -> call.mapping() != Step.Mapping.UNKNOWN)
        && IntStream.range(root instanceof Root.This ? 1 : 0, all.size())
            .allMatch(at ->
                switch (all.get(at)) {
                  case Step.Target target -> target.isReference();
                  case Step.Pointee _ ->
                      all.subList(at + 1, all.size()).stream()
                              .allMatch(step ->
                                  step instanceof Step.Field || step instanceof Step.Element)
                          && !subscripts().isEmpty();
                  default -> true;
                });
  }

  /** The object that the first {@code length} steps lead to. */
  Place prefix(int length) {
    Place start = new Place(root, steps.subList(0, length), type);
    CxxType reached =
        switch (root) {
          case Root.Outer outer -> outer.declaration().type();
          case Root.This self -> self.type();
          case Root.Local _ -> type;
        };
    for (Step step : start.expanded().stream().skip(root instanceof Root.This ? 1 : 0).toList()) {
      reached = step instanceof Step.Field field ? field.declaration().type() : reached.element();
    }
    return new Place(root, start.steps, reached);
  }

  /** The steps, with those that accessors take in place of their calls. */
  List<Step> expanded() {
    return steps.stream()
        .flatMap(step ->
            switch (step) {
              case Step.Accessor call -> call.hidden().stream();
              case Step.ConstCast _ -> Stream.empty();
              case Step.Fixed(Step.Pointee pointee, _)
                  when pointee.owner() == Step.Owner.ACCESSOR ->
                  Stream.empty();
              case Step.Fixed fixed -> Stream.of(fixed.step());
              case Step.Pointee pointee when pointee.owner() == Step.Owner.ACCESSOR ->
                  Stream.empty();
              default -> Stream.of(step);
            })
        .toList();
  }

  /** The text around its subscripts. */
  public List<String> spelling() {
    List<String> pieces =
        new ArrayList<>(
            List.of(
                switch (root) {
                  case Root.Outer outer -> outer.spelling();
                  case Root.This _ -> "this";
                  case Root.Local local -> local.name();
                }));
    for (int at = 0; at < steps.size(); at++) {
      List<String> next = spellingOf(steps.get(at));
      if (steps.get(at) instanceof Step.ConstCast(String name)) {
        pieces.set(0, "const_cast<" + name + " &>(" + pieces.getFirst());
      } else if (steps.get(at) instanceof Step.Target target && !target.isReference()) {
        next =
            at + 1 < steps.size() && !(steps.get(at + 1) instanceof Step.ConstCast)
                ? spellingOf(steps.get(++at))
                : List.of("");
        boolean isMember = next.getFirst().startsWith(".");
        pieces.set(0, (isMember ? "" : "(*") + pieces.getFirst());
        next =
            Stream.concat(
                    Stream.of(
                        isMember ? "->" + next.getFirst().substring(1) : ")" + next.getFirst()),
                    next.stream().skip(1))
                .toList();
      }
      pieces.add(pieces.removeLast() + next.getFirst());
      pieces.addAll(next.subList(1, next.size()));
    }
    return pieces;
  }

  private static List<String> spellingOf(Step step) {
    return switch (step) {
      case Step.Field field -> List.of(field.spelling().isEmpty() ? "" : "." + field.spelling());
      case Step.Element _, Step.Pointee _ -> List.of("[", "]");
      case Step.Target _ -> List.of("");
      case Step.ConstCast _ -> List.of(")");
      case Step.Fixed fixed -> List.of("[" + fixed.subscript() + "]");
      case Step.Accessor call -> call.spelling();
    };
  }
}
